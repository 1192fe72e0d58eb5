import { hash } from "node:crypto";
import * as z from "zod";
import type { Context, Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { Plan } from "../lib/changes/plan.ts";
import { expandToOne } from "../lib/content/expand.ts";
import type { OrderedEdits } from "../lib/recipes/editing/edit_pdf.ts";
import type { EditRequest } from "../lib/recipes/editing/plan.ts";
import { below } from "../lib/sandbox/checked_path.ts";
import { unwrap } from "../lib/sandbox/spelling.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";
import { findInput } from "./support/inputs.ts";

const STAMP = z.object({
  text: z.string().optional().describe("May have {page} and {pages}"),
  image: field.path.optional().describe("Path of a signature's photo"),
  near: z.string().optional().describe('Printed words to go beside: "Firma:"'),
  at: z.string().optional().describe('"bottom-right", "top", or "x,y" in points from top left'),
  pages: z.string().optional().describe('"2-4", "last"'),
  width: z.number().positive().optional().describe("Points"),
});

export const editPdf: Tool = defineChangingTool({
  name: "edit_pdf",
  title: "Fill, sign, redact or lock a PDF",
  description: "Use it to fill a form, sign, number pages, watermark, black out text, lock or " +
    "unlock a PDF or picture. read_file lists a form's fields; without fields use stamps. " +
    "Previews until confirmed.",
  input: {
    path: field.path.optional().describe("A glob edits several"),
    to: field.path.optional().describe(
      "Default: a new file beside it. Same as path replaces it. {name} for a glob",
    ),
    fields: z.array(z.object({
      name: z.string(),
      value: z.string().describe("A box takes true or false"),
    })).optional(),
    flatten: z.boolean().optional().describe("Fix the fields' values in the page"),
    stamps: z.array(STAMP).optional().describe("Each has text or image, and near or at"),
    watermark: z.string().optional(),
    redact: z.array(z.string()).optional().describe(
      "Texts to remove; iban, email and phone mean all of the kind",
    ),
    password: field.password,
    new_password: z.string().optional().describe("Empty removes the lock"),
  },
  needs: ["path"],
  effect: "changes",
  view: "plan",
  async plan(
    { path, to, fields = [], flatten = false, stamps = [], watermark, redact = [], new_password },
    context,
  ) {
    const edits: OrderedEdits = {
      fields,
      flatten,
      stamps: [],
      watermark: watermark?.trim() || undefined,
      redact,
    };
    for (const stamp of stamps) edits.stamps.push(await readStamp(stamp, context));
    const hasEdits = fields.length + stamps.length + redact.length > 0 || flatten ||
      edits.watermark;
    if (!hasEdits && new_password === undefined) {
      throw new UserError(
        "Nothing to change. Give fields, flatten, stamps, watermark, redact or new_password.",
      );
    }
    const input = { path, ...await findInput(path, { verb: "edit" }, context) };
    const destination = to?.trim() === path.trim()
      ? "in place"
      : await findDestination(to, input, context);
    const request = {
      input,
      to: destination,
      edits,
      newPassword: new_password,
      language: context.language,
    };
    return await planAtLength(request, context);
  },
});

async function readStamp(
  stamp: z.output<typeof STAMP>,
  context: Context,
): Promise<OrderedEdits["stamps"][number]> {
  const [text, image, near, at, pages] = [
    stamp.text,
    stamp.image,
    stamp.near,
    stamp.at,
    stamp.pages,
  ].map((one) => one?.trim() || undefined);
  if (!text === !image) throw new UserError("A stamp has either text or image.");
  if (!near === !at) throw new UserError("A stamp has either near or at.");
  const named = image && await expandToOne(image, "file", "stamp with", context);
  const found = named ? await context.paths.location(named, "stamp with") : undefined;
  return {
    text,
    image: found && { file: found.file, inner: found.inner },
    near,
    at,
    pages,
    width: stamp.width,
  };
}

async function findDestination(
  to: string | undefined,
  { location }: EditRequest["input"],
  { paths }: Context,
): Promise<EditRequest["to"]> {
  if (!to?.trim()) return undefined;
  const { path, info } = await paths.target(to, "save as", location.file);
  return info?.isDirectory || /[\\/]$/.test(unwrap(to)) ? below(path, "{name}") : path;
}

/** Recognition may outlast a call. It then goes on, and the next call finds its pages in the cache. */
async function planAtLength(
  request: EditRequest,
  { jobs, background, hasCache }: Context,
): Promise<Plan> {
  if (!hasCache) return await jobs.run("planEditPdf", request);
  const key = `edit ${hash("sha256", JSON.stringify(request))}`;
  const plan = await background.start(key, (own) => own.run("planEditPdf", request)).wait(
    jobs,
    Infinity,
  );
  if (plan) return plan;
  throw new UserError(
    "Not finished yet: its pages are being read in the background, and nothing was changed. Call again with the same arguments.",
  );
}
