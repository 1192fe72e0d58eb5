/** Plans `edit_pdf`. Each edit is tried, so that the preview says what will really come of it. */
import { UserError } from "../../base/errors.ts";
import { count, quote } from "../../base/words.ts";
import { makeSecret, type Plan } from "../../changes/plan.ts";
import type { PictureType } from "../../image/pixels.ts";
import type { JobContext } from "../../jobs/context.ts";
import { below, type CheckedPath, nameOf, parentOf, pathId } from "../../sandbox/checked_path.ts";
import { extensionOf, type Language } from "../../text/categories.ts";
import { hasPictureName, splitName } from "../../text/file_names.ts";
import { requireRecognition } from "../../writers/pdf/pixels/sight.ts";
import { type ConvertInput, refuseIdleOptions } from "../request.ts";
import { Draft, type Found } from "../support/draft.ts";
import { withInput } from "../support/open.ts";
import { hasPagedName } from "../support/paged_file.ts";
import { editOpened, type EditOrder, type OrderedEdits } from "./edit_pdf.ts";
import { type Opened, openEditable } from "./open_editable.ts";
import { describeEdits, noteFile, requireFound } from "./wording.ts";

const SUFFIXES: Record<Language, string> = { en: "-edited", es: "-editado", pt: "-editado" };
const TYPES: Record<string, PictureType> = {
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  png: "image/png",
};
const FILES_DESCRIBED = 30;

export interface EditRequest {
  input: ConvertInput;
  /** It may have `{name}` in it. Without it, each result goes beside its input. */
  to?: CheckedPath | "in place";
  edits: OrderedEdits;
  /** Empty to remove the lock. Without it, the lock stays as it is. */
  newPassword?: string;
  language: Language;
}

/** Job: the plan of some edits to one file, or to each that fits a glob. */
export async function planEditPdf(request: EditRequest, job: JobContext): Promise<Plan> {
  const { input, to, edits, newPassword } = request;
  if (edits.redact.length > 0) requireRecognition(job);
  const pattern = typeof to === "object" ? to : below(parentOf(input.location.file), "{name}");
  const conversion = {
    inputs: [input],
    to: pattern,
    largest: {},
    hasDecimalComma: false,
    edits,
    newPassword,
    isInPlace: to === "in place",
  };
  refuseIdleOptions(conversion, []);
  const draft = new Draft(conversion, "Edit", job);
  const files = await draft.files(input, "PDFs or pictures", hasPagedName);
  if (files.length > 1 && !draft.isForEach) {
    throw new UserError(
      `${count(files.length, "file")} fit ${
        quote(input.path)
      }, so to needs {name} in it, as in "edited/{name}.pdf".`,
    );
  }
  const accounts: string[] = [];
  await draft.each(files, async (file) => void accounts.push(await planFile(file, request, draft)));
  const more = accounts.length > FILES_DESCRIBED
    ? [`… and ${count(accounts.length - FILES_DESCRIBED, "more file")}`]
    : [];
  const plan = draft.finish();
  const note = [...accounts.slice(0, FILES_DESCRIBED), ...more, plan.note].filter(Boolean).join(
    "\n",
  );
  return edits.redact.length > 0 ? makeSecret({ ...plan, note }) : { ...plan, note };
}

/** Gives what the preview says of it. */
async function planFile(
  { entry: { location, name } }: Found,
  request: EditRequest,
  draft: Draft,
): Promise<string> {
  const { edits, newPassword } = request;
  const to = chooseDestination(location.file, name, request, draft);
  const isReplaced = location.inner === "" &&
    pathId(draft.drives.storedSpelling(to)) === pathId(draft.drives.storedSpelling(location.file));
  const [order, account] = await withInput(
    location,
    draft.job,
    async ({ input }): Promise<[EditOrder, string]> => {
      if (location.inner !== "" && request.to === "in place") {
        throw new UserError(
          "it is inside another file, so it cannot be replaced",
        );
      }
      const opened = await openEditable(input);
      const { pdf } = opened;
      const type = chooseType(to, opened, newPassword);
      const password = newPassword ?? pdf.source.objects.password;
      noteFile(opened, { name, to, edits, password, isReplaced }, draft);
      const edited = await editOpened(opened, edits, draft.job, { isToBeSaved: false });
      requireFound(edits.redact, edited, name, draft);
      // Flattening takes the fields away, and redaction may change them.
      const values = edits.flatten || edits.redact.length > 0 ? [] : [...edited.values];
      const order = {
        recipe: "edit",
        source: location,
        edits,
        type,
        password: password || undefined,
        pages: pdf.pages.length,
        values,
      };
      return [order, describeEdits(edits, edited, name, draft)];
    },
    "edit",
  );
  const images = edits.stamps.flatMap(({ image }) => image ? [{ location: image }] : []);
  const detail = isReplaced
    ? "replaces the original"
    : order.type
    ? undefined
    : count(order.pages, "page");
  const output = { order, sources: [{ location }, ...images], detail, parts: [location] };
  if (isReplaced) await draft.replace(location.file, output);
  else draft.make(to, output);
  return account;
}

function chooseDestination(
  file: CheckedPath,
  name: string,
  { to, language }: EditRequest,
  draft: Draft,
): CheckedPath {
  if (to === "in place") return file;
  const [stem, own] = splitName(name.split("/").at(-1)!);
  const isWritable = Object.hasOwn(TYPES, extensionOf(name));
  // A TIFF may have many pages.
  const ending = isWritable ? own : hasPictureName(name) && !/tiff?$/i.test(own) ? ".jpg" : ".pdf";
  if (!to) return below(parentOf(file), `${stem}${SUFFIXES[language]}${ending}`);
  const filled = draft.destination(name);
  return to.relative.endsWith("{name}") ? below(parentOf(filled), nameOf(filled) + ending) : filled;
}

/** Nothing for a PDF. */
function chooseType(
  to: CheckedPath,
  { pdf, side }: Opened,
  newPassword?: string,
): PictureType | undefined {
  const ending = extensionOf(nameOf(to));
  if (ending === "pdf") return undefined;
  const reason = !side
    ? "a PDF stays a PDF"
    : pdf.pages.length > 1
    ? "a picture holds one page"
    : newPassword && "a picture cannot be locked";
  if (reason) throw new UserError(`${reason}, so the name of the result must end in .pdf`);
  if (Object.hasOwn(TYPES, ending)) return TYPES[ending];
  throw new UserError("the name of the result must end in .pdf, .jpg or .png");
}
