/** Lets a model check a stamp or a redaction by eye, where the user has no view to do it in. */
import { drawPlanned, listMarked } from "../../lib/app/planned_files.ts";
import type { Outcome } from "../../lib/app/proposal.ts";
import type { Context, Reply } from "../../lib/app/tool.ts";
import { reasonOf } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import type { EditOrder } from "../../lib/recipes/editing/edit_pdf.ts";
import { nameOf } from "../../lib/sandbox/checked_path.ts";
import { paragraphs } from "./layout.ts";

/** The preview itself is not held up for longer. */
const WAIT_MS = 10_000;

export async function addChangedPage(
  reply: Reply,
  outcome: Outcome,
  context: Context,
): Promise<Reply> {
  if (outcome.kind !== "preview" || context.hasViews || context.isTerminal) return reply;
  const [action] = outcome.plan.actions;
  if (action?.kind !== "write" || action.order.recipe !== "edit") return reply;
  const { stamps, redact } = (action.order as EditOrder).edits;
  if (stamps.length + redact.length === 0) return reply;
  const say = (note: string): Reply => ({ ...reply, text: paragraphs(reply.text, note) });
  try {
    const made = await context.plannedFiles.make(`${outcome.id} 0`, action.order, WAIT_MS, context);
    if (!made) return say("There is no picture of the result, as it takes too long to draw.");
    const [page] = listMarked(made).filter((number) =>
      made.outlines.get(number)!.some(({ kind }) => kind !== "field")
    );
    if (page === undefined) return reply;
    const { jpeg } = await drawPlanned(made, page, context.jobs);
    const note = `The picture is page ${page} of ${
      quote(nameOf(action.to))
    }, as it will be. Check it.`;
    return { ...say(note), pictures: [{ data: jpeg, mimeType: "image/jpeg" }] };
  } catch (error) {
    return say(`There is no picture of the result: ${reasonOf(error)}.`);
  }
}
