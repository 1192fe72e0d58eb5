/** A page has one layout, however it was made. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { MemoryCache } from "../../lib/cache/memory_cache.ts";
import { DocumentReader } from "../../lib/content/document_reader.ts";
import { Scan } from "../../lib/content/scan.ts";
import { Input } from "../../lib/formats/input.ts";
import { detectFormat } from "../../lib/formats/registry.ts";
import { encodePicture } from "../../lib/image/pixels.ts";
import { printPage } from "../../lib/layout/reading_order.ts";
import { PdfFile } from "../../lib/pdfium/file.ts";
import { readLayouts } from "../../lib/recognition/page_layouts.ts";
import { pdf } from "../../scripts/support/pdf.ts";

const TABLE = "BT /F 12 Tf 110 700 Td (Alquiler de enero) Tj 200 0 Td (950,00) Tj " +
  "-200 -30 Td (Agua y electricidad) Tj 200 0 Td (120,50) Tj ET " +
  "100 660 300 60 re S 100 689.5 300 1 re f 300 660 m 300 720 l S";
const TEXT = "| Alquiler de enero | 950,00 |\n| Agua y electricidad | 120,50 |";
/** From the top left of an A4 page. */
const RULES = [
  [100, 122, 400, 122],
  [100, 152, 400, 152],
  [100, 182, 400, 182],
  [100, 122, 100, 182],
  [300, 122, 300, 182],
  [400, 122, 400, 182],
];

async function open(name, bytes) {
  const reader = new DocumentReader(new MemoryCache(1e7), { async checkpoint() {} }, true);
  const input = await Input.from(name, bytes);
  const format = await detectFormat(input);
  return {
    layout: async () => (await Array.fromAsync(readLayouts(reader, input, format)))[0].layout,
    recognise: async () =>
      new Scan(reader, await reader.cache.hash(input), format).recognise(input, () => true),
  };
}

function requireTable(layout, slack) {
  const isNear = (found, wanted) =>
    found.every((value, at) => Math.abs(value - wanted[at]) <= slack);
  equal(printPage(layout, () => layout.rules), TEXT);
  ok(isNear([layout.width, layout.height], [595, 842]));
  const { left, right, top, bottom } = layout.words.find(({ text }) => text === "950,00").box;
  ok(isNear([left, right], [310, 346.7]), `${left} to ${right}`);
  ok(top < 134 && top > 126 && bottom > 142 && bottom < 147, `${top} to ${bottom}`);
  const rules = layout.rules.map(({ from, to }) => [from.x, from.y, to.x, to.y]);
  deepEqual(
    RULES.filter((rule) => !rules.some((found) => isNear(found, rule))),
    [],
    JSON.stringify(rules),
  );
  equal(rules.length, RULES.length);
}

Deno.test("a typed page is laid out as it is shown, whatever its origin, turn or nesting", async () => {
  const form =
    `<< /Subtype /Form /BBox [0 0 595 842] /Matrix [2 0 0 2 0 0] /Length ${TABLE.length} >>\nstream\n${TABLE}\nendstream`;
  const pages = [
    { stream: TABLE },
    { stream: `1 0 0 1 50 70 cm ${TABLE}`, entries: "/MediaBox [50 70 645 912]" },
    { stream: `0 1 -1 0 842 0 cm ${TABLE}`, entries: "/MediaBox [0 0 842 595] /Rotate 90" },
    {
      stream: "0.5 0 0 0.5 0 0 cm /X Do",
      resources: "<< /Font << /F 3 0 R >> /XObject << /X 4 0 R >> >>",
    },
  ];
  for (const page of pages) {
    const layout = await (await open("a.pdf", pdf([page], { objects: [form] }))).layout();
    requireTable(layout, 0.5);
    ok(layout.words.every(({ turns }) => turns === 0));
  }
});

Deno.test("a scan has the same layout once it is recognised, and any way up", async () => {
  for (const degrees of [0, 90]) {
    using file = await PdfFile.open(pdf([{ stream: TABLE, entries: `/Rotate ${degrees}` }]));
    const scan = await open("a.png", await encodePicture(file.draw(1, 2000), "image/png"));
    equal(await scan.layout(), undefined);
    await scan.recognise();
    requireTable(await scan.layout(), 2.5);
  }
});
