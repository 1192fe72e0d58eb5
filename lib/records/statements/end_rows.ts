/** A table's first and last rows may be its balances, under names that are not known. */
import type { DraftRow, Section } from "./draft.ts";

/** With fewer, the last may equal the sum of the others by chance. */
const MIN_ROWS = 5;

/** The sections with their last row as a balance, and with their first too. */
export function listWithEnds(sections: Section[]): Section[][] {
  const rows = sections.flatMap(({ rows }) => rows);
  const paid = rows.filter(({ amount }) => amount);
  if (paid.length < MIN_ROWS || paid.some(({ balance }) => balance)) return [];
  const [first, last] = [paid[0]!, paid.at(-1)!];
  // A total also equals the first row plus the rest, but is not called as that row is.
  const words = listWords(first);
  const isPair = listWords(last).some((word) => words.includes(word));
  return [[last], ...isPair ? [[first, last]] : []].map((ends) =>
    sections.map((section) => ({
      ...section,
      rows: section.rows.map((row) => ends.includes(row) ? toBalance(row) : row),
    }))
  );
}

function listWords({ description }: DraftRow): string[] {
  return description.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
}

/** Its side is fixed, or a payment that empties the account would pass for a balance. */
function toBalance({ amount, column, ...row }: DraftRow): DraftRow {
  const value = column ? column * Math.abs(amount!.value) : amount!.value;
  return { ...row, balance: { value, side: value < 0 ? "debit" : "credit" } };
}
