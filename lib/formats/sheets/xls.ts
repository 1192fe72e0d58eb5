/** Excel 5 to 2003. Records are those of Microsoft's [MS-XLS]. */
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { asides, type Part } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedInOle } from "../support/embedded.ts";
import { openOle } from "../support/ole.ts";
import { marginText } from "./margins.ts";
import { loadCodePages, sheetsOf } from "./workbook.ts";

const TYPE = {
  end: 0x0a,
  header: 0x14,
  footer: 0x15,
  more: 0x3c,
  object: 0x5d,
  textBox: 0x1b6,
  begin: 0x809,
  chartText: 0x100d,
};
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
  yield* sheetsOf(await input.bytes(), (name, index) => {
    // Only once the parser has accepted the file: a locked one has nothing legible here.
    beside ??= besideCells(stream, isUnicode);
    return asides(beside[index + 1] ?? {}, name);
  });
}

/** The text outside the cells: of the workbook itself, then of each sheet. */
function besideCells(stream: Bytes, isUnicode: boolean): Beside[] {
  const sheets: Beside[] = [];
  const textAt = (data: Uint8Array, at: number): string => {
    if (!isUnicode) return decode(data.subarray(at), "windows-1252");
    return decode(data.subarray(at + 1), data[at]! & 1 ? "utf-16le" : "windows-1252");
  };
  let depth = 0;
  let isComment = false;
  let boxLeft = 0;
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.short(at + 2)) {
    const type = stream.short(at);
    if (type === TYPE.begin && depth === 0) {
      sheets.push({ "text boxes": [], "charts": [], "header": [], "footer": [] });
    }
    if (type === TYPE.begin) depth++;
    if (type === TYPE.end) depth--;
    const sheet = sheets.at(-1);
    if (!sheet || !Object.values(TYPE).includes(type)) continue;
    const data = stream.run(at + 4, stream.short(at + 2));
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
