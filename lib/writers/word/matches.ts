/** Finds a passage in a story, whatever its runs, and whether or not it has reading's marks. */
import { findAround } from "../office/elements.ts";
import type { Roles } from "./roles.ts";
import { BAR, findPiece, isStruck, NOTE, type Story } from "./story.ts";
import { readLead, type Token } from "./tokens.ts";

/** A token, and the stretch of a story that it stands for. That of a mark may have no length. */
export interface Found extends Token {
  start: number;
  end: number;
}

export interface Match {
  story: Story;
  tokens: Found[];
  start: number;
  end: number;
}

/** Gives where a token ends, if it is at an offset. */
type Matcher = (story: Story, at: number) => number | undefined;

const GAP = String.raw`[^\S\n]`;
/** Word changes these as they are typed, and a model types the plain ones. */
const ALIKE = ["-\u2011", "'‘’", '"“”'];

/** In order, and none over another. */
export function findMatches(stories: Story[], tokens: Token[], roles: Roles): Match[] {
  const matchers = tokens.map((_, index) => makeMatcher(tokens, index, roles));
  const matches: Match[] = [];
  for (const story of stories) {
    for (let start = 0; start < story.text.length; start++) {
      if (matchers[0]!(story, start) === undefined) continue;
      const found: Found[] = [];
      let end: number | undefined = start;
      for (const [index, matcher] of matchers.entries()) {
        const at: number = end;
        end = matcher(story, at);
        if (end === undefined) break;
        found.push({ ...tokens[index]!, start: at, end });
      }
      if (end === undefined || end === start) continue;
      matches.push({ story, tokens: found, start, end });
      start = end - 1;
    }
  }
  return matches;
}

function makeMatcher(tokens: Token[], index: number, roles: Roles): Matcher {
  const { kind, text } = tokens[index]!;
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  switch (kind) {
    case "word": {
      const alike = ALIKE.find((signs) => text.length === 1 && signs.includes(text));
      if (alike) return matchPattern(`[${alike}]`);
      // A model types its accents composed, and cannot see where a word may be broken.
      const forms = [text, text.normalize("NFC"), text.normalize("NFD")].map((form) =>
        Array.from(form, RegExp.escape).join("\u00ad?")
      );
      return matchPattern(text === "\u00ad" ? "\u00ad?" : [...new Set(forms)].join("|"));
    }
    case "space":
      if (before?.kind === "newline" && after) return matchPattern(`${GAP}*`);
      return matchPattern(before && after ? `${GAP}+` : `${GAP}{${text.length}}`);
    case "newline": {
      // A table that only lays text out is shown a paragraph a line.
      const filler = before?.kind === "bar" || after?.kind === "bar" ? "\\s" : `[\\s${BAR}]`;
      const lead = before ? "[^\\S\\n\\v]*" : "";
      return matchPattern(`${lead}[\\n\\v]${before && after ? `${filler}*` : ""}`);
    }
    case "bar":
      return matchPattern(`${RegExp.escape(text)}|${before ? `${GAP}*` : ""}${BAR}[^\\S\\n\\v]*`);
    case "note":
      return matchPattern(`${RegExp.escape(text)}|${NOTE}`);
    case "struck":
      return matchMark(matchPattern("~~"), (story, at) => {
        return [findPiece(story, at - 1), findPiece(story, at)].some((one) => one && isStruck(one));
      });
    case "lead": {
      if (text.trim() === "") return matchPattern(`${GAP}*`);
      const gap = after ? `${GAP}+` : GAP;
      const typed = matchPattern(RegExp.escape(before ? text.trim() : text.trimEnd()) + gap);
      const shown = matchMark(typed, (story, at) => startsAs(story, at, text, roles));
      const spaces = matchPattern("[^\\S\\n\\v]*");
      return (story, at) => {
        const end = shown(story, at);
        return end === undefined ? end : spaces(story, end);
      };
    }
  }
}

function matchPattern(source: string): Matcher {
  const pattern = new RegExp(source, "y");
  return ({ text }, at) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : undefined;
  };
}

/** The document has those very signs, or else something for which reading shows them. */
function matchMark(typed: Matcher, isShown: (story: Story, at: number) => boolean): Matcher {
  return (story, at) => typed(story, at) ?? (isShown(story, at) ? at : undefined);
}

function startsAs(story: Story, at: number, lead: string, roles: Roles): boolean {
  let start = at;
  while (story.text[start - 1] === " " || story.text[start - 1] === "\t") start--;
  if (start > 0 && !`\n\v${BAR}`.includes(story.text[start - 1]!)) return false;
  const paragraph = findAround(findPiece(story, at)?.node ?? null, "p");
  if (!paragraph) return false;
  const role = readLead(lead);
  return role === "plain"
    ? /note$/.test(paragraph.parentNode!.localName!)
    : roles.has(paragraph, role);
}

/** Whether a token stands for something that reading adds. */
export function isAdded({ kind, start, end }: Found, { text }: Story): boolean {
  const own = text.slice(start, end);
  if (kind === "bar") return own.includes(BAR);
  return (kind === "lead" || kind === "struck") && own.trim() === "";
}
