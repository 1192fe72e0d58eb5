/** A plan's actions in words: all of a few, or totals and a sample of many. */
import { count, formatSize, printable } from "../../lib/base/words.ts";
import {
  type Action,
  destinationOf,
  inputsOf,
  pathOf,
  type Product,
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
  const slash = action.isFolder ? "/" : "";
  if (action.kind === "write") {
    return action.reads.length > 0 ? productLine(action, `${name}${slash}`, print) : name;
  }
  if (action.kind === "trash") {
    const kept = action.keeper ? `; keeping ${print(action.keeper)}` : "";
    return `${name}${slash} -> trash (${formatSize(action.size)})${kept}`;
  }
  const note = action.isClash ? NUMBERED : "";
  return `${name}${slash} -> ${print(action.to)}${slash}${note}`;
}

function productLine(product: Product, name: string, print: Printer): string {
  const { parts, isClash } = product;
  const made = `${withDetail(name, product)}${isClash ? NUMBERED : ""}`;
  const listed = sample(parts, PARTS_SHOWN, ({ file, inner, how = "" }) => {
    return [file && print(file), printable(inner)].filter(Boolean).join("/") + how;
  }, 2000);
  if (parts.length === 1 && parts[0]!.file) return `${listed[0]} -> ${made}`;
  return lines(`${inputsOf(product, print)} -> ${made}`, ...listed.map((line) => `  ${line}`));
}

/** `a.pdf (3 pages, 20 kB)`. */
export function withDetail(name: string, { detail, size, sizeLabel = "" }: Product): string {
  const facts = [detail, size !== undefined && `${sizeLabel} ${formatSize(size)}`.trim()].filter(
    Boolean,
  );
  return facts.length > 0 ? `${name} (${facts.join(", ")})` : name;
}
