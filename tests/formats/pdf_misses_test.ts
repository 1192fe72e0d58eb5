/** What a PDF shows is found, though its own text says less or something else. */
import { doesNotMatch, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pdf } from "../../scripts/support/pdf.ts";
import { bodyOf, serverTest } from "../support/harness.ts";
import { stream } from "../support/pdf_judges.ts";
import { HAS_PROGRAMS, shell } from "../support/programs.ts";
import { onceRead, picture } from "../support/scans.ts";

const search = (server, query, path = "Downloads") =>
  onceRead(server, "search_in_files", { path, query });
const textOf = async (server, home, commands, entries = "") => {
  home.plant({ "a.pdf": pdf([{ stream: commands, entries }]) });
  return bodyOf(await server.ask("read_file", { path: "a.pdf" })).split("\n")[1];
};

const LINE = "Payment to the orthodontist in March 1250";

/** Draws the line with a font whose map gives each letter as `unicodeOf` its place in the line. */
function mismapped(unicodeOf) {
  const letters = [...new Set(LINE)];
  const hex = (code, digits) => `<${code.toString(16).padStart(digits, "0")}>`;
  const pairs = letters.map((letter, index) =>
    hex(letter.charCodeAt(0), 2) + hex(unicodeOf(index), 4)
  );
  const map = `1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${
    pairs.join(" ")
  } endbfchar`;
  const font = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /ToUnicode 4 0 R >>";
  return pdf([{
    stream: `BT /F 14 Tf 72 740 Td (Statement of account) Tj /G 14 Tf 0 -40 Td (${LINE}) Tj ET`,
    resources: `<< /Font << /F 3 0 R /G ${font} >> >>`,
  }], { objects: [stream(map)] });
}

/** Each letter is a box, under a name that says nothing, as in a font of bitmaps. */
function nameless(codes: number[]) {
  const names = Array.from({ length: 128 }, (_, code) => `/x${code}`);
  const font =
    "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0] /FirstChar 0 " +
    `/LastChar 127 /Widths [${names.map(() => 1).join(" ")}] /Encoding << /Differences [0 ${
      names.join("")
    }] >> ` +
    `/CharProcs << ${names.map((name) => `${name} 4 0 R`).join(" ")} >> >>`;
  return pdf([{
    stream: `BT /G 9 Tf 72 700 Td <${Buffer.from(codes).toString("hex")}> Tj ET`,
    resources: `<< /Font << /G ${font} >> >>`,
  }], { objects: [stream("1 0 0 0 1 1 d1 0 0 0.8 0.8 re f")] });
}

serverTest("text in a font with no map to letters is recognised", {
  "private.pdf": mismapped((index) => 0xe000 + index),
  "numbered.pdf": mismapped((index) => 0x21 + index),
  "other/shifted.pdf": nameless([...LINE].map((letter) => letter.charCodeAt(0) - 29)),
  "other/ascii.pdf": nameless([...LINE].map((letter) => letter.charCodeAt(0))),
  "other/code.pdf": nameless([..."{amount=rent}[due][paid]"].map((letter) => letter.charCodeAt(0))),
}, async (server) => {
  for (const path of ["private.pdf", "numbered.pdf"]) {
    match(await search(server, "orthodontist", path), /page 1 \(OCR\).*orthodontist in March 1250/);
    match(await search(server, "Statement", path), /^Found 1 match/);
  }
  doesNotMatch(
    await onceRead(server, "read_file", { path: "other/shifted.pdf", as_text: true }),
    /RUWK/,
  );
  match(await server.ask("read_file", { path: "other/ascii.pdf" }), /the +orthodontist +in/);
  match(await server.ask("read_file", { path: "other/code.pdf" }), /\{amount=rent\}/);
});

serverTest(
  "a scan is recognised when its only text is a stamp or a watermark",
  {},
  async (server, home) => {
    const jpeg = Buffer.from(await picture("Factura de la caldera")).toString("hex");
    const scan =
      `q 595 0 0 842 0 0 cm BI /W 625 /H 625 /CS /G /BPC 8 /F [/AHx /DCT] ID ${jpeg}> EI Q`;
    const lines = (count, step, text) =>
      Array.from(
        { length: count },
        (_, line) => `BT /F 6 Tf 20 ${10 + line * step} Td (${text(line)}) Tj ET`,
      ).join(" ");
    const notice = (line) =>
      Array.from({ length: 14 }, (_, word) => `clause${line}x${word}`).join(" ");
    const layers = {
      hidden: `3 Tr ${
        lines(1, 0, () => "Scanned with an app on a telephone, which adds this line to each page")
      }`,
      tiled: lines(40, 20, () => "COPY NOT VALID AS AN ORIGINAL"),
      signed: lines(8, 7, notice),
      recognised: `3 Tr ${lines(8, 100, notice)}`,
    };
    for (const [name, layer] of Object.entries(layers)) {
      home.plant({ [`${name}.pdf`]: pdf([{ stream: `${scan} ${layer}` }]) });
      const reply = await onceRead(server, "read_file", { path: `${name}.pdf`, as_text: true });
      equal(reply.includes("caldera"), name !== "recognised", name);
    }
  },
);

serverTest("a scanner's words keep their last letter", {}, async (server, home) => {
  const spaced = (words) =>
    words.map((word, at) =>
      `${1.8 + at / 10} Tc (${word.slice(0, -1)}) Tj 0 Tc (${word.at(-1)} ) Tj`
    ).join(" ");
  const line = (commands) => textOf(server, home, `BT /F 10 Tf 72 Tz 50 700 Td ${commands} ET`);
  equal(await line(spaced(["Calle", "de", "Singapur", "138588"])), "Calle de Singapur 138588");
  equal(await line("[(Plan) -300 (B) -300 (y) -300 (C)] TJ"), "Plan B y C");
});

serverTest("a kerned letter stays in its word", {}, async (server, home) => {
  const line = (at) =>
    `BT /F 10 Tf 50 ${700 - at * 10} Td (P) Tj 6.5 0 Td (r) Tj 3.2 0 Td (ice) Tj ET`;
  const column = Array.from({ length: 12 }, (_, at) => line(at)).join(" ");
  // A narrow column with something far beside it makes PDFium take the page's lines for upright.
  const far = "BT /F 10 Tf 500 590 Td (end) Tj ET";
  equal(await textOf(server, home, `${column} ${far}`), "Price");
  const ligature = column.replaceAll("3.2 0 Td (ice) Tj", "3.6 0 Td /F 8 Tf (fit) Tj");
  equal(await textOf(server, home, `${ligature} ${far}`), "Prfit");
});

serverTest(
  "text with a line through it is marked, and text by a rule is not",
  {},
  async (server, home) => {
    const rent = "BT /F 10 Tf 100 700 Td (Rent is 950975 a month) Tj ET";
    const read = (commands, entries?) => textOf(server, home, `${rent} ${commands}`, entries);
    equal(await read("134 703 m 150.5 703 l S"), "Rent is ~~950~~975 a month");
    equal(await read("100 702.7 31 0.6 re f"), "~~Rent is~~ 950975 a month");
    const mark =
      "/Subtype /StrikeOut /Rect [169 697 207 709] /QuadPoints [169 709 207 709 169 697 207 697]";
    equal(await read("", `/Annots [<< ${mark} >>]`), "Rent is 950975 ~~a month~~");
    equal(await read("100 698.5 m 207 698.5 l S 20 703 m 500 703 l S"), "Rent is 950975 a month");
  },
);

serverTest("a file that is pinned to a page is searched, however the PDF is packed", {
  "plain.pdf": pdf([{ stream: "", entries: "/Annots [4 0 R]" }], {
    objects: [
      "<< /Subtype /FileAttachment /Rect [0 0 9 9] /FS << /F (note.txt) /EF << /F 5 0 R >> >> >>",
      stream("the boiler"),
    ],
  }),
}, async (server, home) => {
  await shell(home, "qpdf --object-streams=generate plain.pdf packed.pdf");
  const reply = await search(server, "boiler");
  for (const name of ["plain", "packed"]) match(reply, new RegExp(`${name}\\.pdf/note\\.txt`));
}, { ignore: !HAS_PROGRAMS });

const linked = (address) =>
  pdf([{
    stream: "BT /F 10 Tf 100 700 Td (Please pay here today) Tj ET",
    entries:
      `/Annots [<< /Subtype /Link /Rect [132 710 173 697] /A << /S /URI /URI (${address}) >> >>]`,
  }]);

serverTest("two PDFs differ when a link leads elsewhere", {
  "a.pdf": linked("https://a.example/"),
  "b.pdf": linked("https://b.example/"),
}, async (server) => {
  const reply = await server.ask("read_file", { path: "a.pdf", compare_to: "b.pdf" });
  match(reply, /page 1, link "pay here": \[-https:..a.example.-\] \{\+https:..b.example.\+\}/);
});
