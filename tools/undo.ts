import * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../lib/app/tool.ts";
import type { UndoOffer } from "../lib/changes/previews.ts";
import type { Wanted } from "../lib/changes/undo/selection.ts";
import { below, type CheckedPath, isPlainRelative, rootPath } from "../lib/sandbox/checked_path.ts";
import { unwrap } from "../lib/sandbox/spelling.ts";
import { splitAtGlob, spreadBraces } from "../lib/text/glob_syntax.ts";
import * as field from "./support/fields.ts";
import { paragraphs, sample, section } from "./support/layout.ts";
import { historyLine, undoReply } from "./support/undo_words.ts";

export const undo: Tool = defineTool({
  name: "undo",
  title: "Undo",
  description: "Reverses the latest change, the one named, or only what was done to paths. " +
    "Use it to put things back. It only previews until confirmed.",
  input: {
    operation_id: z.string().optional().describe("Default: the latest"),
    paths: z.array(field.path).min(1).max(field.MAX_BATCH).optional().describe(
      "As they are or were; globs too",
    ),
    confirm: z.boolean().optional().describe("true carries it out"),
  },
  effect: "changes",
  command: {
    name: "undo",
    summary: "Reverse the latest change, or put some files back",
    operands: { folders: "FOLDER..." },
  },
  async run({ operation_id, paths, confirm = false }, context) {
    context.paths.requireFolders();
    const named = operation_id || undefined;
    const wording = JSON.stringify([named, paths]);
    // Another server may have made a change since the user saw the preview.
    const offer = confirm ? context.previews.offeredUndo : undefined;
    context.previews.offeredUndo = undefined;
    const isBare = !named && !paths;
    if (offer && "selection" in offer && (isBare || offer.wording === wording)) {
      return await undoFiles(offer, { isDone: true, wasPreviewed: true }, context);
    }
    if (paths) {
      const wanted: Wanted[] = [];
      for (const path of paths.flatMap(spreadBraces)) wanted.push(await wantedAt(path, context));
      const selection = await context.jobs.run("selectForUndo", { wanted, operation: named });
      return await undoFiles(
        { selection, wording },
        { isDone: confirm, wasPreviewed: false },
        context,
      );
    }
    const offered = offer && "operation" in offer ? offer.operation : undefined;
    return await undoWhole(named ?? offered, confirm, offered, context);
  },
});

async function undoWhole(
  operation: string | undefined,
  confirm: boolean,
  offered: string | undefined,
  context: Context,
): Promise<Reply> {
  const { outcome, passedOver, recent } = await context.jobs.run("undoOperation", {
    operation,
    confirm,
  });
  const history = section("Recent operations", recent.map(historyLine));
  const skipped = passedOver.length > 0 &&
    `Passed over, as nothing more of them could be put back: ${
      sample(passedOver, 5, (id) => id, 200).join(", ")
    }. Name one to see why, or to try it again.`;
  if (!outcome) return { text: paragraphs("There is nothing to undo.", skipped, history) };
  if (!confirm) context.previews.offeredUndo = { operation: outcome.id };
  const occasion = { isDone: confirm, wasPreviewed: offered === outcome.id, isByFile: false };
  return undoReply(outcome, occasion, context, skipped, !occasion.wasPreviewed && history);
}

async function undoFiles(
  offer: Extract<UndoOffer, { wording: string }>,
  { isDone, wasPreviewed }: { isDone: boolean; wasPreviewed: boolean },
  context: Context,
): Promise<Reply> {
  const outcome = await context.jobs.run("undoSteps", {
    selection: offer.selection,
    confirm: isDone,
  });
  if (!isDone) context.previews.offeredUndo = offer;
  return undoReply(outcome, { isDone, wasPreviewed, isByFile: true }, context);
}

async function wantedAt(typed: string, context: Context): Promise<Wanted> {
  const split = splitAtGlob(unwrap(typed));
  if (!split) return { typed, places: await placesFor(typed, context) };
  const folders = split.folder
    ? await placesFor(split.folder, context)
    : context.scope.roots.map(rootPath);
  const places = await placesFor(typed, context).catch(() => []);
  return { typed, places, pattern: { folders, glob: split.glob } };
}

/** A relative path where nothing is any more could have been in any allowed folder. */
async function placesFor(typed: string, { paths, scope }: Context): Promise<CheckedPath[]> {
  try {
    const existing = await paths.existing(typed, "entry", "put back").catch(() => undefined);
    return [existing ?? (await paths.target(typed, "put back")).path];
  } catch (error) {
    const relative = unwrap(typed).replace(/\/$/, "");
    if (!isPlainRelative(relative)) throw error;
    return scope.roots.map((root) => below(rootPath(root), relative));
  }
}
