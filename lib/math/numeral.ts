/** Numbers as people write them, with either a decimal point or a decimal comma. */
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { currencyKey } from "./currency.ts";
import { MAX_DIGITS } from "./value.ts";

type Mark = "." | ",";

const MAX_NOTES = 3;

/** The digits that each decimal mark can explain. */
const STYLES: Record<Mark, RegExp> = {
  ".": /^(\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d+)?)$/,
  ",": /^(\d+(,\d+)?|[1-9]\d{0,2}(\.\d{3})+(,\d+)?)$/,
};

/** The numbers of one expression, which settle between them whether `1.900` is 1900. */
export class Numerals {
  #proven = new Set<Mark>();
  #currencies = new Set<string>();

  constructor(private notes: Set<string>) {}

  /** Some number can only have a decimal comma. */
  get hasDecimalComma(): boolean {
    return this.#proven.has(",");
  }

  /** Takes a numeral such as `-12.5`, `1.234,56` or `2e-12`. Its value is known once all are in. */
  add(text: string, currency?: string): () => Fraction {
    const [, sign = "", spaced = "", exponent] =
      /^([-+−]?)\s*([\d.,]+|\d{1,3}(?:[\s']\d{3})+(?:[.,]\d+)?)(?:e([-+]?\d+))?$/i.exec(
        text.trim(),
      ) ?? [];
    const digits = spaced.replace(/[\s']/g, "");
    const marks = ([".", ","] as const).filter((mark) => STYLES[mark].test(digits));
    if (marks.length === 0) {
      throw new UserError(`${quote(text)} is not a number. Write digits, such as 1234.5 or 2e-12.`);
    }
    if (currency) this.#addCurrency(currency);
    const isInDoubt = marks.length === 2 && /[.,]/.test(digits) && exponent === undefined;
    if (marks.length === 1) this.#proven.add(marks[0]!);
    let value: Fraction | undefined;
    return () => {
      if (value) return value;
      const written = digits.includes(",") ? "," : ".";
      const mark = isInDoubt
        ? this.#settle(digits, written, currency)
        : marks.length === 1
        ? marks[0]!
        : written;
      value = valueOf(text, digits, mark, Number(exponent ?? 0)).mul(/[-−]/.test(sign) ? -1 : 1);
      return value;
    };
  }

  #addCurrency(currency: string): void {
    this.#currencies.add(currencyKey(currency));
    if (this.#currencies.size > 1) this.notes.add("the currencies differ, and were not converted");
  }

  /** The decimal mark of a numeral such as `1.900`, which has one mark and then three digits. */
  #settle(digits: string, written: Mark, currency?: string): Mark {
    const asThousands = digits.replace(written, "");
    const asDecimals = String(Number(digits.replace(",", ".")));
    const mark = this.#proven.size > 0 ? this.#onlyProven() : usualMark(written, currency);
    if (!mark) {
      throw new UserError(
        `${quote(digits)} is ambiguous: its ${
          written === "," ? "comma" : "point"
        } could separate ` +
          `thousands or decimals. Write ${asThousands} or ${
            unmistakable(asDecimals, this.#proven.size > 0 || Boolean(currency))
          }.`,
      );
    }
    // Nobody writes 1.9 as 1.900 without a reason.
    const isPlain = mark === "." && written === "." &&
      (this.#proven.size > 0 || !digits.endsWith("0"));
    if (!isPlain && this.notes.size < MAX_NOTES) {
      const [taken, other] = mark === written
        ? [asDecimals, asThousands]
        : [asThousands, asDecimals];
      this.notes.add(`${digits} was read as ${taken}, not ${other}`);
    }
    return mark;
  }

  #onlyProven(): Mark | undefined {
    return this.#proven.size === 1 ? [...this.#proven][0] : undefined;
  }
}

/** With no other number to go by. Money seldom has three decimals, but dollars for fuel do. */
function usualMark(written: Mark, currency?: string): Mark | undefined {
  if (!currency) return written === "." ? "." : undefined;
  const isContinental = /^(BRL|EUR)$/.test(currencyKey(currency));
  if (written === ".") return isContinental ? "," : undefined;
  return isContinental ? undefined : ".";
}

/** A fourth decimal shows that the other three are not thousands. */
function unmistakable(decimal: string, isNeeded: boolean): string {
  return isNeeded && /\.\d{3}$/.test(decimal) ? `${decimal}0` : decimal;
}

function valueOf(text: string, digits: string, mark: Mark, exponent: number): Fraction {
  const [whole = "", decimals = ""] = digits.split(mark).map((part) => part.replace(/\D/g, ""));
  const shift = exponent - decimals.length;
  if (Math.max(whole.length + decimals.length + Math.max(0, shift), -shift) > MAX_DIGITS) {
    throw new UserError(
      `${quote(text)} is too large or too long: the limit is ${MAX_DIGITS} digits.`,
    );
  }
  const top = BigInt(whole + decimals);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0 ? new Fraction(top, scale) : new Fraction(top * scale, 1n);
}
