/** A plan's actions in words: all of a few, or totals and a sample of many. */
import { count, formatSize, printable } from "../../lib/base/words.ts";
import {
  type Action,
  type Conversion,
  destinationOf,
  inputsOf,
  pathOf,
} from "../../lib/changes/plan.ts";
import { nameOf, parentOf, pathId } from "../../lib/sandbox/checked_path.ts";
import { extensionOf } from "../../lib/text/categories.ts";
import { fitting, lines, paragraphs, sample, section } from "./layout.ts";
import type { Printer } from "./printer.ts";

/** Up to this many are all listed. */
export const ACTIONS_SHOWN = 40;
const SAMPLE_SIZE = 20;
const DESTINATIONS_SHOWN = 40;
const LIST_CHARS = 14_000;
/** A shorter list is its own summary. */
const MIN_FOR_TOTALS = 10;
const NUMBERED = " [numbered: the name is taken]";
const PARTS_SHOWN = 20;

export function describeActions(actions: Action[], print: Printer): string {
  const byFolder = [...Map.groupBy(actions, folderIdOf).values()];
  const chosen = actions.length <= ACTIONS_SHOWN ? actions : eachKindOf(actions);
  const grouped = [...Map.groupBy(chosen, folderIdOf).values()].flat();
  const listed = fitting(grouped.map((action) => actionLine(action, print)), LIST_CHARS);
  const rest = actions.length - listed.length;
  if (rest === 0 && actions.length < MIN_FOR_TOTALS) return listed.join("\n");
  const totals = sample(byFolder.filter(([first]) => destinationOf(first!)), DESTINATIONS_SHOWN, (
    same,
  ) => `${print(parentOf(destinationOf(same[0]!)!))}/: ${count(same.length, "item")}`, 3000);
  const clashes = actions.filter((action) => "isClash" in action).length;
  return paragraphs(
    section("By destination", totals),
    clashes > 0 && `${count(clashes, "name is", "names are")} taken, and will be numbered.`,
    lines(rest > 0 && "A sample:", ...listed, rest > 0 && `… and ${rest} more`),
  );
}

function folderIdOf(action: Action): string {
  const to = destinationOf(action);
  return to ? pathId(parentOf(to)) : "";
}

/** One of each sort of change, then of each destination and type of file, then the first ones. */
function eachKindOf(actions: Action[]): Action[] {
  const chosen = new Set<Action>();
  const typeOf = (action: Action): string => extensionOf(nameOf(pathOf(action)));
  for (const kindOf of [sortOf, folderIdOf, typeOf]) {
    const seen = new Set(Array.from(chosen, kindOf));
    for (const action of actions) {
      if (chosen.size === SAMPLE_SIZE) break;
      if (!seen.has(kindOf(action))) chosen.add(action);
      seen.add(kindOf(action));
    }
  }
  for (const action of actions.slice(0, SAMPLE_SIZE)) {
    if (chosen.size < SAMPLE_SIZE / 2) chosen.add(action);
  }
  return actions.filter((action) => chosen.has(action));
}

function sortOf(action: Action): string {
  const from = pathOf(action);
  const to = destinationOf(action) ?? from;
  const isMoved = parentOf(from).relative !== parentOf(to).relative;
  const isRenamed = nameOf(from) !== nameOf(to);
  const isFolder = "isFolder" in action && action.isFolder;
  return [action.kind, isMoved, isRenamed, isFolder, "isClash" in action, to.root].join();
}

function actionLine(action: Action, print: Printer): string {
  const name = print(pathOf(action));
  if (action.kind === "folder") return `${name}/`;
  if (action.kind === "write") return name;
  const slash = action.isFolder ? "/" : "";
  if (action.kind === "convert") return conversionLine(action, `${name}${slash}`, print);
  if (action.kind === "trash") {
    const kept = action.keeper ? `; keeping ${print(action.keeper)}` : "";
    return `${name}${slash} -> trash (${formatSize(action.size)})${kept}`;
  }
  const note = action.isClash ? NUMBERED : "";
  return `${name}${slash} -> ${print(action.to)}${slash}${note}`;
}

/** The order of a PDF's parts, and what an archive holds, are what the user has to check. */
function conversionLine(action: Conversion, name: string, print: Printer): string {
  const { recipe, detail, isClash } = action;
  const made = `${name}${detail && ` (${detail})`}${isClash ? NUMBERED : ""}`;
  const parts = "pages" in recipe
    ? recipe.pages.map(({ location: { file, inner }, numbers, turns }) => {
      const path = [print(file), printable(inner)].filter(Boolean).join("/");
      const pages = numbers.join() === "1" ? "" : `, pages ${rangeOf(numbers)}`;
      return `${path}${pages}${turns ? `, turned ${turns * 90}°` : ""}`;
    })
    : [];
  if (parts.length === 1) return `${parts[0]} -> ${made}`;
  const held = "entries" in recipe ? recipe.entries.filter((one) => one.name && !one.isFolder) : [];
  const listed = parts.length > 0
    ? sample(parts, PARTS_SHOWN, (part) => part, 2000)
    : sample(held, PARTS_SHOWN, (entry) => printable(entry.name), 2000);
  return lines(`${inputsOf(action, print)} -> ${made}`, ...listed.map((line) => `  ${line}`));
}

/** `1-3, 7`. */
function rangeOf(numbers: number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => first === lasts[at] ? first : `${first}-${lasts[at]}`).join(
    ", ",
  );
}
