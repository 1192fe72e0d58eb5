/** An invoice's figures, each with what its label makes of it. */
import type { Cells } from "../../paper/cells.ts";
import type { Token } from "../../paper/tokens.ts";
import { type Captioned, listCaptioned } from "./captions.ts";
import { type Meaning, readMeaning, type Role } from "./roles.ts";

export interface Amount {
  /** With no sign. */
  cents: number;
  isNegative: boolean;
  /** Absent for an item's price, and whatever else has no known label. */
  role?: Role;
  /** How surely it is the total. */
  weight: number;
  /** What else recognition thinks that it may be. */
  rivals: number[];
  /** Its line's place among the lines. */
  at: number;
  token: Token;
  /** It is the last of its line, where the amounts that add up are. */
  endsLine: boolean;
  /** It has a description before it, as an item has. */
  isDescribed: boolean;
  isRecognised: boolean;
}

/** Under `% IVA` stands a rate, and under `IVA 21%` an amount. */
const RATE_HEADING = /^% ?[a-z.]{2,5}$|^[a-z.]{2,5} ?%$|^tipo (de )?iva$/;
/** A code, such as that of a tax's rate, has no more letters than this. */
const CODE_LETTERS = 3;
/** A figure with more digits is a phone's or an account's number. */
const MOST_CENTS = 1e12;
/** Of the total. What is called a tax and is more than this is the amount that is taxed. */
const MOST_TAX = 0.6;

export function listAmounts(cells: Cells): Amount[] {
  const hasCents = cells.lines.some(({ text }) => /\d[.,]\d\d(?![\d.,/]|\s?%)/.test(text));
  const lastTokens = new Set(
    cells.lines.filter(({ tokens }) => !tokens.some(({ figure }) => figure?.isMoney))
      .map(({ tokens }) => tokens.findLast(({ figure }) => figure)),
  );
  const isValue = (token: Token): boolean =>
    Boolean(token.figure?.isMoney) || (lastTokens.has(token) && isWhole(token));
  const captioned = listCaptioned(cells, isValue);
  const lastUnder = new Map(captioned.map((one) => [one.heading, one]));
  const amounts = captioned.flatMap((one, index): Amount[] => {
    const { token, at, beside } = one;
    const { value, isMoney, rivals = [] } = token.figure!;
    const { isRecognised } = cells.lines[at]!.page;
    const meaning = interpret(one, lastUnder.get(one.heading) === one);
    const isPointLost = !isMoney && hasCents && isRecognised && /^\d{3,6}$/.test(token.text);
    const isRound = meaning && meaning.role !== "other" && (!hasCents || meaning.weight >= 2) &&
      beside !== "" && cells.lines[at]!.tokens.at(-1) === token;
    if (!isMoney && !(isPointLost ? meaning : isRound)) return [];
    const cents = toCents(isPointLost ? value / 100 : value);
    if (cents > MOST_CENTS) return [];
    // Where others have cents, a total with none may be a count of items.
    const weight = (meaning?.weight ?? 0) * (isMoney || !hasCents ? 1 : 0.4);
    return [{
      cents,
      isNegative: value < 0,
      role: meaning?.role,
      weight,
      rivals: rivals.map(toCents),
      at,
      token,
      endsLine: captioned[index + 1]?.at !== at,
      isDescribed: !meaning && countLetters(beside) > CODE_LETTERS,
      isRecognised,
    }];
  });
  return mendRoles(amounts);
}

/** Where a label is misleading or lost, a figure's size and its neighbours tell what it is. */
function mendRoles(amounts: Amount[]): Amount[] {
  const totals = amounts.filter(({ weight, role }) => weight > 0 || !role).map(({ cents }) =>
    cents
  );
  const largest = amounts.reduce(
    (most, { weight, cents }) => weight > 0 ? Math.max(most, cents) : most,
    0,
  );
  return amounts.map((amount, index) => {
    const { role, cents, at, isRecognised } = amount;
    const next = amounts[index + 1];
    if (role === "tax" && cents > largest * MOST_TAX && largest > 0) {
      return { ...amount, role: "net" };
    }
    const isHandedOver = next?.role === "change" && next.at <= at + 2 && next.cents > 0 &&
      totals.includes(cents - next.cents);
    if (isHandedOver) return { ...amount, role: "paid", weight: 0 };
    if (role || !isRecognised) return amount;
    const isRounding = cents > 0 && cents < 5 && (amounts[index - 1]?.weight ?? 0) > 0;
    return isRounding ? { ...amount, role: "rounding" } : amount;
  });
}

function toCents(value: number): number {
  return Math.round(Math.abs(value) * 100);
}

function isWhole({ figure, date, text }: Token): boolean {
  return !date && !figure!.unit && /^[1-9][\d.,]{0,10}(,-+)?$|^0\d\d$/.test(text);
}

function countLetters(text: string): number {
  return text.replace(/[^a-z]/g, "").length;
}

/** A row of several figures is a table's, and their headings say more than its label. */
function interpret(
  { token, beside, lead, above, row, isInColumn }: Captioned,
  endsColumn: boolean,
): Meaning | undefined {
  const own = readOwnMeaning(beside, lead);
  const isHeaded = own ? row.length > 1 : countLetters(beside) <= CODE_LETTERS;
  if (isHeaded && RATE_HEADING.test(above)) return { role: "other", weight: 0 };
  const headed = isHeaded ? readMeaning(above) : undefined;
  if (!own) {
    const isPlainHeading = headed?.role === "total" && headed.weight < 3;
    // A column of items has the heading `Total` too.
    if (isPlainHeading) {
      return isInColumn || !endsColumn || headed.weight < 2
        ? undefined
        : { ...headed, weight: 1.2 };
    }
    return headed && (endsColumn ? headed : { ...headed, weight: 0 });
  }
  if (row.length === 1) return own;
  if (headed && headed.role !== "total") return { role: headed.role, weight: 0 };
  const sizes = row.map(({ figure }) => Math.abs(figure!.value));
  const size = Math.abs(token.figure!.value);
  if (own.weight > 0) {
    return size === Math.max(...sizes) ? { ...own, weight: own.weight * 0.7 } : undefined;
  }
  if (own.role !== "tax" && own.role !== "withheld") return token === row.at(-1) ? own : undefined;
  const { base, tax } = splitTaxRow(row, sizes);
  return token === tax ? own : token === base ? { role: "net", weight: 0 } : undefined;
}

/** `Impuestos retenidos | IVA` is no tax to add. */
function readOwnMeaning(beside: string, lead: string): Meaning | undefined {
  // `Gesamtsumme | brutto` is one label.
  const own = readMeaning(
    /^(netto?|brutto|gross|ht|ttc)\W*$/.test(beside) ? `${lead} ${beside}` : beside,
  );
  const led = own?.role === "tax" ? readMeaning(lead) : undefined;
  return led?.role === "withheld" ? led : own;
}

/** A rate may be printed with no sign for it, before the base and the tax. */
function splitTaxRow(row: Token[], sizes: number[]): { base?: Token; tax?: Token } {
  const [first, second, third] = sizes as [number, number, number?];
  const beginsWithRate = third !== undefined && first + second !== third && third < second;
  if (beginsWithRate) return { base: row[1], tax: row[2] };
  return { base: first >= second ? row[0] : undefined, tax: row[1] };
}
