/** The grids of a file, whatever its format. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, listSome } from "../base/words.ts";
import { enter, type Located, visibleMembers } from "../content/locate.ts";
import { decodeText } from "../content/text.ts";
import type { Part } from "../formats/parts.ts";
import { detectFormat, type Format, formatNamed, isRuined } from "../formats/registry.ts";
import { type Cell, HOURS, type Row, type Table } from "../formats/table.ts";
import { corrupt, tooLarge } from "../parsing/problem.ts";
import { isBinary } from "../text/binary.ts";
import { decode } from "../text/decode.ts";
import { withoutNoise } from "./cells/noise.ts";
import { readHours } from "./cells/numbers.ts";
import { csvGrid } from "./csv.ts";
import { nameExport } from "./exports.ts";
import { readLabel } from "./finding/labels.ts";
import { type Grid, type GridCell, type GridRow } from "./grid.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { mergeFiller } from "./merges.ts";
import type { Note } from "./note.ts";
import { quoteExample } from "./remarks.ts";
import { IS_FOLDER, TRY_RECORDS } from "./wording.ts";

const WHAT_TO_GIVE = "Give a CSV file, a workbook, or a document, a PDF or a web page with a table";
const BATCH_ROWS = 200;
const PAGE =
  /^<[?!a-z][^]*<(\w+:)?(html|table|body|head|meta|style|tr|workbook)\b|^<(html|table)\b/i;
/** Text that has a structure of its own, and would pass for a table of one column. */
const NOT_TABLES: [name: string, start: RegExp][] = [
  ["XML", /^<\?xml|^<!|^<([\w:.-]+)(\s[^<>]*)?>\s*</],
  ["JSON", /^(\[\s*)?\{\s*"[^"\n]*"\s*:/],
];

export async function* readGrids(at: Located): AsyncGenerator<Grid> {
  const { input } = at;
  if (at.folder !== "") throw new UserError(IS_FOLDER);
  const format = await detectFormat(input);
  if (format?.kind === "archive") {
    for await (const member of visibleMembers(at, format)) {
      if (member.role === "whole") return yield* readGrids(await enter(at, member));
      break;
    }
    throw new UserError(
      `it is an archive. Add the name of a file inside it or /*.csv, or ${TRY_RECORDS}`,
    );
  }
  if (format?.hasTables && format.kind === "document") return yield* formatGrids(at, format);
  if (format?.hasPages || format?.kind === "picture") {
    const { readPageTables } = await import("../recognition/page_tables.ts");
    return yield* sheetGrids(await readPageTables(at, format));
  }
  if (input.size === 0) throw new UserError("it is empty");
  if (!format && isRuined(input.name, input.head)) throw corrupt();
  if (format?.kind === "document" || isBinary(input.head)) {
    throw new UserError(`it is not a table. ${WHAT_TO_GIVE}`);
  }
  yield* textGrids(at);
}

function formatGrids({ reader, input }: Located, format: Format): AsyncGenerator<Grid> {
  return sheetGrids(reader.partsOf(input, format, { withTables: true, withoutChildren: true }));
}

/** A file that is text, whatever its name says. */
async function* textGrids(at: Located): AsyncGenerator<Grid> {
  const { input } = at;
  const head = decode(input.head).trimStart();
  const isPage = PAGE.test(head);
  const exported = nameExport(head);
  if (exported) {
    throw new UserError(`it is a statement in ${exported}, not a table, so ${TRY_RECORDS}`);
  }
  const other = NOT_TABLES.find(([, start]) => start.test(head))?.[0];
  if (other && !(isPage && other === "XML")) {
    throw new UserError(`it is ${other}, not a table. ${WHAT_TO_GIVE}`);
  }
  if (!isPage) {
    if ((input.size ?? 0) > MAX_TEXT_BYTES) {
      throw tooLarge(`${formatSize(MAX_TEXT_BYTES)} for a table`);
    }
    return yield await csvGrid(decodeText(input));
  }
  if (/<(\w+:)?Workbook\b/.test(head) && !/<html/i.test(head)) {
    const { readSheets } = await import("../formats/sheets/workbook.ts");
    return yield* sheetGrids(readSheets(await input.bytes()));
  }
  yield* formatGrids(at, formatNamed("html")!);
}

async function* sheetGrids(parts: AsyncIterable<Part> | Iterable<Part>): AsyncGenerator<Grid> {
  for await (const part of parts) {
    if (part.kind !== "table") continue;
    const remarks = remarkOn(part);
    const { name, isHidden, isMinor, findHiddenColumns } = part;
    const sheet = name || undefined;
    yield {
      sheet,
      isHidden,
      isMinor,
      findHiddenColumns,
      remarks,
      batches: readBatches(part, remarks),
    };
  }
}

function remarkOn({ merges = [], isRecognised, hasPivot, strays = [] }: Table): Note[] {
  const missed = strays.filter(({ text }) =>
    (readLabel(text.replace(/\S*\d.*/, "").trim()) ?? "mention") === "mention"
  );
  const lines = count(
    missed.length,
    "line with an amount in its columns is",
    "lines with an amount in its columns are",
  );
  const examples = listSome(missed.map(({ page, text }) => `page ${page} ${quoteExample(text)}`));
  return [
    merges.length > 0 && { text: "Merged cells are filled down, but an amount counts once" },
    isRecognised &&
    { text: "It was recognised in a picture, so digits may be misread", isCheck: true },
    hasPivot &&
    { text: "Its pivot table is as Excel last refreshed it, and may lag its data", isCheck: true },
    missed.length > 0 && { text: `${lines} not in the table: ${examples}`, isCheck: true },
  ].filter((note) => typeof note === "object");
}

/** Once it has given them all, it adds to `remarks`. */
function* readBatches({ rows, merges = [] }: Table, remarks: Note[]): Generator<GridRow[]> {
  const fill = mergeFiller(merges);
  let batch: GridRow[] = [];
  let hidden = 0;
  const struck: string[] = [];
  for (const { index, cells, isHidden } of rows) {
    if (isHidden) hidden++;
    if (cells.some((cell) => cell?.isStruck)) struck.push(describeStruck(index, cells));
    batch.push(fill({ number: index + 1, cells: Array.from(cells, toGridCell) }));
    if (batch.length < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  if (hidden > 0) {
    remarks.push({ text: `${count(hidden, "hidden row is", "hidden rows are")} included` });
  }
  if (struck.length > 0) {
    const rows = count(struck.length, "row has", "rows have");
    remarks.push({
      text: `${rows} crossed-out cells, which are included as if they were not: ${
        listSome(struck)
      }`,
      isCheck: true,
    });
  }
  yield batch;
}

function describeStruck(index: number, cells: Row["cells"]): string {
  const values = cells.flatMap((cell) => cell?.isStruck ? [cell.value] : []);
  return `row ${index + 1} ${quoteExample(values.join(" | "))}`;
}

function toGridCell(cell: Cell | undefined): GridCell {
  if (cell?.isDuration) {
    const text = cell.value.replace(/(:\d\d):00$/, "$1");
    const value = readHours(text);
    return value === undefined ? text : { value, unit: HOURS, text };
  }
  if (cell?.type !== "number") return cell?.value;
  // A format may give a code its leading zeros.
  if (cell.shown && /^0\d[\d-]*$/.test(cell.shown)) return cell.shown;
  if (/^\d{16,}$/.test(cell.value)) return cell.value;
  const value = withoutNoise(Number(cell.value));
  const { unit } = cell;
  if (!unit) return value;
  const digits = value.toFixed(2);
  const text = `${Number(digits) === value ? digits : value} ${unit}`;
  return { value, unit, text: cell.shown ?? (unit === "%" ? String(value) : text) };
}
