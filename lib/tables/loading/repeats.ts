/** Takes out of a table the rows that several of its files share, and says what it did. */
import { count, listSome, quote } from "../../base/words.ts";
import type { Value } from "../finding/columns.ts";
import { asNumber, netAmount } from "../finding/roles.ts";
import type { Note } from "../note.ts";
import { sumOf } from "../sql/functions.ts";
import { folded } from "../vocabulary.ts";
import { currencyAt, findSources } from "./currencies.ts";
import type { Statement } from "./database.ts";
import { type FileTable, findStretches, ownRows, storedPlace, type Stretch } from "./file_table.ts";
import { type Overlap, OverlapFinder, type Transaction } from "./overlaps.ts";
import type { SetAside } from "./set_aside.ts";
import type { StoredTable } from "./stored_table.ts";

interface StoredRow extends Transaction {
  fileTable: FileTable;
  storedId: number;
}

/** The first day and the last. */
type Period = [string, string];

export function removeRepeats(
  stored: StoredTable,
  fileTables: FileTable[],
  setAside: SetAside,
): Note[] {
  if (fileTables.length < 2) return [];
  const remove = (fileTable: FileTable, ids: number[]): void => {
    const places = shownPlaces(stored, fileTable);
    const condition = "id IN (SELECT value FROM json_each(?))";
    const list = JSON.stringify(ids);
    for (const values of readRows(stored, condition, list)) {
      const text = places.map((place) => values[place + 1]).filter((value) => value !== null);
      const row = fileTable.rowNumbers.at(Number(values[0]) - fileTable.firstId);
      setAside.add(stored, fileTable, { reason: "also in another file" }, row, text.join(" | "));
    }
    stored.db.prepare(`DELETE FROM ${stored.storedAs} WHERE ${condition}`).run(list);
    stored.rows -= ids.length;
  };

  const copies = fileTables.filter(({ copyOf }) => copyOf !== undefined);
  for (const copy of copies) {
    remove(copy, Array.from({ length: copy.rowNumbers.length }, (_, at) => copy.firstId + at));
  }
  const overlaps = findOverlaps(stored, fileTables.filter(({ copyOf }) => copyOf === undefined));
  const { proved = [], unproved = [] } = Object.groupBy(
    overlaps,
    ({ isProved }) => isProved ? "proved" : "unproved",
  );
  for (const [fileTable, group] of Map.groupBy(proved, ({ repeat }) => repeat.fileTable)) {
    remove(fileTable, group.map(({ repeat }) => repeat.storedId));
  }
  const texts = [
    copies.length > 0 && describeCopies(copies),
    proved.length > 0 && describeProved(proved),
    unproved.length > 0 && describeUnproved(unproved),
  ];
  return texts.filter((text) => text !== false).map((text) => ({ text, isCheck: true }));
}

/** Only the days that two files both cover are looked at. */
function findOverlaps(stored: StoredTable, fileTables: FileTable[]): Overlap<StoredRow>[] {
  const periods = new Map<FileTable, Period>();
  for (const fileTable of fileTables) {
    const period = periodOf(stored, fileTable);
    if (period) periods.set(fileTable, period);
  }
  const finder = new OverlapFinder<StoredRow>();
  return [...periods].flatMap(([fileTable, [first, last]], at) => {
    const others = [...periods].filter(([other, [from, to]]) =>
      other !== fileTable && from <= last && to >= first
    );
    if (others.length === 0) return [];
    const starts = others.map(([, [from]]) => from).sort();
    const ends = others.map(([, [, to]]) => to).sort();
    const shared: Period = [starts[0]!, ends.at(-1)!];
    return finder.add(
      findStretches(fileTable).flatMap((stretch) => readTransactions(stored, stretch, shared)),
      at === periods.size - 1,
    );
  });
}

function periodOf(stored: StoredTable, fileTable: FileTable): Period | undefined {
  const { roles } = fileTable;
  const place = storedPlace(stored, fileTable, roles.date);
  if (place === undefined || roles.amount === undefined) return undefined;
  const { first, last } = stored.db.prepare(
    `SELECT min(c${place}) AS first, max(c${place}) AS last FROM ${stored.storedAs} WHERE ${
      ownRows(fileTable)
    }`,
  ).get()!;
  return first === null ? undefined : [String(first).slice(0, 10), String(last).slice(0, 10)];
}

function readTransactions(stored: StoredTable, stretch: Stretch, [from, to]: Period): StoredRow[] {
  const { fileTable, firstId, lastId } = stretch;
  const { roles } = fileTable;
  const places = new Map(fileTable.columns.map(({ index, name }) => [index, stored.placeOf(name)]));
  const cell = (values: Value[], index = -1): Value | undefined =>
    values[(places.get(index) ?? -2) + 1];
  const text = (values: Value[], index?: number): string | undefined =>
    cell(values, index)?.toString();
  const source = findSources(stored, stretch).find(({ place }) =>
    place === places.get(roles.amount!)
  );
  const layout = folded(fileTable.profile.headings.join());
  const transactions: StoredRow[] = [];
  let date = "";
  let hasIds: boolean | undefined;
  for (const values of readRows(stored, "id BETWEEN ? AND ?", firstId, lastId)) {
    // A date may be written once a day.
    date = text(values, roles.date) ?? date;
    const id = text(values, roles.id);
    // Numbers that start from one only count the file's own rows.
    hasIds ??= !/^0*1$/.test(id ?? "");
    const amount = netAmount(roles, values, cell);
    if (amount === undefined || date < from || date.slice(0, 10) > to) continue;
    const storedId = values[0] as number;
    const currency = source && currencyAt(source, storedId, values[(source.column ?? -2) + 1]);
    transactions.push({
      fileTable,
      storedId,
      date,
      amount,
      currency: currency && currency !== "$" ? currency : undefined,
      account: text(values, roles.account) ?? stretch.account,
      balance: asNumber(cell(values, roles.balance)),
      id: hasIds && /[1-9]/.test(id ?? "") ? id : undefined,
      description: folded(text(values, roles.description) ?? ""),
      layout,
    });
  }
  return transactions;
}

/** Gives each row as its id and then its values. */
function readRows({ db, storedAs }: StoredTable, condition: string, ...values: Value[]): Value[][] {
  const statement = db.prepare(`SELECT * FROM ${storedAs} WHERE ${condition}`) as Statement;
  statement.setReturnArrays(true);
  return statement.all(...values) as unknown as Value[][];
}

function shownPlaces(stored: StoredTable, { columns, isHidden }: FileTable): number[] {
  return columns.filter(({ index }) => !isHidden?.(index)).map(({ name }) => stored.placeOf(name));
}

function describeCopies(copies: FileTable[]): string {
  const pairs = copies.map(({ file, copyOf }) =>
    `${quote(copyOf!)} and ${quote(file)} are identical`
  );
  const rows = copies.reduce((sum, { rowNumbers }) => sum + rowNumbers.length, 0);
  return `${listSome(pairs)}. Only the first is counted, and ${
    count(rows, "row is", "rows are")
  } in set_aside`;
}

function describeProved(overlaps: Overlap<StoredRow>[]): string {
  return `${describeRows(overlaps)} also in ${
    filesOf(overlaps, "original")
  }, with the same date, ` +
    "amount and running balance or id. Each counts once, in the latter, and the repeat is in set_aside";
}

function describeUnproved(overlaps: Overlap<StoredRow>[]): string {
  const rows = overlaps.map(({ repeat: { fileTable, storedId, date, amount } }) =>
    `${quote(fileTable.file)} row ${
      fileTable.rowNumbers.at(storedId - fileTable.firstId)
    } (${date}, ${amount})`
  );
  return `${describeRows(overlaps)} perhaps counted twice: ${filesOf(overlaps, "original")} has ` +
    `the same date and amount, but no running balance or id proves it, so both count. See ${
      listSome(rows)
    }`;
}

function describeRows(overlaps: Overlap<StoredRow>[]): string {
  const total = sumOf(overlaps.map(({ repeat }) => repeat.amount));
  const { length } = overlaps;
  return `${count(length, "row")} of ${filesOf(overlaps, "repeat")}, with ${total} in all, ${
    length === 1 ? "is" : "are"
  }`;
}

function filesOf(overlaps: Overlap<StoredRow>[], side: "repeat" | "original"): string {
  return listSome([...new Set(overlaps.map((overlap) => overlap[side].fileTable.file))].map(quote));
}
