/** Loads files into an SQLite database in memory. */
import { cannot, UserError } from "../../base/errors.ts";
import { formatSize, quote } from "../../base/words.ts";
import { locate } from "../../content/locate.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { tooLarge } from "../../parsing/problem.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { MAIN_TABLE, SET_ASIDE_TABLE, type TableInfo } from "../catalogue.ts";
import {
  type Column,
  type Conventions,
  freeName,
  readValue,
  settleColumns,
} from "../finding/columns.ts";
import { type Batch, findTable, type FoundTable } from "../finding/find_table.ts";
import type { ParsedRow } from "../finding/layout.ts";
import type { Grid } from "../grid.ts";
import { MAX_ROWS, MAX_STORED_BYTES } from "../limits.ts";
import { readGrids } from "../open.ts";
import { listAssumptions } from "../remarks.ts";
import { folded } from "../vocabulary.ts";
import { findCopies } from "./copies.ts";
import { type Database, newDatabase, sizeOf } from "./database.ts";
import type { FileTable } from "./file_table.ts";
import { finishTable } from "./finish.ts";
import { describeStored } from "./given.ts";
import { RowNumbers } from "./row_numbers.ts";
import { SetAside } from "./set_aside.ts";
import { type Inserter, StoredTable } from "./stored_table.ts";

export interface TableFile {
  location: Location;
  /** What the column of file names, and any message, calls it. */
  name: string;
}

export interface LoadRequest extends Conventions {
  files: TableFile[];
  /** Add a column with each row's file. */
  namesFiles: boolean;
  /** The sheet that is the main table. Without it, the first visible one that has rows. */
  sheet?: string;
  /** The main table's header, or 0 for none. */
  headerRow?: number;
  /** By file, the table that is its main one after all. */
  mainSheets?: Map<string, string | undefined>;
  /** The result is for other people, so hidden columns stay out of it unless they are named. */
  leavesHiddenOut?: boolean;
}

export interface Loaded {
  db: Database;
  /** The main table is first. */
  tables: TableInfo[];
}

interface Target {
  name: string;
  stored: StoredTable;
  fileTables: FileTable[];
}

/** The columns of each file's table, by its id. */
type Plan = Map<string, Column[]>;

/**
 * Rows are stored as they come, read as their first few hundred suggest. Where a whole column then
 * proves that wrong, the files are read once more.
 */
export async function load(request: LoadRequest, job: JobContext): Promise<Loaded> {
  const first = await new Loader(request, job).run();
  const mainSheets = first.correctMainSheets();
  const plan = mainSheets ? undefined : first.correctedPlan();
  if (!mainSheets && !plan) return await first.result();
  first.db.close();
  if (mainSheets) return await load({ ...request, mainSheets }, job);
  return await (await new Loader(request, job, plan).run()).result();
}

class Loader {
  readonly db = newDatabase();
  #targets = new Map<string, Target>();
  #setAside = new SetAside(this.db);
  #sizes = new Map<string, number | undefined>();
  #rows = 0;
  #batches = 0;
  #fileColumn: string;

  constructor(private request: LoadRequest, private job: JobContext, private plan?: Plan) {
    const taken = [...plan?.values() ?? []].flat().map(({ name }) => folded(name));
    this.#fileColumn = freeName("file", new Set(taken));
  }

  async run(): Promise<this> {
    this.db.exec("BEGIN");
    for (const file of this.request.files) {
      await this.#addFile(file).catch((error) => {
        this.db.close();
        throw error instanceof Interrupted ? error : cannot(`query ${quote(file.name)}`, error);
      });
    }
    return this;
  }

  /** A short month's longest table may be its list of rates. The header with the most rows is meant. */
  correctMainSheets(): LoadRequest["mainSheets"] {
    const { sheet, mainSheets } = this.request;
    if (sheet !== undefined || mainSheets) return undefined;
    const main = this.#targets.get(MAIN_TABLE)!.fileTables;
    const minor = [...this.#targets.values()].flatMap(({ fileTables }) => fileTables).filter((
      { grid },
    ) => grid.isMinor);
    const spellHeader = ({ profile }: FileTable): string => folded(profile.headings.join("\n"));
    const byHeader = Map.groupBy([...main, ...minor], spellHeader);
    const countRows = (tables: FileTable[]): number =>
      tables.reduce((sum, { rowNumbers }) => sum + rowNumbers.length, 0);
    const [meant = []] = main.map((table) => byHeader.get(spellHeader(table))!).sort((a, b) =>
      countRows(b) - countRows(a)
    );
    const settled = new Set(main.filter((table) => meant.includes(table)).map(({ file }) => file));
    const overlooked = meant.filter(({ file }) => !settled.has(file));
    return overlooked.length > 0
      ? new Map(overlooked.map(({ file, grid }) => [file, grid.sheet]))
      : undefined;
  }

  /** How the columns should have been read, if any was read otherwise. */
  correctedPlan(): Plan | undefined {
    const plan: Plan = new Map();
    let isWrong = false;
    for (const { fileTables } of this.#targets.values()) {
      const settled = settleColumns(fileTables.map(({ profile }) => profile), this.request);
      for (const [index, fileTable] of fileTables.entries()) {
        const used = fileTable.columns;
        fileTable.columns = settled[index]!;
        isWrong ||= effectOf(used, fileTable) !== effectOf(fileTable.columns, fileTable) ||
          fileTable.columns.some(({ name }) => folded(name) === fileTable.fileColumn);
        plan.set(fileTable.id, fileTable.columns);
      }
    }
    return isWrong ? plan : undefined;
  }

  async result(): Promise<Loaded> {
    await this.#markCopies();
    const main = this.#targets.get(MAIN_TABLE)!;
    const taken = new Set<string>();
    const claim = (name: string): string => {
      const free = freeName(name.replace(/^sqlite_/i, "_$&"), taken);
      taken.add(folded(free));
      return free;
    };
    const others = [...this.#targets.values()].filter((target) => target !== main);
    const tables = [main, ...others].map(({ name, stored, fileTables }): TableInfo => ({
      // First, since it changes the rows and the columns.
      notes: finishTable(stored, fileTables, this.#setAside),
      names: [claim(name)],
      storedAs: stored.storedAs,
      sheets: [...new Set(fileTables.flatMap(({ grid }) => grid.sheet ?? []))],
      columns: stored.columns,
      rows: stored.rows,
      headerRow: fileTables[0]!.headerRow,
      omissions: this.#setAside.omissionsOf(stored),
      assumptions: listAssumptions(fileTables),
    }));
    this.#setAside.end();
    this.db.exec("COMMIT");
    const { names, sheets } = tables[0]!;
    if (sheets.length === 1 && !taken.has(folded(sheets[0]!))) names.push(claim(sheets[0]!));
    tables.push(describeStored(this.#setAside.stored, claim(SET_ASIDE_TABLE)));
    return { db: this.db, tables };
  }

  async #markCopies(): Promise<void> {
    const fileTables = [...this.#targets.values()].flatMap((target) => target.fileTables);
    const byFile = Map.groupBy(fileTables, ({ file }) => file);
    const candidates = this.request.files.map((file) => {
      const [{ rowNumbers, profile }] = byFile.get(file.name) as [FileTable];
      const largest = profile.tallies.map((tally) => tally.largest);
      return { ...file, likeness: [this.#sizes.get(file.name), rowNumbers.length, largest].join() };
    });
    const copies = await findCopies(candidates, this.job);
    for (const fileTable of fileTables) fileTable.copyOf = copies.get(fileTable.file);
  }

  #addFile(file: TableFile): Promise<void> {
    const { headerRow, decimal, dateOrder, mainSheets } = this.request;
    const sheet = this.request.sheet ?? mainSheets?.get(file.name);
    return locate(file.location, this.job, async (at) => {
      const sheets: string[] = [];
      let hasMain = false;
      for await (const grid of readGrids(at)) {
        if (grid.sheet !== undefined) sheets.push(grid.sheet);
        const isWanted = sheet === undefined
          ? !grid.isHidden && !grid.isMinor
          : folded(grid.sheet ?? "").trim() === folded(sheet).trim();
        const isMain: boolean = isWanted && !hasMain;
        const table = await findTable(grid, {
          decimal,
          dateOrder,
          headerRow: isMain ? headerRow : undefined,
        });
        if (!table) continue;
        hasMain ||= isMain;
        await this.#addTable(this.#target(isMain ? undefined : grid.sheet), file, grid, table);
      }
      if (!hasMain) throw noTable(sheets, sheet);
      this.#sizes.set(file.name, at.input.size);
    });
  }

  #target(sheet?: string): Target {
    const key = sheet === undefined ? MAIN_TABLE : `sheet ${folded(sheet)}`;
    if (!this.#targets.has(key)) {
      const stored = new StoredTable(this.db);
      this.#targets.set(key, {
        name: sheet ?? MAIN_TABLE,
        stored,
        fileTables: [],
      });
    }
    return this.#targets.get(key)!;
  }

  async #addTable(target: Target, file: TableFile, grid: Grid, table: FoundTable): Promise<void> {
    const { profile, header, roles } = table;
    const id = JSON.stringify([file.name, grid.sheet]);
    // Without the grid's rows, which would otherwise stay in memory.
    const about = { ...grid, batches: [], findHiddenColumns: undefined };
    const isHidden = this.request.leavesHiddenOut ? grid.findHiddenColumns?.() : undefined;
    const fileTable: FileTable = {
      id,
      file: file.name,
      grid: about,
      profile,
      headerRow: header?.number,
      roles,
      columns: [],
      isHidden,
      firstId: target.stored.rows + 1,
      rowNumbers: new RowNumbers(),
      units: [],
      titles: table.titles,
      unsure: [],
      strays: table.strays,
    };
    target.fileTables.push(fileTable);
    let inserter: Inserter | undefined;
    for await (const batch of table.batches) {
      inserter ??= this.#begin(fileTable, target);
      this.#addBatch(batch, fileTable, target, inserter);
      this.#rows += batch.rows.length + batch.setAside.length;
      if (this.#rows > MAX_ROWS) throw tooLarge(`${MAX_ROWS / 1e6} million rows in all`);
      if (++this.#batches % 16 === 0 && sizeOf(this.db) > MAX_STORED_BYTES) {
        throw tooLarge(`${formatSize(MAX_STORED_BYTES)} of cells in all`);
      }
      await this.job.checkpoint(() => `Loading ${file.name}: ${this.#rows} rows`);
    }
    inserter?.end();
    fileTable.unsure = [...table.unsure];
  }

  #begin(fileTable: FileTable, target: Target): Inserter {
    // With no plan, it goes by the rows so far, and by the first file.
    const profiles = [fileTable.profile, target.fileTables[0]!.profile];
    fileTable.columns = this.plan?.get(fileTable.id) ?? settleColumns(profiles, this.request)[0]!;
    const columns = fileTable.columns.map(({ name, type }) => ({ name, type }));
    if (this.request.namesFiles) {
      fileTable.fileColumn = this.#fileColumn;
      columns.push({ name: fileTable.fileColumn, type: "text" });
    }
    return target.stored.inserter(columns);
  }

  #addBatch(
    { rows, setAside }: Batch,
    fileTable: FileTable,
    { stored }: Target,
    inserter: Inserter,
  ): void {
    const { columns, rowNumbers, units, isHidden } = fileTable;
    for (const { row, reason } of setAside) {
      this.#setAside.add(stored, fileTable, { reason }, row.number, shownText(row, fileTable));
    }
    for (const { number, entries } of rows) {
      for (const column of columns) {
        const { index, name, type } = column;
        const entry = entries[index];
        const value = readValue(entry, column);
        inserter.add(value ?? null);
        if (typeof value === "number" && entry!.unit !== undefined) {
          (units[index] ??= [])[rowNumbers.length] = entry!.unit;
        }
        if (value !== undefined || isHidden?.(index)) continue;
        const reason = type === "date" ? "not a date" : "not a number";
        this.#setAside.add(stored, fileTable, { reason, column: name }, number, entry!.text);
      }
      if (fileTable.fileColumn) inserter.add(fileTable.file);
      rowNumbers.add(number);
    }
  }
}

function shownText({ entries }: ParsedRow, { isHidden }: FileTable): string {
  return entries.filter(({ kind }, index) => kind !== "blank" && !isHidden?.(index))
    .map((entry) => entry.text).join(" | ");
}

/** Equal for two ways of reading a table that give the same values. */
function effectOf(columns: Column[], { profile }: FileTable): string {
  return JSON.stringify(
    columns.map(({ index, name, type, takesOther, isDuration, hasMinutes, isDebitUnmarked }) => {
      const inDoubt = profile.tallies[index]?.[type === "date" ? "date" : "number"].inDoubt;
      return [index, name, type, inDoubt && takesOther, isDuration, hasMinutes, isDebitUnmarked];
    }),
  );
}

function noTable(sheets: string[], wanted?: string): UserError {
  const list = `Its sheets are: ${sheets.map(quote).join(", ")}`;
  if (wanted === undefined) {
    return new UserError(
      sheets.length > 1 ? `no visible sheet has rows. ${list}` : "it has no table with rows",
    );
  }
  if (sheets.length === 0) return new UserError("it has no sheets", "leave out the sheet");
  return new UserError(`it has no sheet ${quote(wanted)} with rows. ${list}`);
}
