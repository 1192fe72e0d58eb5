/** A match that spans cells: each is edited by itself, and whole rows may come and go. */
import type { Element } from "@xmldom/xmldom";
import { diffArrays } from "diff";
import { UserError } from "../../base/errors.ts";
import {
  findAll,
  findAround,
  findChild,
  insertAfter,
  listChildren,
  makeElement,
  removeNode,
} from "../office/elements.ts";
import { findHunks, type Hunk } from "./hunks.ts";
import { type Found, isAdded, type Match } from "./matches.ts";
import { makeParagraph } from "./paragraphs.ts";
import type { Reviser } from "./reviser.ts";
import { findUsualLook, makeRun } from "./runs.ts";
import { BAR, countColumns, findPiece, listCells } from "./story.ts";
import type { Token } from "./tokens.ts";
import { copyProperties } from "./tracker.ts";

/** What is to be done to a match. `reshape` comes after the hunks. */
export interface Revision {
  hunks: Hunk[];
  reshape?(reviser: Reviser): void;
}

const OTHER_CELLS =
  "its new text has other cells than the table has. Keep every |, or match whole " +
  "rows, from the first | to the last, to add or remove some";

export function reviseCells(match: Match, news: Token[]): Revision {
  const [oldLines, newLines] = [splitLines(match.tokens), splitLines(news)];
  const hunks = oldLines.length === newLines.length && pairCells(match, match.tokens, news);
  if (hunks) return { hunks };
  const rows = oldLines.map((line) => findRow(match, line));
  const join = (line: Token[]): string => line.map(({ text }) => text).join("").trim();
  const changes = diffArrays(oldLines.map(join), newLines.map(join));
  const revision = { hunks: [] as Hunk[], steps: [] as ((reviser: Reviser) => void)[] };
  let [at, newAt] = [0, 0];
  for (const [index, { added, removed, count }] of changes.entries()) {
    if (added && changes[index - 1]?.removed) continue;
    const olds = added ? 0 : count;
    const following = changes[index + 1];
    const fresh = !removed ? count : following?.added ? following.count : 0;
    const paired = Math.min(olds, fresh);
    for (let step = 0; step < paired; step++) {
      const own = pairCells(match, oldLines[at + step]!, newLines[newAt + step]!);
      if (!own) throw new UserError(OTHER_CELLS);
      revision.hunks.push(...own);
    }
    const [above, below] = [rows[at + paired - 1], rows[at + paired]];
    const lines = newLines.slice(newAt + paired, newAt + fresh);
    const gone = rows.slice(at + paired, at + olds);
    revision.steps.unshift((reviser) => {
      addRows(lines, above, below, reviser);
      for (const row of gone) removeRow(row, reviser);
    });
    [at, newAt] = [at + olds, newAt + fresh];
  }
  return {
    hunks: revision.hunks,
    reshape: (reviser) => revision.steps.forEach((step) => step(reviser)),
  };
}

function splitAt<T extends Token>(tokens: T[], isCut: (token: T) => boolean): T[][] {
  const stretches: T[][] = [[]];
  for (const token of tokens) {
    if (isCut(token)) stretches.push([]);
    else stretches.at(-1)!.push(token);
  }
  return stretches;
}

/** A blank line inside a cell starts a paragraph there, and no row. */
function splitLines<T extends Token>(tokens: T[]): T[][] {
  const endsRow = (token: T): boolean => {
    const before = tokens[tokens.indexOf(token) - 1];
    return !before || before.kind === "bar";
  };
  return splitAt(tokens, (token) => token.kind === "newline" && endsRow(token))
    .filter((line) => line.length > 0);
}

/** Nothing unless both have as many cells. A bar that is typed in a cell counts as one. */
function pairCells(match: Match, olds: Found[], news: Token[]): Hunk[] | undefined {
  const isBar = ({ kind }: Token): boolean => kind === "bar";
  const starts = [olds[0]!.start, ...olds.filter(isBar).map(({ end }) => end)];
  const [oldCells, newCells] = [splitAt(olds, isBar), splitAt(news, isBar)];
  if (oldCells.length !== newCells.length) return undefined;
  return oldCells.flatMap((cell, index) =>
    findHunks(match, cell, newCells[index]!, starts[index]!)
  );
}

/** The row that a line is the whole of. */
function findRow({ story }: Match, line: Found[]): Element {
  const [first, last] = [line[0]!, line.at(-1)!].map((token) => {
    const isEdge = token.kind === "bar" && isAdded(token, story);
    return isEdge ? findPiece(story, story.text.indexOf(BAR, token.start))!.node : undefined;
  });
  if (last?.localName !== "tr" || first !== listCells(last)[0]) throw new UserError(OTHER_CELLS);
  return last;
}

/** New rows take after the row above them, unless that heads the table. */
function addRows(
  lines: Token[][],
  above: Element | undefined,
  below: Element | undefined,
  reviser: Reviser,
): void {
  const rows = listChildren((above ?? below)!.parentNode!, "tr");
  const model = above === rows[0] ? rows[1] ?? above! : above ?? below!;
  for (const line of above ? lines.toReversed() : lines) {
    const row = makeRow(model, line, reviser);
    if (above) insertAfter(row, above);
    else below!.parentNode!.insertBefore(row, below!);
  }
}

function makeRow(model: Element, line: Token[], reviser: Reviser): Element {
  requireUnmerged(model);
  const texts = splitAt(line, ({ kind }) => kind === "bar")
    .map((tokens) => tokens.map(({ text }) => text).join(""));
  const copyOwn = (like: Element, name: string): Element => {
    const copy = makeElement(like, name);
    const properties = findChild(like, `${name}Pr`);
    if (properties) copy.appendChild(copyProperties(properties));
    return copy;
  };
  const row = copyOwn(model, "tr");
  removeNode(findChild(findChild(row, "trPr"), "tblHeader"));
  const leftOver = [texts.shift()];
  for (const like of listCells(model)) {
    const [text = "", ...covered] = texts.splice(0, countColumns(like));
    leftOver.push(...covered);
    const first = findAll(like, "p")[0]!;
    const paragraph = row.appendChild(copyOwn(like, "tc")).appendChild(
      makeParagraph(first),
    ) as Element;
    reviser.addText(paragraph.appendChild(makeRun(first, findUsualLook(first))) as Element, text);
    reviser.tracker?.markEnd(paragraph, "ins");
  }
  if (texts.length !== 1 || [...leftOver, ...texts].some(Boolean)) throw new UserError(OTHER_CELLS);
  reviser.tracker?.markRow(row, "ins");
  return row;
}

function removeRow(row: Element, reviser: Reviser): void {
  requireUnmerged(row);
  if (/<w:(foot|end)noteReference/.test(String(row))) {
    throw new UserError("it would remove a footnote");
  }
  const { tracker } = reviser;
  if (tracker && !findChild(findChild(row, "trPr"), "ins")) {
    for (const run of findAll(row, "r")) if (!findAround(run, "del")) reviser.removeRun(run);
    for (const paragraph of findAll(row, "p")) tracker.markEnd(paragraph, "del");
    return tracker.markRow(row, "del");
  }
  const table = findAround(row, "tbl")!;
  removeNode(findAll(table, "tr").length === 1 ? table : row);
}

function requireUnmerged(row: Element): void {
  if (findAll(row, "vMerge").length === 0) return;
  throw new UserError("it would add or remove a row whose cells are merged with another row's");
}
