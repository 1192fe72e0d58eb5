/** The functions of text. `TEXT` is not among them, since its codes differ by language. */
import { MAX_CELL_CHARS } from "../../sheets/stored.ts";
import type { Value } from "../value.ts";
import { type Definition, listOperands, MANY, ofValues } from "./call.ts";
import { wildcardPattern } from "./criteria.ts";
import { toBoolean, toNumber, toText, WRONG_TYPE } from "./operands.ts";
import { gather } from "./totals.ts";

function ofText(apply: (text: string) => Value): Definition {
  return ofValues(1, 1, (value) => apply(toText(value)));
}

function toCount(value: Value, least = 0): number {
  const count = Math.trunc(toNumber(value));
  if (count < least) throw WRONG_TYPE;
  return count;
}

function finding(search: (wanted: string, text: string) => number): Definition {
  return ofValues(2, 3, (wanted, text, start = 1) => {
    const from = toCount(start, 1);
    const at = search(toText(wanted), toText(text).slice(from - 1));
    return at < 0 ? WRONG_TYPE : at + from;
  });
}

export function requireShort(text: string): string {
  if (text.length > MAX_CELL_CHARS) throw WRONG_TYPE;
  return text;
}

function join(values: Value[], separator = ""): string {
  return requireShort(values.map(toText).join(separator));
}

export const TEXTS: Record<string, Definition> = {
  LEN: ofText((text) => text.length),
  UPPER: ofText((text) => text.replace(/[^ß]+/g, (run) => run.toUpperCase())),
  LOWER: ofText((text) => text.toLowerCase()),
  PROPER: ofText((text) =>
    text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (first) => first.toUpperCase())
  ),
  TRIM: ofText((text) => text.split(" ").filter(Boolean).join(" ")),
  LEFT: ofValues(1, 2, (text, count = 1) => toText(text).slice(0, toCount(count))),
  RIGHT: ofValues(1, 2, (text, count = 1) => toText(text).slice(-toCount(count) || Infinity)),
  MID: ofValues(
    3,
    3,
    (text, start, count) => toText(text).slice(toCount(start, 1) - 1).slice(0, toCount(count)),
  ),
  FIND: finding((wanted, text) => text.indexOf(wanted)),
  SEARCH: finding((wanted, text) => text.search(new RegExp(wildcardPattern(wanted), "isu"))),
  SUBSTITUTE: ofValues(3, 3, (text, old, other) => {
    return toText(old) === "" ? toText(text) : join(toText(text).split(toText(old)), toText(other));
  }),
  EXACT: ofValues(2, 2, (a, b) => toText(a) === toText(b)),
  VALUE: ofValues(1, 1, toNumber),
  HYPERLINK: ofValues(1, 2, (address, label = address) => label),
  CONCATENATE: ofValues(1, MANY, (...values) => join(values)),
  CONCAT: [1, MANY, (call) => join(gather(listOperands(call), toText))],
  TEXTJOIN: [3, MANY, (call) => {
    const texts = gather(listOperands(call, 2), toText).map(toText);
    return join(toBoolean(call.value(1)) ? texts.filter(Boolean) : texts, toText(call.value(0)));
  }],
};
