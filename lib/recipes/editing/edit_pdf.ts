/** The recipe of an edited PDF or picture. */
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import type { Order } from "../../changes/plan.ts";
import type { Output } from "../../changes/producer.ts";
import type { Origin } from "../../content/locate.ts";
import { Input } from "../../formats/input.ts";
import { OpenFile } from "../../fs/open_file.ts";
import type { PictureType } from "../../image/pixels.ts";
import type { JobContext } from "../../jobs/context.ts";
import { Keyring } from "../../jobs/keyring.ts";
import { Team } from "../../jobs/team.ts";
import { pictureKind } from "../../parsing/signatures.ts";
import { applyEdits, type Edited, type Edits } from "../../writers/pdf/edit.ts";
import { makeTarget } from "../../writers/pdf/finding/targets.ts";
import { listControls } from "../../writers/pdf/forms/controls.ts";
import type { Mark } from "../../writers/pdf/mark.ts";
import { withOnlyPage } from "../../writers/pdf/pixels/jobs.ts";
import { readBack } from "../../writers/pdf/read_back.ts";
import type { Stamp } from "../../writers/pdf/stamping/stamp.ts";
import type { Write } from "../../writers/write.ts";
import { eachFile, type Maker } from "../recipe.ts";
import { withInput } from "../support/open.ts";
import { type Opened, openEditable } from "./open_editable.ts";
import { redactFile } from "./redact_file.ts";

/** Edits as plain data: a stamp names its picture. */
export interface OrderedEdits extends Omit<Edits, "stamps"> {
  stamps: (Omit<Stamp, "picture"> & { image?: Origin })[];
}

export interface EditOrder extends Order {
  source: Origin;
  edits: OrderedEdits;
  /** The output is a picture of this type, and otherwise a PDF. */
  type?: PictureType;
  pages: number;
  /** By a field's name, what the output must show in it. */
  values: [string, string[]][];
}

export const produce: Maker<EditOrder>["produce"] = eachFile(async (order, write, job) => {
  await makeEdited(order, write, job);
});

/** Gives `write` the output's bytes, and touches no file. Says where the edits show. */
export function makeEdited(
  { source, edits, type, password }: EditOrder,
  write: Write,
  job: JobContext,
): Promise<Mark[]> {
  return withInput(source, job, async ({ input }) => {
    const opened = await openEditable(input);
    const { marks } = await editOpened(opened, edits, job, { isToBeSaved: !type });
    if (type) write(await drawAsPicture(opened, type));
    else await opened.pdf.save(write, job, password);
    return marks;
  }, "edit");
}

export async function editOpened(
  { pdf }: Opened,
  edits: OrderedEdits,
  job: JobContext,
  { isToBeSaved }: { isToBeSaved: boolean },
): Promise<Edited> {
  const stamps: Stamp[] = [];
  for (const { image, ...stamp } of edits.stamps) {
    const picture = image && await withInput(image, job, ({ input }) => {
      if (!pictureKind(input.head)) throw new UserError("it is not a picture");
      return input.bytes();
    }, "stamp with");
    stamps.push({ ...stamp, picture });
  }
  return await applyEdits(pdf, { ...edits, stamps }, {
    team: new Team(job),
    redact: redactFile,
    isToBeSaved,
  });
}

async function drawAsPicture({ pdf, side }: Opened, type: PictureType): Promise<Uint8Array> {
  const { encodePicture, JPEG_QUALITY } = await import("../../image/pixels.ts");
  const image = await withOnlyPage(
    pdf.isolate(pdf.pages[0]!),
    (page) => page.draw(side! / Math.max(page.width, page.height)),
  );
  return await encodePicture(image, type, JPEG_QUALITY);
}

export async function verify({ order, path }: Output<EditOrder>, job: JobContext): Promise<void> {
  const { edits, type, password, values } = order;
  if (!type) await readBack(path, order, job);
  using file = new OpenFile(path, type ? "picture" : "edited.pdf");
  const input = Input.of(file);
  input.keyring = new Keyring(password ? [password] : []);
  const { pdf } = await openEditable(input);
  const shown = new Map(
    values.length > 0 ? listControls(pdf).map((one) => [one.name, one.values.join("\n")]) : [],
  );
  const [lost] = values.find(([name, wanted]) => shown.get(name) !== wanted.join("\n")) ?? [];
  if (lost !== undefined) throw new UserError(`the field ${quote(lost)} does not have its value`);
  if (edits.redact.length === 0) return;
  const search = {
    pdf,
    targets: edits.redact.map(makeTarget),
    withNear: false,
    team: new Team(job),
  };
  const [left] = (await redactFile(search)).removed;
  if (!left) return;
  throw new UserError(
    `a text to redact is still ${
      typeof left.place === "number" ? `on page ${left.place}` : `in its ${left.place}`
    }`,
  );
}
