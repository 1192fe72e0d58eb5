import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import { MAX_PAGES } from "../parsing/limits.ts";
import { tooLarge } from "../parsing/problem.ts";

/** The pages of a range such as `3` or `10-14, 20`. */
export function pagesIn(range: string, pages: number): number[] {
  const numbers = new Set<number>();
  for (const part of range.split(",")) {
    const [, from, dash, to] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? [];
    const first = Number(from);
    const last = Number(to || (dash ? Infinity : from));
    if (!(first >= 1 && last >= first)) {
      throw new UserError(`${quote(range)} is not a range of pages. Write "3" or "10-14"`);
    }
    if (first > pages) {
      throw new UserError(`it has only ${count(pages, "page")}, so no page ${first}`);
    }
    for (let number = first; number <= Math.min(last, pages); number++) {
      if (numbers.add(number).size > MAX_PAGES) throw tooLarge(`${MAX_PAGES} pages`);
    }
  }
  return [...numbers];
}
