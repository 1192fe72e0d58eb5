/** The amount and the day that a boleto's line of digits holds, if its check digits hold. */
import { addDays } from "../../../math/calendar.ts";
import type { PaperLine } from "../../paper/lines.ts";

export interface Slip {
  cents: number;
  due?: string;
}

const OF_BANK = /(?<!\d)(\d{5}\.?\d{5}) ?(\d{5}\.?\d{6}) ?(\d{5}\.?\d{6}) ?(\d) ?(\d{14})(?!\d)/;
const OF_UTILITY =
  /(?<!\d)(8\d{10}[- ]?\d) *(\d{11}[- ]?\d) *(\d{11}[- ]?\d) *(\d{11}[- ]?\d)(?!\d)/;
/** A bank's slip counts days from here, and began again at 1,000 after 9,999. */
const FIRST_DAY = "1997-10-07";
const CYCLE_DAYS = 9000;
/** Lower counts are of the second cycle, since no slip of before 2011 is likely. */
const OLDEST_COUNT = 5000;

export function findSlip(lines: PaperLine[]): Slip | undefined {
  return lines.values().filter(({ text }) => text.length >= 47)
    .map(({ text }) => readOfBank(text) ?? readOfUtility(text)).find(Boolean);
}

function readFields(text: string, pattern: RegExp): string[] | undefined {
  return pattern.exec(text)?.slice(1).map((field) => field.replace(/\D/g, ""));
}

function readOfBank(text: string): Slip | undefined {
  const fields = readFields(text, OF_BANK);
  if (!fields || !fields.slice(0, 3).every((field) => endsIn(field, moduloTen))) return undefined;
  const [first, second, third] = fields.map((field) => field.slice(0, -1));
  const [check, tail] = fields.slice(3) as [string, string];
  const remainder = moduloEleven(first!.slice(0, 4) + tail + first!.slice(4) + second + third);
  if (Number(check) !== (remainder < 2 ? 1 : 11 - remainder)) return undefined;
  const days = Number(tail.slice(0, 4));
  const due = days > 0
    ? addDays(FIRST_DAY, days < OLDEST_COUNT ? days + CYCLE_DAYS : days)
    : undefined;
  return { cents: Number(tail.slice(4)), due };
}

function readOfUtility(text: string): Slip | undefined {
  const fields = readFields(text, OF_UTILITY);
  // The third digit says which test applies, and whether the amount is in money.
  const kind = fields?.[0]?.[2];
  if (!fields || (kind !== "6" && kind !== "8")) return undefined;
  const test = kind === "6" ? moduloTen : (digits: string) => (11 - moduloEleven(digits)) % 11 % 10;
  if (!fields.every((field) => endsIn(field, test))) return undefined;
  return { cents: Number(fields.map((field) => field.slice(0, -1)).join("").slice(4, 15)) };
}

function endsIn(field: string, test: (digits: string) => number): boolean {
  return test(field.slice(0, -1)) === Number(field.at(-1));
}

function moduloTen(digits: string): number {
  const products = [...digits].reverse().map((digit, at) => Number(digit) * (2 - at % 2));
  return (10 - products.reduce((sum, one) => sum + one % 10 + Math.floor(one / 10), 0) % 10) % 10;
}

function moduloEleven(digits: string): number {
  return [...digits].reverse().reduce((sum, digit, at) => sum + Number(digit) * (2 + at % 8), 0) %
    11;
}
