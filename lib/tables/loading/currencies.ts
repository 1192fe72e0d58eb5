/** Finds the currency of each amount, and adds the column `currency` where a table has several. */
import { HOURS } from "../../formats/table.ts";
import { currencyKey, currencyNamedIn } from "../../math/currency.ts";
import type { Column } from "../finding/columns.ts";
import { anyOf, folded, namesDuration, namesMoney, naming } from "../vocabulary.ts";
import { type FileTable, findStretches, storedPlace, type Stretch } from "./file_table.ts";
import type { StoredTable } from "./stored_table.ts";

/** Where the currency of some rows of one column is to be found, the surest first. */
export interface Source {
  stretch: Stretch;
  /** By row of the file's table. */
  cells?: string[];
  /** The stored place of a column of currencies. */
  column?: number;
  otherwise?: string;
}

const NAME = "currency";
const namesQuantity = naming(
  anyOf("qty quantity units unidades quantidade shares rate tasa taxa cambio"),
);
const namesForeign = naming(anyOf("original origen origem foreign local estrangeira extranjera"));

export function addCurrencyColumns(stored: StoredTable, fileTables: FileTable[]): void {
  const stretches = fileTables.flatMap(findStretches);
  const mains = fileTables.flatMap((fileTable) =>
    [fileTable.roles.amount, fileTable.roles.credit?.index].map((index) =>
      storedPlace(stored, fileTable, index)
    )
  );
  const places = [...stored.columns.keys()]
    .sort((a, b) => Number(mains.includes(b)) - Number(mains.includes(a)));
  const sourcesOf = Map.groupBy(
    stretches.flatMap((stretch) => findSources(stored, stretch)),
    ({ place }) => place,
  );
  let shared: number | undefined;
  for (const place of places) {
    const sources = sourcesOf.get(place) ?? [];
    const written = [...new Set(sources.flatMap((source) => currenciesIn(stored, source)))];
    if (new Set(written.map(currencyKey)).size < 2) continue;
    const column = stored.columns[place]!;
    const own = sources[0]!.column;
    const isOwnEnough = !mains.includes(place) && own !== undefined &&
      sources.every((source) => source.column === own && !source.cells);
    if (mains.includes(place) && !column.isHidden) shared ??= sharedColumn(stored, sources);
    const isShared = !isOwnEnough && !column.isHidden && shared !== undefined &&
      agrees(stored, place, shared, sources);
    const known = isShared ? shared : isOwnEnough ? own : undefined;
    const target = known ??
      stored.derive({ name: `${column.name}_${NAME}`, type: "text", isHidden: column.isHidden });
    if (!isOwnEnough) fill(stored, place, target, sources);
    column.unit = undefined;
    column.currencies = { column: stored.columns[target]!.name, written };
  }
}

/** For each column of money in some rows. */
export function findSources(stored: StoredTable, stretch: Stretch): (Source & { place: number })[] {
  const { fileTable } = stretch;
  return fileTable.columns.filter((column) => holdsMoney(column, fileTable)).map((column) => {
    const inHeading = currencyNamedIn(column.name);
    const units = [...fileTable.profile.tallies[column.index]?.units ?? []];
    const inCells = new Set(units.map(currencyKey)).size === 1 ? units[0] : undefined;
    const inName = currencyInName(fileTable.file);
    return {
      place: stored.placeOf(column.name),
      stretch,
      cells: fileTable.units[column.index],
      column: inHeading
        ? undefined
        : storedPlace(stored, fileTable, currencyColumnFor(column, fileTable)),
      otherwise: inHeading ?? inCells ??
        (units.length > 0 ? undefined : stretch.currency ?? inName),
    };
  });
}

/** The currency of a stored row. `named` is its cell in the source's column of currencies. */
export function currencyAt(
  { stretch, cells, otherwise }: Source,
  id: number,
  named: unknown,
): string | null {
  const inCell = cells?.[id - stretch.fileTable.firstId];
  // A bare `$` says less than a column does.
  const written = (inCell === "$" ? named ?? inCell : inCell ?? named) ?? otherwise;
  return written === undefined ? null : currencyKey(String(written));
}

/** A code may be in lower case there, unless it is also a word or a name. */
export function currencyInName(path: string): string | undefined {
  const code = /(?<!\p{L})(?!bob|ron|pen|cop|ves|cve|crc)[a-z]{3}(?!\p{L})/giu;
  return currencyNamedIn(path.split("/").at(-1)!.replace(code, (word) => word.toUpperCase()));
}

function holdsMoney(
  { index, name, type, isDuration }: Column,
  { roles, profile }: FileTable,
): boolean {
  if (type === "text" || type === "date" || isDuration) return false;
  const { units = new Set<string>() } = profile.tallies[index] ?? {};
  if (units.size > 0) return !units.has("%") && !units.has(HOURS);
  if (namesQuantity(name) || namesDuration(name)) return false;
  return type === "number" || index === roles.amount || namesMoney(name);
}

/** `Local currency` is that of `Local amount` alone. Of several others, the next one is taken. */
export function currencyColumnFor(
  { index, name }: Column,
  { roles, columns }: Pick<FileTable, "roles" | "columns">,
): number | undefined {
  const named = columns.filter((column) => roles.currencies.includes(column.index));
  const wordsOf = (heading: string): string[] => folded(heading).match(/[a-z]{3,}/g) ?? [];
  const kindred = named.find((column) =>
    wordsOf(column.name).some((word) => wordsOf(name).includes(word))
  );
  const fitting = named.filter((column) => namesForeign(column.name) === namesForeign(name));
  return (kindred ?? fitting.find((column) => column.index > index) ?? fitting.at(-1))?.index;
}

function currenciesIn(
  stored: StoredTable,
  { stretch, cells, column, otherwise }: Source,
): string[] {
  const inCells = [...new Set(cells)].filter(Boolean);
  if (column === undefined) return otherwise ? [...inCells, otherwise] : inCells;
  const named = stored.db
    .prepare(`SELECT DISTINCT c${column} AS name FROM ${stored.storedAs} WHERE id BETWEEN ? AND ?`)
    .all(stretch.firstId, stretch.lastId).map(({ name }) =>
      name === null ? otherwise : String(name)
    );
  const all = [...inCells, ...named].filter((name) => name !== undefined);
  return all.some((name) => name !== "$") ? all.filter((name) => name !== "$") : all;
}

/** The table's own column of that name if its amounts go by it, or else a new one. */
function sharedColumn(stored: StoredTable, sources: Source[]): number {
  const own = stored.placeOf(NAME);
  if (sources.some(({ column }) => column === own)) return own;
  const isHidden = sources.some(({ column = -1 }) => stored.columns[column]?.isHidden);
  return stored.derive({ name: NAME, type: "text", isHidden });
}

/** Whether no amount of a column is in another currency than its row has been given. */
function agrees(stored: StoredTable, place: number, target: number, sources: Source[]): boolean {
  stored.db.function("currency_key", (name) => name === null ? null : currencyKey(String(name)));
  return sources.every((source) => {
    const [currency, rows] = lookUp(stored, source);
    const isOther = `c${place} NOTNULL AND currency_key(c${target}) <> ${currency}`;
    return !stored.db.prepare(`SELECT 1 FROM ${stored.storedAs} WHERE ${rows} AND ${isOther}`)
      .get();
  });
}

function fill(stored: StoredTable, place: number, target: number, sources: Source[]): void {
  for (const source of sources) {
    const [currency, rows] = lookUp(stored, source);
    // An empty cell says nothing where each cell has its own currency.
    const isKnown = source.cells ? `c${place} NOTNULL` : "1";
    stored.db.exec(
      `UPDATE ${stored.storedAs} SET c${target} = ${currency} ` +
        `WHERE ${rows} AND ${isKnown} AND c${target} ISNULL`,
    );
  }
}

/** SQL for a row's currency, and for the rows that it holds for. It works until the next call. */
function lookUp({ db }: StoredTable, source: Source): [currency: string, rows: string] {
  const { column, stretch: { firstId, lastId } } = source;
  db.function("currency_at", (id, named) => currencyAt(source, Number(id), named));
  const named = column === undefined ? "NULL" : `c${column}`;
  return [`currency_at(id, ${named})`, `id BETWEEN ${firstId} AND ${lastId}`];
}
