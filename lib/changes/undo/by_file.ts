/** Undoes what was done to some files, in whichever operations, and leaves the rest undoable. */
import { ifPossible } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import type { JobContext } from "../../jobs/context.ts";
import { type CheckedPath, pathId } from "../../sandbox/checked_path.ts";
import { isLitter } from "../../text/file_names.ts";
import type { Listing } from "../../walk/listing.ts";
import { walkAll } from "../../walk/walker.ts";
import { Guard } from "../guard.ts";
import { History } from "../journal/history.ts";
import { readJournal } from "../journal/reader.ts";
import { Forecast } from "./forecast.ts";
import type { Outcome } from "./outcome.ts";
import { Reversal, type Reversed } from "./reversal.ts";
import { type ChosenSteps, selectSteps, type Wanted } from "./selection.ts";
import { abridged, makeOutcome, named, reverse } from "./undo.ts";

/** Job: the steps that put some files back. */
export function selectForUndo(
  { wanted, operation }: { wanted: Wanted[]; operation?: string },
  job: JobContext,
): ChosenSteps {
  const id = operation === undefined ? undefined : named(operation.trim(), job).id;
  const guard = new Guard(job.scope);
  const answers = new Map<string, boolean>();
  const isEmpty = (folder: CheckedPath): boolean => {
    if (!answers.has(pathId(folder))) answers.set(pathId(folder), holdsNoFiles(folder, guard));
    return answers.get(pathId(folder))!;
  };
  return selectSteps(wanted, History.after("", job.scope), isEmpty, id);
}

function holdsNoFiles(folder: CheckedPath, guard: Guard): boolean {
  const isBare = ({ files, links }: Listing): boolean =>
    links.length === 0 && files.every(isLitter);
  return ifPossible(() =>
    walkAll(guard.systemPath(folder)).every(({ listing }) => isBare(listing))
  ) ?? false;
}

/** Job: previews or reverses some steps, the newest operation's first. */
export async function undoSteps(
  { selection, confirm }: { selection: ChosenSteps; confirm: boolean },
  job: JobContext,
): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  // A preview takes each older operation as if the newer ones' steps had been reversed.
  const forecast = new Forecast();
  const reversed = new Map<string, Set<number>>();
  for (const id of [...selection.keys()].sort().reverse()) {
    const operation = named(id, job);
    const only = new Set(selection.get(id));
    if (confirm) {
      outcomes.push(await reverse(operation, job, only));
      continue;
    }
    const journal = readJournal(operation);
    const history = History.after(id, job.scope, reversed);
    const reversal = new Reversal(journal, history, job, { only, forecast });
    outcomes.push(makeOutcome(journal, await reversal.run()));
    reversed.set(id, reversal.reversedSteps);
  }
  return abridged(merged(outcomes));
}

function merged(outcomes: Outcome[]): Outcome {
  const newest = outcomes[0]!;
  const restored = joined(outcomes.map(({ restored }) => restored));
  const earlier = count(outcomes.length - 1, "earlier operation");
  return {
    ...newest,
    title: outcomes.length > 1 ? `${newest.title} and ${earlier}` : newest.title,
    restored,
    restoredCount: restored.length,
    removedFolders: outcomes.reduce((sum, { removedFolders }) => sum + removedFolders, 0),
    keptFolders: outcomes.flatMap(({ keptFolders }) => keptFolders),
    stuck: outcomes.flatMap(({ stuck }) => stuck),
    lostSteps: 0,
    isPartial: outcomes.some(({ isPartial }) => isPartial),
  };
}

/** A file that goes back through several operations is shown once. */
function joined(lists: Reversed["restored"][]): Reversed["restored"] {
  const all: Reversed["restored"] = [];
  for (const list of lists) {
    const arrivals = new Map(all.flatMap((entry) => entry.to ? [[pathId(entry.to), entry]] : []));
    for (const entry of list) {
      const earlier = entry.to && arrivals.get(pathId(entry.from));
      if (earlier) earlier.to = entry.to;
      else all.push(entry);
    }
  }
  return all;
}
