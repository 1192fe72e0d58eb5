/** Adds `NAME_signed` to a table whose amounts have their signs in another column. */
import { count, quote } from "../../base/words.ts";
import type { Note } from "../note.ts";
import { sumOf } from "../sql/functions.ts";
import { type FileTable, ownRows, storedPlace } from "./file_table.ts";
import { signOf } from "./signs.ts";
import type { StoredTable } from "./stored_table.ts";

/** How the amounts of one file get their signs. */
interface Signing {
  /** The stored places of the amounts, and of the column that tells. */
  amount: number;
  marks: number;
  apply(target: number): void;
}

/** The amounts themselves stay as they are, since a query may already apply the signs. */
export function addSignedColumns(stored: StoredTable, fileTables: FileTable[]): Note[] {
  const signings = fileTables.flatMap((fileTable) => findSigning(stored, fileTable) ?? []);
  return [...Map.groupBy(signings, ({ amount }) => amount)].flatMap(([place, group]) => {
    const amount = stored.columns[place]!;
    const marks = stored.columns[group[0]!.marks]!;
    const { type, unit, currencies } = amount;
    const isHidden = amount.isHidden || marks.isHidden;
    const signed = stored.derive({
      name: `${amount.name}_signed`,
      type,
      unit,
      currencies,
      isHidden,
    });
    const { name } = stored.columns[signed]!;
    amount.signs = { marks: marks.name, signed: name };
    // Another file's amounts may have signs of their own.
    stored.db.exec(`UPDATE ${stored.storedAs} SET c${signed} = c${place}`);
    for (const { apply } of group) apply(signed);
    const unknown = stored.db.prepare(
      `SELECT c${place} AS amount FROM ${stored.storedAs} WHERE c${signed} ISNULL AND c${place}`,
    ).all().map(({ amount }) => Number(amount));
    const text = `${quote(name)} is NULL in ${count(unknown.length, "row")} of unknown sign, ` +
      `with ${sumOf(unknown)} in all`;
    return unknown.length > 0 ? [{ text, columns: [name], isCheck: true }] : [];
  });
}

function findSigning(stored: StoredTable, fileTable: FileTable): Signing | undefined {
  const { db, storedAs } = stored;
  const { roles, profile, rowNumbers } = fileTable;
  const amount = storedPlace(stored, fileTable, roles.amount);
  const marks = storedPlace(stored, fileTable, roles.signs?.index ?? roles.balance);
  if (amount === undefined || marks === undefined) return undefined;
  if (roles.credit || stored.columns[amount]!.type === "text") return undefined;
  const rows = ownRows(fileTable);
  if (roles.signs) {
    const apply = (target: number): void => {
      db.function("sign_of", (mark) => signOf(String(mark ?? ""), roles.signs!) ?? null);
      db.exec(
        `UPDATE ${storedAs} SET c${target} = c${amount} * sign_of(c${marks}) + 0 WHERE ${rows}`,
      );
    };
    return { amount, marks, apply };
  }
  const tally = profile.tallies[roles.amount!];
  if (!tally || tally.hasNegatives || tally.sides.credit > 0) return undefined;
  // The balance before a row is in the row above it, or below it where the newest is first.
  const [best] = [-1, 1].map((offset) => {
    const before = `(SELECT c${marks} FROM ${storedAs} o WHERE o.id = ${storedAs}.id + ${offset})`;
    const step = `(c${marks} - ${before})`;
    const fits = `abs(abs(${step}) - c${amount}) < 0.005`;
    const { ups, downs } = db.prepare(
      `SELECT total(${step} > 0) AS ups, total(${step} < 0) AS downs FROM ${storedAs} ` +
        `WHERE ${rows} AND ${fits}`,
    ).get() as { ups: number; downs: number };
    return { signed: `iif(${fits}, c${amount} * sign(${step}), NULL)`, ups, downs };
  }).sort((a, b) => b.ups + b.downs - a.ups - a.downs);
  const { signed, ups, downs } = best!;
  if (ups === 0 || downs === 0 || ups + downs < rowNumbers.length / 2) return undefined;
  const apply = (target: number): void =>
    db.exec(`UPDATE ${storedAs} SET c${target} = ${signed} WHERE ${rows}`);
  return { amount, marks, apply };
}
