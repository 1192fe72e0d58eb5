/** Amounts as banks and people write them. */
import { CURRENCY } from "../../math/currency.ts";

export type Side = "debit" | "credit";

export interface Amount {
  /** Its value if the decimal mark is a point, and if it is a comma. At least one is given. */
  withPoint?: number;
  withComma?: number;
  /** What stood beside the digits: a currency or `%`. */
  unit?: string;
  side?: Side;
}

/** What a double holds without loss. */
export const MAX_DIGITS = 15;

const MINUS = "-−–‐‑";
const DECORATED = new RegExp(
  `^(?<before>[${MINUS}+(\\s]*)(?<lead>${CURRENCY})?(?<between>[${MINUS}+(\\s]*)` +
    `(?<digits>[.,]?\\d(?:[\\d.,'’\\s]*\\d)?)(?<exponent>[eE][-+]\\d{1,2})?(?:[.,]-{1,2})?` +
    `(?<after>[${MINUS}+)\\s]*)(?<trail>%|${CURRENCY})?(?<last>[${MINUS}+)\\s]*)` +
    `(?<side>[DCSH]|DR|CR|DB|[Dd]r|[Cc]r|\\([-+DC]\\))?$`,
  "u",
);
const CLOCK = /^(?:([-−])|\+)?(\d{1,6})[:h]([0-5]\d)(?::([0-5]\d))?(?: ?h)?$/;
const SIGNS = /^(|\+|-|\(\)|\(-\))$/;
const WITH_POINT = grouped(",", "\\.");
const WITH_COMMA = grouped("\\.", ",");

/** Digits in threes, or in India's twos, with one separator throughout. */
function grouped(thousands: string, mark: string): RegExp {
  const inThrees = `[1-9]\\d{0,2}([${thousands}'’\\s])\\d{3}(?:\\2\\d{3})*`;
  const inTwos = "[1-9]\\d?(?:,\\d\\d)+,\\d{3}(?=\\.|$)";
  return new RegExp(`^(\\d*|${inThrees}|${inTwos})(?:${mark}(\\d+))?$`);
}

/** Reads `-1.032,98`, `R$ 12`, `(34,50)`, `0,06-`, `12%` or `80,00 D`. */
export function readAmount(text: string): Amount | undefined {
  return text.length > 48 ? undefined : plainAmount(text) ?? decoratedAmount(text);
}

/** Most cells are like `-12.50`, which takes no pattern to read. */
function plainAmount(text: string): Amount | undefined {
  const start = text[0] === "-" ? 1 : 0;
  if (text.length === start || text.length > MAX_DIGITS) return undefined;
  let digits = 0;
  let markAt = -1;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (markAt < 0 && at > start && (text[at] === "." || text[at] === ",")) markAt = at;
    else return undefined;
  }
  if (start === 1) digits = 0 - digits;
  if (markAt < 0) return { withPoint: digits, withComma: digits, unit: undefined };
  const places = text.length - markAt - 1;
  if (places !== 1 && places !== 2) return undefined;
  const value = digits / (places === 1 ? 10 : 100);
  return text[markAt] === "."
    ? { withPoint: value, withComma: undefined, unit: undefined }
    : { withPoint: undefined, withComma: value, unit: undefined };
}

function decoratedAmount(text: string): Amount | undefined {
  const parts = DECORATED.exec(text)?.groups;
  if (!parts) return undefined;
  const { before, lead, between, digits = "", exponent = "e0", after, trail, last, side } = parts;
  const signs = `${before}${between}${after}${last}`.replace(/\s/g, "").replace(/[^+()]/g, "-");
  // `12C` is as likely a seat or a flat.
  const isCode = side !== undefined && /^\d+[A-Z]$/.test(text);
  if (!SIGNS.test(signs) || isCode) return undefined;
  const isDebit = /[-DSd]/.test(side ?? "");
  const isNegative = /[-(]/.test(signs) || isDebit;
  const shift = Number(exponent.slice(1)) - (trail === "%" ? 2 : 0);
  const valueBy = (convention: RegExp): number | undefined => {
    const [, whole, , decimals = ""] = convention.exec(digits) ?? [];
    if (whole === undefined) return undefined;
    const size = Number(`0${whole.replace(/\D/g, "")}.${decimals}e${shift}`);
    return isNegative ? 0 - size : size;
  };
  const withPoint = valueBy(WITH_POINT);
  const withComma = valueBy(WITH_COMMA);
  if (withPoint === undefined && withComma === undefined) return undefined;
  const amount: Amount = { withPoint, withComma, unit: lead ?? trail };
  if (side) amount.side = isDebit ? "debit" : "credit";
  return amount;
}

/** `7:30` is 7.5. Whether that is a length of time or a time of day is for its column to say. */
export function readHours(text: string): number | undefined {
  const [, minus, hours, minutes, seconds = 0] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const size = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 3600;
  return minus ? 0 - size : size;
}

/** The hours since midnight of `17:30` or `5:30 PM`. */
export function readTimeOfDay(text: string): number | undefined {
  const [, clock = text, half] = /^(\S+?) ?([ap])\.? ?m\.?$/i.exec(text) ?? [];
  const hours = readHours(half && !clock.includes(":") ? `${clock}:00` : clock);
  return hours === undefined || !half ? hours : hours % 12 + (/p/i.test(half) ? 12 : 0);
}
