/** Between a function's brackets, a comma with a digit on each side may or may not split a number. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";

/** The arguments being read, when commas are what separates them. */
export interface CommaList {
  name: string;
  /** Its text, without what is in further brackets. */
  text: string;
  hasSpacedCommas: boolean;
}

const OF_AMOUNTS = ["sum", "mean", "median", "min", "max"];

/** Whether `375,03` in `sum(375,03)` is one number. No argument starts with a needless zero. */
export function isOneAmount({ name, text }: CommaList): boolean {
  return OF_AMOUNTS.includes(name) && /^[^,]*\d,0\d(?!\d)[^,]*$/.test(text);
}

/** Whether the comma between the digits `before` and `after` is as likely to be inside a number. */
export function isInDoubt(
  { name, hasSpacedCommas }: CommaList,
  before: string,
  after: string,
): boolean {
  const couldGroup = /^([1-9]\d{0,2}|0),\d{3}$/.test(`${before},${after}`);
  const isGroupedAmount = name !== "round" &&
    /^[1-9]\d{0,2}(\.\d{3})+,\d\d$/.test(`${before},${after}`);
  const isWhole = !before.includes(".");
  return couldGroup || isGroupedAmount || hasSpacedCommas ||
    (isWhole && (name === "round" || /^0\d/.test(after)));
}

export function ambiguousComma(before: string, after: string): UserError {
  const whole = /^\d{1,3}(\.\d{3})+$/.test(before) ? before.replaceAll(".", "") : before;
  const asOne = [after.length === 3 && `${whole}${after}`, `${whole}.${after}`].filter(Boolean)
    .join(" or ");
  return new UserError(
    `${
      quote(`${before},${after}`)
    } is ambiguous: it could be one number (${asOne}) or two arguments ` +
      `(${before} and ${after}). Separate arguments with semicolons, as in sum(1,50; 2,25).`,
  );
}

/** A note for `sum(375,50)`, which is read as two numbers and looks like one amount. */
export function noteOnCents({ name, text }: CommaList): string | undefined {
  const isPairs = /^\s*-?\d+,\d\d(,-?\d+,\d\d)*\s*$/.test(text);
  const isEvenList = /^\s*\d\d(,\d\d)*\s*$/.test(text) || /^[^,]*0(,[^,]*0)*\s*$/.test(text);
  if (!OF_AMOUNTS.includes(name) || !isPairs || isEvenList) return undefined;
  return "each comma was taken to separate two numbers; with decimal commas, separate them by semicolons";
}
