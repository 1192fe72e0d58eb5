/** Excel 5 to 2003. Records are those of Microsoft's [MS-XLS]. */
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { asides, type Part } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedInOle } from "../support/embedded.ts";
import { openOle } from "../support/ole.ts";
import { marginText } from "./margins.ts";
import { type StrikeFinder, withStrikes } from "./struck.ts";
import { loadCodePages, readSheets } from "./workbook.ts";

const TYPE = {
  end: 0x0a,
  header: 0x14,
  footer: 0x15,
  font: 0x31,
  more: 0x3c,
  object: 0x5d,
  numbers: 0xbd,
  style: 0xe0,
  textBox: 0x1b6,
  begin: 0x809,
  chartText: 0x100d,
};
/** Formula, RString, LabelSst, Number, Label, BoolErr and RK. */
const CELL_TYPES = [0x06, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e];
const STRUCK_FONT = 0x08;
const EXCEL_97 = 0x600;
const COMMENT_OBJECT = 0x19;

type Beside = Record<"text boxes" | "charts" | "header" | "footer", string[]>;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const ole = await input.once(openOle);
  yield* embeddedInOle(ole, /^MBD[^/]+\//);
  const stream = new Bytes(ole.stream(/^Workbook$/i) ?? ole.stream(/^Book$/i)!);
  const isUnicode = stream.short(4) >= EXCEL_97;
  if (!isUnicode) await loadCodePages();
  let beside: Beside[] | undefined;
  const parts = readSheets(await input.bytes(), (name, index) => {
    // Only once the parser has accepted the file: a locked one has nothing legible here.
    beside ??= besideCells(stream, isUnicode);
    return asides(beside[index + 1] ?? {}, name);
  });
  let struck: Set<string>[] | undefined;
  let sheet = 0;
  for (const part of parts) {
    const cells = part.kind === "table" && (struck ??= findStruckCells(stream))[++sheet];
    if (!cells || cells.size === 0) yield part;
    else {
      const find: StrikeFinder = (row, column) =>
        cells.has(`${row} ${column}`) ? { isStruck: true } : undefined;
      yield { ...part, rows: withStrikes(part.rows, find) };
    }
  }
}

/** Each record, with the number of its sheet. The workbook's own are of sheet 0. */
function* recordsIn(
  stream: Bytes,
): Generator<{ type: number; at: number; length: number; sheet: number }> {
  let depth = 0;
  let sheet = -1;
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.short(at + 2)) {
    const type = stream.short(at);
    if (type === TYPE.begin && depth++ === 0) sheet++;
    if (type === TYPE.end) depth--;
    if (sheet >= 0) yield { type, at: at + 4, length: stream.short(at + 2), sheet };
  }
}

/** By sheet, the row and the column of each cell whose font is crossed out. The parser gives no fonts. */
function findStruckCells(stream: Bytes): Set<string>[] {
  const fonts: boolean[] = [];
  const styles: boolean[] = [];
  const sheets: Set<string>[] = [];
  for (const { type, at, length, sheet } of recordsIn(stream)) {
    if (type === TYPE.begin && sheet > 0 && !styles.includes(true)) break;
    if (length < 6 || at + length > stream.length) continue;
    // No font has the number 4.
    if (type === TYPE.font && fonts.length === 4) fonts.push(false);
    if (type === TYPE.font) fonts.push((stream.short(at + 2) & STRUCK_FONT) !== 0);
    if (type === TYPE.style) styles.push(fonts[stream.short(at)] ?? false);
    const cells = type === TYPE.numbers ? (length - 6) / 6 : Number(CELL_TYPES.includes(type));
    for (let place = 0; place < Math.floor(cells); place++) {
      if (!styles[stream.short(at + 4 + 6 * place)]) continue;
      (sheets[sheet] ??= new Set()).add(`${stream.short(at)} ${stream.short(at + 2) + place}`);
    }
  }
  return sheets;
}

/** The text outside the cells: of the workbook itself, then of each sheet. */
function besideCells(stream: Bytes, isUnicode: boolean): Beside[] {
  const sheets: Beside[] = [];
  const textAt = (data: Uint8Array, at: number): string => {
    if (!isUnicode) return decode(data.subarray(at), "windows-1252");
    return decode(data.subarray(at + 1), data[at]! & 1 ? "utf-16le" : "windows-1252");
  };
  let isComment = false;
  let boxLeft = 0;
  for (const { type, at, length, sheet: number } of recordsIn(stream)) {
    const sheet = sheets[number] ??= { "text boxes": [], "charts": [], "header": [], "footer": [] };
    if (!Object.values(TYPE).includes(type)) continue;
    const data = stream.run(at, length);
    if (type === TYPE.header) sheet.header.push(marginText(textAt(data, isUnicode ? 2 : 1)));
    if (type === TYPE.footer) sheet.footer.push(marginText(textAt(data, isUnicode ? 2 : 1)));
    if (type === TYPE.chartText) sheet.charts.push(textAt(data, 3));
    if (type === TYPE.object) isComment = data[4] === COMMENT_OBJECT;
    if (type === TYPE.textBox && !isComment) {
      boxLeft = (data[10] ?? 0) + (data[11] ?? 0) * 256;
      sheet["text boxes"].push("");
    }
    if (type === TYPE.more && boxLeft > 0) {
      const text = textAt(data, 0);
      sheet["text boxes"].push((sheet["text boxes"].pop() ?? "") + text);
      boxLeft -= text.length;
    }
  }
  return sheets;
}
