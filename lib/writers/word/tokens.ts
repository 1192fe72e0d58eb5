/** A passage as reading shows it, cut into words, gaps and the marks that reading adds. */
import { withLineFeeds } from "../../text/lines.ts";
import type { Role } from "./roles.ts";

export interface Token {
  /** A `lead` is the `# ` of a heading, the `- ` of an item, or the `[^1]: ` of a footnote. */
  kind: "word" | "space" | "newline" | "bar" | "lead" | "note" | "struck";
  text: string;
  /** What its line's lead makes of the line. */
  role: Role;
}

const LABEL = String.raw`-|\(?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivxIVX]+)[.)]|\d+(?:\.\d+)+`;
const TOKEN = new RegExp(
  [
    String.raw`(?<lead>(?<=^|^#+ ) *(?:#+|${LABEL}|\[\^\d+\]:) +|(?<=\n) +(?![ |]))`,
    String.raw`(?<newline>\n(?:[ \t]*\n)*)`,
    String.raw`(?<bar> *\| *)`,
    String.raw`(?<space>[^\S\n]+)`,
    String.raw`(?<note>\[\^\d*\])`,
    "(?<struck>~~)",
    String.raw`(?<word>\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|[^])`,
  ].join("|"),
  "gmu",
);

export function tokenize(text: string): Token[] {
  let role: Role = "plain";
  return Array.from(withLineFeeds(text).matchAll(TOKEN), ({ 0: text, groups }) => {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined) as Token["kind"];
    if (kind === "newline") role = "plain";
    if (kind === "lead" && role === "plain") role = readLead(text);
    return { kind, text, role };
  });
}

export function readLead(lead: string): Role {
  if (/^ *(\[|$)/.test(lead)) return "plain";
  return lead.includes("#") ? "heading" : "item";
}

export function isBlankLine({ kind, text }: Token): boolean {
  return kind === "newline" && text.length > 1;
}
