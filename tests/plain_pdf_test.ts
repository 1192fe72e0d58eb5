/** The plain reader must say what PDFium says, or decline. */
import { equal, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { textOf } from "../lib/formats/pdf/glyph_text.ts";
import { pageText } from "../lib/formats/pdf/page_text.ts";
import { PdfFile } from "../lib/formats/pdf/pdfium/file.ts";
import { PlainPdf } from "../lib/formats/pdf/plain/plain_pdf.ts";
import { standardFonts } from "../lib/formats/pdf/plain/standard_fonts.ts";
import { memorySource } from "../lib/fs/source.ts";
import { pdf } from "../scripts/support/pdf.ts";
import { repeats } from "./support/harness.ts";

async function readBothWays(bytes) {
  const source = memorySource("a.pdf", bytes);
  using file = await PdfFile.open(source);
  const glyphs = PlainPdf.open(source, standardFonts(() => file.library))?.glyphsOf(1);
  const full = file.withPage(1, pageText).text;
  return { plain: glyphs && textOf(glyphs), full };
}

const page = (commands, more = {}) => ({ stream: `BT /F 12 Tf 72 700 Td ${commands} ET`, ...more });
const stream = (text, entries = "") =>
  `<< /Length ${text.length} ${entries} >>\nstream\n${text}\nendstream`;

Deno.test("random plain pages read as they do in PDFium", async () => {
  const word = fc.constantFrom("Total", "ca\\361a", "121,00", "a\\(b\\)", "pre-", "IVA", "de la");
  const gap = fc.constantFrom(-15, 20, -300, -2500);
  const step = fc.constantFrom("0 -14 Td", "14 TL T*", "0 -30 TD", "-10 -14 Td");
  const line = fc.tuple(step, fc.array(fc.tuple(word, gap), { minLength: 1, maxLength: 5 }));
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 1, maxLength: 6 }),
    async (lines) => {
      const commands = lines.map(([step, words]) => {
        return `${step} [${words.map(([text, gap]) => `(${text}) ${gap}`).join(" ")}] TJ`;
      });
      const { plain, full } = await readBothWays(pdf([page(commands.join("\n"))]));
      equal(plain, full);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: repeats(100) });
});

Deno.test("two-byte fonts, forms and compressed pages are plain", async () => {
  const cmap = "1 begincodespacerange <0000> <ffff> endcodespacerange " +
    "1 beginbfrange <0001> <0003> <0061> endbfrange 2 beginbfchar <0004> <00f1> <0005> <fb01> endbfchar";
  const objects = [
    "<< /Type /Font /Subtype /Type0 /BaseFont /X /Encoding /Identity-H /ToUnicode 5 0 R " +
    "/DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /X /W [1 [500 600] 3 5 550] " +
    "/FontDescriptor << /Ascent 900 /Descent -200 /Flags 4 >> >>] >>",
    stream(cmap),
    stream(
      "BT /G 10 Tf [<000100040001> -400 <00050002>] TJ ET",
      "/Subtype /Form /BBox [0 0 500 500] /Matrix [1 0 0 1 72 600] /Resources << /Font << /G 4 0 R >> >>",
    ),
  ];
  const commands = "BT /F 12 Tf 72 700 Td (Above) Tj ET q /X Do Q";
  const compressed = {
    stream: deflateSync(commands).toString("latin1"),
    filter: "/Filter /FlateDecode",
  };
  const resources = "/Resources << /Font << /F 3 0 R >> /XObject << /X 6 0 R >> >>";
  const { plain } = await readBothWays(pdf([{ ...compressed, entries: resources }], { objects }));
  equal(plain, "Above\naña fib");
});

Deno.test("what is in doubt is left to PDFium", async () => {
  const note = "/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (a note) >>]";
  const doubtful = {
    "a comment": page("(Hello) Tj", { entries: note }),
    "a turned page": page("(Hello) Tj", { entries: "/Rotate 90" }),
    "turned text": page("0 1 -1 0 99 99 Tm (Hello) Tj"),
    "fake bold": page("(Hello) Tj 0.3 0 Td (Hello) Tj"),
    "a word drawn late": page("90 0 Td (world) Tj -90 0 Td (Hello) Tj"),
    "an accent by itself": page("[(Hello) 450 (\\264)] TJ"),
    "other text for these glyphs": page("/Span << /ActualText (Hello) >> BDC (x) Tj EMC"),
    "another filter": {
      stream: Buffer.from(page("(Hello) Tj").stream).toString("hex"),
      filter: "/Filter /ASCIIHexDecode",
    },
  };
  for (const [name, spec] of Object.entries(doubtful)) {
    const { plain, full } = await readBothWays(pdf([spec]));
    equal(plain, undefined, name);
    ok(full.includes("Hell"), name);
  }
  const shifted = Buffer.from(
    Buffer.from(pdf(["Hello"])).toString("latin1").replace("\n", "\n%\n"),
    "latin1",
  );
  equal((await readBothWays(shifted)).plain, undefined, "wrong offsets");
});
