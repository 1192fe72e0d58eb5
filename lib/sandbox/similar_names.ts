import { quote } from "../base/words.ts";
import { nameKey, stripAccents } from "../text/fold.ts";

/** ` Did you mean "…"?` with the names most like a missing one, or nothing if none is close. */
export function suggest(missing: string, names: string[]): string {
  const wanted = gist(missing);
  const close = names.filter((name) => {
    const other = gist(name);
    const [shorter, longer] = other.length < wanted.length ? [other, wanted] : [wanted, other];
    if (shorter.length < 3) return shorter === longer;
    return longer.includes(shorter) || isOneSlipApart(shorter, longer);
  });
  const best = close.sort((a, b) => a.length - b.length).slice(0, 3);
  return best.length === 0 ? "" : ` Did you mean ${best.map(quote).join(" or ")}?`;
}

/** A name without its extension, letter case and accents. */
function gist(name: string): string {
  return stripAccents(nameKey(name)).replace(/(?<=.)\.[^.]*$/, "");
}

/** Whether two words differ only in a stretch of at most two letters, such as a swapped pair. */
function isOneSlipApart(shorter: string, longer: string): boolean {
  let start = 0;
  while (start < shorter.length && shorter[start] === longer[start]) start++;
  let end = 0;
  while (start + end < shorter.length && shorter.at(-1 - end) === longer.at(-1 - end)) end++;
  return longer.length - start - end <= Math.min(2, longer.length / 2 - 1);
}
