/** The least that has to change in a match, so that the words which stay keep their formatting. */
import { diffArrays } from "diff";
import { findLook, findPiece, listPieces } from "./story.ts";
import { type Found, isAdded, type Match } from "./matches.ts";
import type { Role } from "./roles.ts";
import { isBlankLine, type Token } from "./tokens.ts";

/** What is typed in one paragraph. A line feed in it breaks the line. */
export interface Line {
  /** The mark before it, which is text unless the paragraph has, or can be given, that role. */
  lead: string;
  text: string;
  /** Absent where the edit says nothing of it. */
  role?: Role;
}

export interface Hunk {
  start: number;
  end: number;
  /** Each after the first starts a paragraph. */
  lines: Line[];
  /** With nothing to replace, it takes after the text that follows. */
  leansRight: boolean;
}

/** Stretches of the old and of the new tokens. */
interface Difference {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

/** Past this many differences a passage counts as written anew. */
const MAX_EDIT_LENGTH = 2000;

/** `olds` are some of the match's tokens, from `start` on. */
export function findHunks(match: Match, olds: Found[], news: Token[], start: number): Hunk[] {
  const { story } = match;
  const endsParagraph = ({ start, end }: Found): boolean =>
    listPieces(story, start, end).some(({ kind }) => kind === "end");
  const isSame = (old: Found, now: Token): boolean =>
    old.text === now.text ||
    (old.kind === "newline" && now.kind === "newline" && (!isBlankLine(now) || endsParagraph(old)));
  const differences = joinNeighbours(findDifferences(olds, news, isSame), olds, news, match);
  const added = new Set(olds.filter((old) => isAdded(old, story)).map(({ kind }) => kind));
  const spansParagraphs = olds.some((old) => old.kind === "newline" && endsParagraph(old));
  const offsetAt = (index: number): number => olds[index]?.start ?? olds.at(-1)?.end ?? start;

  return differences.map(({ from, to, newFrom, newTo }) => {
    const startLine = (index: number): Line => {
      const role = news[index]?.role;
      return {
        lead: "",
        text: "",
        role: role === "plain" && !added.has("lead") ? undefined : role,
      };
    };
    const lines = [startLine(newFrom)];
    for (let index = newFrom; index < newTo; index++) {
      const token = news[index]!;
      const line = lines.at(-1)!;
      const isBetweenMarked = token.kind === "newline" &&
        [news[index - 1], news[index + 1]].some((one) => one && one.role !== "plain");
      if (isBlankLine(token) || isBetweenMarked || (token.kind === "newline" && spansParagraphs)) {
        lines.push(startLine(index + 1));
      } else if (token.kind === "lead" && line.text === "") line.lead += token.text;
      else if (token.kind !== "struck" || !added.has("struck")) line.text += token.text;
    }
    return {
      start: offsetAt(from),
      end: offsetAt(to),
      lines,
      leansRight: offsetAt(from) === start,
    };
  });
}

function findDifferences(
  olds: Found[],
  news: Token[],
  isSame: (old: Found, now: Token) => boolean,
): Difference[] {
  const comparator = (old: Token, now: Token): boolean => isSame(old as Found, now);
  const changes = diffArrays(olds, news, { comparator, maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ from: 0, to: olds.length, newFrom: 0, newTo: news.length }];
  const differences: Difference[] = [];
  let [at, newAt] = [0, 0];
  for (const { added, removed, count } of changes) {
    const next = { from: at, to: at, newFrom: newAt, newTo: newAt };
    if (!added) next.to = at += count;
    if (!removed) next.newTo = newAt += count;
    if (!added && !removed) continue;
    const last = differences.at(-1);
    if (last?.to === next.from) Object.assign(last, { to: next.to, newTo: next.newTo });
    else differences.push(next);
  }
  return differences;
}

/** Words that only share the spaces between them are one change, unless each has its own look. */
function joinNeighbours(
  differences: Difference[],
  olds: Found[],
  news: Token[],
  { story }: Match,
): Difference[] {
  const countSpaces = (tokens: Token[]): number =>
    tokens.filter(({ kind }) => kind === "space").length;
  const isWordForWord = countSpaces(olds) === countSpaces(news);
  const describeLook = ({ from }: Difference): string => {
    const piece = olds[from] && findPiece(story, olds[from].start);
    return String(piece && findLook(piece.node));
  };
  const joined: Difference[] = [];
  for (const next of differences) {
    const last = joined.at(-1);
    const gap = last && story.text.slice(olds[last.to]!.start, olds[next.from - 1]!.end);
    const isOne = last && /^[ \u00a0]?$/.test(gap!) &&
      (last.from === last.to || next.from === next.to ||
        describeLook(last) === describeLook(next) ||
        (gap !== "" && !isWordForWord));
    if (isOne) Object.assign(last, { to: next.to, newTo: next.newTo });
    else joined.push(next);
  }
  return joined;
}
