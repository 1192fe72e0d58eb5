/** Numbers as people write them, with either a decimal point or a decimal comma. */
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { MAX_DIGITS } from "./value.ts";

/** Each way of writing digits that has only one reading, and its thousands separator. */
const STYLES: [pattern: RegExp, thousands: string][] = [
  [/^(\d+\.?\d*|\.\d+)$/, ","],
  [/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/, ","],
  [/^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/, "."],
  [/^\d+,\d+$/, "."],
];

/** The exact value of a numeral such as `-12.5`, `1,5`, `1.234,56` or `2e-12`. */
export function parseNumeral(text: string): Fraction {
  const [, sign = "", digits = "", exponent = "0"] =
    /^([-+−]?)\s*([\d.,]+)(?:e([-+]?\d+))?$/i.exec(text.trim()) ?? [];
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new UserError(
      `${quote(text)} is ambiguous: its comma could separate thousands or decimals. Write ` +
        `${digits.replace(",", "")} or ${digits.replace(",", ".")}.`,
    );
  }
  const thousands = STYLES.find(([pattern]) => pattern.test(digits))?.[1];
  if (!thousands) {
    throw new UserError(`${quote(text)} is not a number. Write digits, such as 1234.5 or 2e-12.`);
  }
  const [whole = "", decimals = ""] = digits.replaceAll(thousands, "").split(/[.,]/);
  const shift = Number(exponent) - decimals.length;
  if (Math.max(whole.length + decimals.length + Math.max(0, shift), -shift) > MAX_DIGITS) {
    throw new UserError(
      `${quote(text)} is too large or too long: the limit is ${MAX_DIGITS} digits.`,
    );
  }
  const top = BigInt(whole + decimals) * (/[-−]/.test(sign) ? -1n : 1n);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0 ? new Fraction(top, scale) : new Fraction(top * scale, 1n);
}
