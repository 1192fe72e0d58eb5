/** The grids of a file, whatever its format. */
import { UserError } from "../base/errors.ts";
import { count, formatSize } from "../base/words.ts";
import { enter, type Located, visibleMembers } from "../content/locate.ts";
import { textOf } from "../content/text.ts";
import type { Input } from "../formats/input.ts";
import type { Part } from "../formats/parts.ts";
import type { Cell, Table } from "../formats/table.ts";
import { corrupt, tooLarge } from "../formats/problem.ts";
import { formatOf, isRuined } from "../formats/registry.ts";
import { isBinary } from "../text/binary.ts";
import { decode } from "../text/decode.ts";
import { csvGrid } from "./csv.ts";
import { withoutNoise } from "./noise.ts";
import type { Grid, GridCell, GridRow } from "./grid.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { mergeFiller } from "./merges.ts";

const WORKBOOKS = ["xlsx", "xls", "ods", "excel4", "locked"];
const BATCH_ROWS = 200;

export async function* gridsOf(at: Located): AsyncGenerator<Grid> {
  const { input, examiner } = at;
  if (at.folder !== "") throw new UserError("it is a folder. Add a pattern, such as /*.csv");
  const format = await formatOf(input);
  if (format?.kind === "archive") {
    for await (const member of visibleMembers(at, format)) {
      if (member.role === "whole") return yield* gridsOf(await enter(at, member));
      break;
    }
    throw new UserError("it is an archive. Add the name of a file inside it, or /*.csv");
  }
  if (format && WORKBOOKS.includes(format.name)) {
    return yield* sheetGrids(examiner.partsOf(input, format));
  }
  if (input.size === 0) throw new UserError("it is empty");
  if (!format && isRuined(input.name, input.head)) throw corrupt();
  if (format?.kind === "document" || isBinary(input.head)) {
    throw new UserError("it is not a table. Give a CSV, TSV, XLSX, XLS or ODS file");
  }
  yield* textGrids(input);
}

/** A file that is text, whatever its name says. */
async function* textGrids(input: Input): AsyncGenerator<Grid> {
  const head = decode(input.head).trimStart();
  if (
    !/^<[?!a-z][^]*<(\w+:)?(html|table|body|head|meta|style|tr|workbook)\b|^<(html|table)\b/i.test(
      head,
    )
  ) {
    if ((input.size ?? 0) > MAX_TEXT_BYTES) {
      throw tooLarge(`${formatSize(MAX_TEXT_BYTES)} for a table`);
    }
    return yield await csvGrid(textOf(input));
  }
  if (/<(\w+:)?Workbook\b/.test(head) && !/<html/i.test(head)) {
    const { sheetsOf } = await import("../formats/sheets/workbook.ts");
    return yield* sheetGrids(sheetsOf(await input.bytes()));
  }
  const { sourceText } = await import("../formats/html.ts");
  const { htmlGrid } = await import("./html.ts");
  yield htmlGrid(await sourceText(input));
}

async function* sheetGrids(parts: AsyncIterable<Part> | Iterable<Part>): AsyncGenerator<Grid> {
  for await (const part of parts) {
    if (part.kind !== "table") continue;
    const remarks: string[] = [];
    if (part.merges?.length) {
      remarks.push("Merged cells are filled down, but an amount counts once");
    }
    yield { sheet: part.name, isHidden: part.isHidden, remarks, batches: batchesOf(part, remarks) };
  }
}

/** Once it has given them all, it adds to `remarks`. */
function* batchesOf({ rows, merges = [] }: Table, remarks: string[]): Generator<GridRow[]> {
  const fill = mergeFiller(merges);
  let batch: GridRow[] = [];
  let hidden = 0;
  for (const { index, cells, isHidden } of rows) {
    if (isHidden) hidden++;
    batch.push(fill({ number: index + 1, cells: Array.from(cells, gridCellOf) }));
    if (batch.length < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  if (hidden > 0) remarks.push(`${count(hidden, "hidden row is", "hidden rows are")} included`);
  yield batch;
}

function gridCellOf(cell: Cell | undefined): GridCell {
  if (cell?.type !== "number") return cell?.value;
  // A format may give a code its leading zeros.
  if (cell.shown && /^0\d[\d-]*$/.test(cell.shown)) return cell.shown;
  return /^\d{16,}$/.test(cell.value) ? cell.value : withoutNoise(Number(cell.value));
}
