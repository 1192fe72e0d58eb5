/** What is done to a table once all its files are in it. */
import { count, listSome, printable, quote } from "../../base/words.ts";
import { HOURS } from "../../formats/table.ts";
import { currencyKey } from "../../math/currency.ts";
import { readValue } from "../finding/columns.ts";
import { asNumber } from "../finding/roles.ts";
import type { UnsureRow } from "../finding/summaries.ts";
import { Tally } from "../finding/tally.ts";
import type { Note } from "../note.ts";
import { listRemarks, quoteExample } from "../remarks.ts";
import { sumOf } from "../sql/functions.ts";
import { addCurrencyColumns } from "./currencies.ts";
import { type FileTable, ownRows, storedPlace } from "./file_table.ts";
import { removeRepeats } from "./repeats.ts";
import type { SetAside } from "./set_aside.ts";
import { addSignedColumns } from "./signed.ts";
import type { NamedColumn, StoredTable } from "./stored_table.ts";

const COLUMNS_LISTED = 16;

/** Takes out repeated rows, adds the columns that follow from others, and gives the table's notes. */
export function finishTable(
  stored: StoredTable,
  fileTables: FileTable[],
  setAside: SetAside,
): Note[] {
  describeColumns(stored, fileTables);
  const repeats = removeRepeats(stored, fileTables, setAside);
  const counted = fileTables.filter(({ copyOf }) => copyOf === undefined);
  addCurrencyColumns(stored, counted);
  const unsigned = addSignedColumns(stored, counted);
  return [
    ...repeats,
    ...unsigned,
    ...aboutUnsureRows(counted),
    ...aboutStrays(counted),
    ...aboutUndatedRows(stored, counted),
    ...listRemarks(counted),
    ...stored.columns.flatMap(aboutAddedColumns),
  ];
}

/** Gives each stored column what the tallies of all its files say of it. */
function describeColumns(stored: StoredTable, fileTables: FileTable[]): void {
  const units = stored.columns.map(() => new Set<string>());
  const sizes = stored.columns.map(() => 0);
  for (const { columns, profile, isHidden } of fileTables) {
    for (const { name, index, isDuration } of columns) {
      const place = stored.placeOf(name);
      const tally = profile.tallies[index] ?? new Tally();
      if (isHidden?.(index)) stored.columns[place]!.isHidden = true;
      if (tally.hasTimes) stored.columns[place]!.hasTimes = true;
      if (isDuration) units[place]!.add(HOURS);
      for (const unit of tally.units) units[place]!.add(unit);
      // The tally knows only one reading of a cell that has two.
      const isInCents = tally.isInCents && !isDuration && !tally.number.inDoubt;
      const size = isInCents ? Math.max(tally.largest, -tally.least) : Infinity;
      sizes[place] = Math.max(sizes[place]!, size);
    }
  }
  for (const [place, column] of stored.columns.entries()) {
    const written = [...units[place]!];
    const isOne = new Set(written.map(currencyKey)).size === 1;
    if (isOne && column.type === "number") column.unit = written[0];
    const isNumeric = column.type === "number" || column.type === "integer";
    if (isNumeric && sizes[place]! < Infinity) column.centsUpTo = sizes[place];
  }
}

function aboutUnsureRows(fileTables: FileTable[]): Note[] {
  const unsure = fileTables.flatMap((fileTable) =>
    fileTable.unsure.map((each) => ({ ...each, fileTable }))
  );
  return Array.from(Map.groupBy(unsure, ({ isCounted }) => isCounted), ([isCounted, group]) => {
    const places = group.map(({ fileTable, row }) => {
      const text = row.entries.map((entry) => entry.text).filter(Boolean).join(" | ");
      const file = fileTable.fileColumn ? `${printable(fileTable.file)} ` : "";
      return `${file}row ${row.number} ${quoteExample(text)}`;
    });
    const rows = `${count(group.length, "row")} with ${describeAmounts(group)}`;
    const text = isCounted
      ? `Counted ${rows} that may be a total or a balance, since no arithmetic proves it`
      : `Set aside ${rows} as a total or a balance, though it could be a payment`;
    return { text: `${text}: ${listSome(places)}`, isCheck: true };
  });
}

/** Where there are several columns of numbers, the query may add up any of them. */
function describeAmounts(rows: (UnsureRow & { fileTable: FileTable })[]): string {
  const cells = rows.flatMap(({ row, fileTable: { columns, roles } }) =>
    columns.filter(({ index }) => roles.numbers.includes(index)).map((column) => ({
      name: column.name,
      value: asNumber(readValue(row.entries[column.index], column)) ?? 0,
    }))
  );
  const totals = Array.from(
    Map.groupBy(cells, ({ name }) => name),
    ([name, group]) => `${sumOf(group.map(({ value }) => value))} in ${quote(name)}`,
  );
  if (totals.length > 1) return totals.slice(0, COLUMNS_LISTED).join(", ");
  return `${sumOf(rows.map(({ amount }) => amount))} in all`;
}

function aboutStrays(fileTables: FileTable[]): Note[] {
  const having = fileTables.filter(({ strays }) => strays.rows > 0);
  if (having.length === 0) return [];
  const rows = having.reduce((sum, { strays }) => sum + strays.rows, 0);
  const amount = sumOf(having.map(({ strays }) => strays.amount));
  const text =
    `Set aside ${count(rows, "dated row")} with ${amount} in all, under another header ` +
    `in ${listSome(having.map(({ file }) => quote(file)))}. See set_aside`;
  return [{ text, isCheck: true }];
}

/** No condition on dates takes in a row that has none. */
function aboutUndatedRows(stored: StoredTable, fileTables: FileTable[]): Note[] {
  const undated = fileTables.flatMap((fileTable) => {
    const { roles, profile, rowNumbers } = fileTable;
    const date = storedPlace(stored, fileTable, roles.date);
    const amounts = [roles.amount, roles.credit?.index]
      .flatMap((index) => storedPlace(stored, fileTable, index) ?? []);
    const dated = profile.tallies[roles.date ?? -1]?.date.count;
    if (date === undefined || !dated || dated === rowNumbers.length) return [];
    return amounts.map((amount) => {
      const { rows, total } = stored.db.prepare(
        `SELECT count(c${amount}) AS rows, total(c${amount}) AS total FROM ${stored.storedAs} ` +
          `WHERE ${ownRows(fileTable)} AND c${date} ISNULL`,
      ).get()!;
      return { date, amount, rows: Number(rows), total: Number(Number(total).toFixed(4)) };
    });
  }).filter(({ rows }) => rows > 0);
  return Array.from(Map.groupBy(undated, ({ date }) => date), ([date, parts]) => {
    const { name } = stored.columns[date]!;
    const rows = parts.reduce((sum, { rows }) => sum + rows, 0);
    const totals = Array.from(
      Map.groupBy(parts, ({ amount }) => amount),
      ([amount, group]) =>
        `${sumOf(group.map(({ total }) => total))} in ${quote(stored.columns[amount]!.name)}`,
    );
    const text = `${quote(name)} is NULL in ${count(rows, "row")} with ${totals.join(" and ")}, ` +
      "which no condition on dates takes in";
    return { text, columns: [name], isCheck: true };
  });
}

function aboutAddedColumns({ name, signs, currencies }: NamedColumn): Note[] {
  const texts = [
    signs && `has its signs in ${quote(signs.marks)}, and ${quote(signs.signed)} applies them`,
    currencies &&
    `has amounts in ${listSome(currencies.written.map(printable))}, as ${
      quote(currencies.column)
    } says`,
  ];
  return texts.filter(Boolean).map((text) => ({ text: `${quote(name)} ${text}`, columns: [name] }));
}
