/** The header of a statement's table, and the column that a figure is in. */
import { runsOf } from "../../../base/runs.ts";
import { centre, enclose, overlap, type Stretch } from "../../../layout/tables/lines.ts";
import { namesAmount, namesBalance, namesDescription } from "../../../tables/finding/roles.ts";
import { namesCredit, namesDebit } from "../../../tables/loading/signs.ts";
import { anyOf, namesDate, naming } from "../../../tables/vocabulary.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { PaperWord } from "../../paper/tokens.ts";

export type Role = "date" | "description" | "category" | "debit" | "credit" | "amount" | "balance";

export interface Heading extends Stretch {
  text: string;
  role?: Role;
}

export interface Header {
  headings: Heading[];
  /** How many lines it takes. */
  lines: number;
}

const MAX_HEADER_LINES = 3;
const MAX_HEADING_WORDS = 7;
/** In heights of the font, from one line of a header to the next. */
const HEADER_DROP = 1.7;
const MONEY: (Role | undefined)[] = ["debit", "credit", "amount", "balance"];

const namesDay = naming(
  anyOf("fec fech dt oper liq posted posting f\\W+(?:valor|op[a-z]*|contable) [a-z]+datum"),
);
const namesText = naming(
  anyOf(
    `descritivo movimientos? movimentos? movimentac[a-z]+ detalle particulars narrative transactions?
    lancamentos estabelecimento establecimiento comercio counterparty omschrijving verwendungszweck
    beschreibung vorgang erlauterung umsatzen narration`,
  ),
);
export const namesCategory: (heading: string) => boolean = naming(
  anyOf("category categoria kategorie categorie"),
);
const namesOut = naming(
  anyOf("debits subtractions payments charges debite outgoing lasten lastschrift retraits?"),
);
const namesIn = naming(anyOf("credits additions receipts incoming gunsten depots?"));
const namesForeign = naming(
  anyOf("original origen origem foreign extranjera cambio cotacao rate kurs"),
);

export function holdsMoney({ role }: Heading): boolean {
  return MONEY.includes(role);
}

/** The header that starts at a line, if one does. */
export function readHeader(lines: PaperLine[], at: number): Header | undefined {
  const own = lines.slice(at, at + MAX_HEADER_LINES);
  let headings: Heading[] = [];
  let found: Header | undefined;
  for (const [index, line] of own.entries()) {
    const isNear = index === 0 || line.dropFrom(own[index - 1]!) < HEADER_DROP;
    if (!isNear || /\d{3}|\d[/.,]\d/.test(line.text)) break;
    const cells = listHeadings(line);
    const roles = cells.filter(({ role }) => role).length;
    // A title stands alone above a header, and the first row's words below it.
    const isForeign = index === 0
      ? roles === 0 || (cells.length === 1 && !holdsMoney(cells[0]!))
      : found && (/\d/.test(line.text) || (roles === 0 && cells.length < 2));
    if (isForeign || cells.some(({ text }) => text.split(" ").length > MAX_HEADING_WORDS)) break;
    headings = stack(headings, cells);
    if (isHeader(headings)) found = { headings, lines: index + 1 };
  }
  return found;
}

/**
 * A list by days may head only its amounts and its balances, perhaps on the first day's line.
 * `rest` is that day.
 */
export function readShortHeader(
  line: PaperLine,
): { headings: Heading[]; rest: PaperWord[] } | undefined {
  if (!/saldo|balance/.test(line.plain)) return undefined;
  const headings = listHeadings(line).slice(-2);
  const [amount, balance] = headings;
  if (amount?.role !== "amount" || balance?.role !== "balance") return undefined;
  if (/\d/.test(amount.text + balance.text)) return undefined;
  const rest = line.words.filter(({ left }) => left < amount.left);
  if (rest.length > 0 && !line.tokens[0]!.date) return undefined;
  const words: Heading = {
    left: 0,
    right: amount.left - line.height * 4,
    text: "",
    role: "description",
  };
  return { headings: [words, ...headings], rest };
}

function isHeader(headings: Heading[]): boolean {
  const has = (wanted: Role): boolean => headings.some(({ role }) => role === wanted);
  return headings.some(holdsMoney) && (has("date") || has("description"));
}

function listHeadings({ words }: PaperLine): Heading[] {
  return runsOf(words, (word, run) => word.cell === run[0]!.cell).flatMap(splitTight).map(
    toHeading,
  );
}

/** Headings may be no further apart than words are: `Paid out Paid in Balance`. */
function splitTight(cell: PaperWord[]): PaperWord[][] {
  const isJoined = cell.some(({ text }) =>
    /^([/&-]|or|o|ou|and|y|e|de|del|da|do|of)$|\//i.test(text)
  );
  if (isJoined) return [cell];
  return runsOf(cell, (word, run) => {
    const next = cell[cell.indexOf(word) + 1];
    const starts = /^(paid|money)$/i.test(word.text) && next
      ? `${word.text} ${next.text}`
      : word.text;
    const [before, own] = [toHeading(run).role, readRole(starts)];
    const isFirstSplit = before === "date" && own === "description";
    const areSides = before && own && before !== own && before !== "balance" &&
      (own === "balance" || (before !== "amount" && (own === "debit" || own === "credit")));
    return !isFirstSplit && !areSides;
  });
}

function toHeading(words: (PaperWord | Heading)[]): Heading {
  const text = words.map((word) => word.text).join(" ");
  return { ...enclose(words), text, role: readRole(text) };
}

function readRole(text: string): Role | undefined {
  if (namesBalance(text)) return "balance";
  if (namesDate(text) || (namesDay(text) && !/\bsaldo/i.test(text))) return "date";
  if (namesCategory(text)) return "category";
  if (namesForeign(text)) return undefined;
  // `Amount in EUR` is no column of money in.
  const sided = text.replace(/\bin (?=[A-Z]{3}\b|\p{Sc}|euro)/iu, "");
  const [isOut, isIn] = [
    namesDebit(sided) || namesOut(sided),
    namesCredit(sided) || namesIn(sided),
  ];
  if (namesDescription(text) && !namesAmount(text)) return "description";
  if (isOut !== isIn) return isOut ? "debit" : "credit";
  if (isOut || namesAmount(text) || /^(R?\$|€|£|EUR|Euros|Value)$/.test(text)) return "amount";
  return namesText(text) ? "description" : undefined;
}

/** A heading over two others belongs to both. */
function stack(upper: Heading[], lower: Heading[]): Heading[] {
  const joined = lower.map((heading) => {
    const above = upper.filter((one) => overlap(one, heading) > 0);
    const isShared = above.some((one) =>
      lower.filter((other) => overlap(one, other) > 0).length > 1
    );
    const whole = toHeading([...above, heading]);
    return isShared ? { ...whole, left: heading.left, right: heading.right } : whole;
  });
  const apart = upper.filter((one) => !lower.some((heading) => overlap(one, heading) > 0));
  return [...joined, ...apart].sort((a, b) => a.left - b.left);
}

/** The place among the headings of the one that something stands under. */
export function findColumn(item: Stretch, headings: Heading[], height: number): number {
  const overlaps = headings.map((heading) => overlap(heading, item));
  const most = Math.max(...overlaps);
  if (most > 0) return overlaps.indexOf(most);
  // Figures are set to the right, so they are seldom far to the left of their heading.
  const before = headings.findLastIndex((heading) => centre(heading) < centre(item));
  const isNextNear = overlaps[before + 1]! > -2 * height;
  const isBeforeMoney = before >= 0 && holdsMoney(headings[before]!);
  return before < 0 || (isNextNear && !isBeforeMoney) ? before + 1 : before;
}

/** Where tables stand side by side, the left edge of each after the first. */
export function findPanels(headings: Heading[]): number[] {
  const [first] = headings;
  const starts = headings.filter((heading, at) =>
    heading.text === first!.text && headings.slice(0, at).some(holdsMoney)
  );
  return starts.map(({ left }) => left);
}
