import * as fc from "fast-check";
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import {
  compound,
  doc,
  docx,
  epub,
  openDocument,
  paragraph,
  ppt,
  pptx,
  workbook,
  zip,
} from "../support/documents.ts";
import { bodyOf, Home, refusal, scoped, serverTest } from "../support/harness.ts";

const PHRASE = "revisión de la caldera";
const SHEETS = { Resumen: [["total"]], Gastos: [[], ["", PHRASE]] };
const SCAN = { stream: "595 0 0 842 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 00FF> EI" };
const page = (text, notes = "") =>
  `<draw:page><text:p>${text}</text:p><presentation:notes><text:p>${notes}</text:p></presentation:notes></draw:page>`;

/** Each format with the phrase in it, and the place where search should find it. */
const FORMATS = {
  "a.pdf": [pdf(["uno", PHRASE]), "page 2"],
  "a.docx": [docx(paragraph("revisión de", " la cal", "dera")), "1"],
  "a.doc": [doc("uno", PHRASE), "headers and footers"],
  "a.odt": [openDocument("text", `<text:p>${PHRASE}</text:p>`), "1"],
  "a.rtf": [String.raw`{\rtf1\ansi revisi\'f3n de la {\b caldera}\par}`, "1"],
  "a.epub": [epub(PHRASE), "1"],
  "a.xlsx": [workbook("xlsx", SHEETS), "Gastos!B2"],
  "a.xls": [workbook("xls", SHEETS), "Gastos!B2"],
  "a.ods": [workbook("ods", SHEETS), "Gastos!B2"],
  "a.pptx": [pptx("uno", PHRASE, "nota"), "slide 2"],
  "a.ppt": [ppt("uno", PHRASE), "slide 2"],
  "a.odp": [openDocument("presentation", page("uno") + page("dos", PHRASE)), "slide 2"],
  "a.eml": [
    "From: a@example.org\r\nMIME-Version: 1.0\r\nSubject: =?iso-8859-1?q?revisi=F3n_de_la_caldera?=\r\n\r\nHola",
    "2",
  ],
  "a.zip": [zip({ [`${PHRASE}.txt`]: "x" }), "1"],
};
const DOCUMENTS = Object.fromEntries(
  Object.entries(FORMATS).map(([name, [bytes]]) => [name, bytes]),
);
const search = (server, query) =>
  server.ask("search_in_files", { path: "Downloads", query, context: 0 });
const read = async (server, path, more = {}) =>
  bodyOf(await server.ask("read_file", { path, ...more }));

async function checkEveryFormat(server) {
  const found = await search(server, "revision de la caldera");
  for (const [name, [, place]] of Object.entries(FORMATS)) {
    ok((await read(server, name)).includes(PHRASE), name);
    ok(found.includes(`\n${name}:${place}:`), `${name} in ${found}`);
  }
}

serverTest("every format is read, and searched with its place", DOCUMENTS, checkEveryFormat);

Deno.test("every format works under the scoped line", async () => {
  using home = new Home({ ...DOCUMENTS, "scan.pdf": pdf([SCAN]) });
  await using server = await Connection.open(scoped(home.root));
  await checkEveryFormat(server);
  equal((await server.call("read_file", { path: "scan.pdf" })).images.length, 1);
});

serverTest("a wrong or missing extension does not stop a document", {}, async (server, home) => {
  for (const [name, bytes] of Object.entries(DOCUMENTS)) {
    home.plant({ "bare": bytes, "wrong.txt": bytes, "wrong.xls": bytes });
    for (const path of home.files()) {
      ok((await read(server, path)).includes(PHRASE), `${name} as ${path}`);
    }
  }
});

serverTest("a PDF has page markers, ranges, form values and rejoined words", {
  "a.pdf": pdf(["one", "the mainte-\nnance of the\nboiler", "three"]),
  "form.pdf": pdf([{ stream: "", entries: "/Annots [4 0 R]" }], {
    objects: ["<< /Type /Annot /Subtype /Widget /FT /Tx /T (City) /V (Porto) /Rect [9 9 99 29] >>"],
    catalog: "/AcroForm << /Fields [4 0 R] >>",
  }),
}, async (server) => {
  match(
    await server.ask("read_file", { path: "a.pdf", pages: 3 }),
    /Type: PDF, 3 pages\n\n--- Page 3 ---\nthree\n$/,
  );
  match(
    await read(server, "a.pdf", { pages: "1-2" }),
    /one\n\n--- Page 2 ---\nthe maintenance of the\nboiler\n$/,
  );
  match(
    await search(server, "maintenance of the boiler"),
    /a.pdf:page 2:the maintenance of the boiler/,
  );
  match(await search(server, "porto"), /form.pdf:page 1:\[Form\] City: Porto/);
  match(await refusal(server, "read_file", { path: "a.pdf", pages: "9" }), /only 3 pages/);
  match(await refusal(server, "read_file", { path: "a.pdf", pages: "last" }), /not a range/);
});

serverTest(
  "a scanned page comes as an image, and with --no-ocr search says that it could not look",
  {
    "scan.pdf": pdf(Array(5).fill(SCAN)),
    "mixed.pdf": pdf(["text", SCAN, ""]),
  },
  async (server) => {
    const { text, images } = await server.call("read_file", { path: "scan.pdf" });
    equal(images.length, 3);
    match(text, /2 more images did not fit.*pages: "4"/);
    match(await server.ask("read_file", { path: "mixed.pdf" }), /Shown as images: page 2\n/);
    equal(
      (await server.call("read_file", { path: "mixed.pdf", pages: "1", as_image: true })).images
        .length,
      1,
    );
    match(
      await search(server, "absent"),
      /some pages are scanned.*: mixed.pdf\n- scanned.*: scan.pdf/,
    );
  },
  { options: ["--no-ocr"] },
);

serverTest("Word keeps its structure and its margins", {
  "a.docx": docx(
    '<w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:t>Title</w:t></w:r><w:r><w:footnoteReference w:id="2"/></w:r></w:p>' +
      `<w:tbl>${
        `<w:tr><w:tc>${paragraph("a")}</w:tc><w:tc>${paragraph("b")}</w:tc></w:tr>`.repeat(2)
      }</w:tbl>`,
  ),
}, async (server) => {
  deepEqual((await read(server, "a.docx")).trim().split("\n\n"), [
    "# Title[^1]\n| a | b |\n| a | b |",
    "--- Footnotes ---\n[^1]: A footnote",
    "--- Header ---\nA header",
    "--- Footer ---\nA footer",
    "--- Comments ---\nEditor: A comment",
  ]);
});

serverTest("slides come in the order shown, with their notes", {
  "a.pptx": pptx("first", "second", "say this"),
}, async (server) => {
  equal(
    await read(server, "a.pptx"),
    "--- Slide 1 ---\nfirst\n\n--- Slide 2 ---\nsecond\nNotes: say this\n",
  );
});

serverTest("cells keep their digits, dates and cached values", {
  "a.xlsx": workbook("xlsx", {
    Other: [["x"]],
    Año: [[123456789012345, 0.123456789012], [{ t: "n", v: 45360, z: "m/d/yy" }, {
      t: "n",
      v: 7,
      f: "3+4",
    }, { t: "n", v: 0.21, z: "0%" }]],
  }),
}, async (server) => {
  equal(
    await read(server, "a.xlsx", { sheet: "ano" }),
    "--- Sheet: Año ---\nA1: 123456789012345 | B1: 0.123456789012\nA2: 2024-03-09 | B2: 7 [=3+4] | C2: 0.21 (21%)\n",
  );
  match(
    await refusal(server, "read_file", { path: "a.xlsx", sheet: "none" }),
    /sheets are: "Other", "Año"/,
  );
});

serverTest("mail names its attachments, and HTML is source unless text is asked for", {
  "a.eml":
    'From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Ol&aacute;</p>\n--b\nContent-Type: application/pdf; name="fatura.pdf"\n\nx\n--b--\n',
  "a.html": Buffer.from(
    "<html><style>p{}</style><h1>Año</h1><table><tr><td>a<td>b</table>",
    "latin1",
  ),
}, async (server) => {
  equal(await read(server, "a.eml"), "From: a@example.org\nAttachments: fatura.pdf\n\nOlá\n");
  match(await search(server, "x"), /^a.eml\/fatura.pdf:1:x$/m);
  match(await read(server, "a.html"), /<h1>Año/);
  match(await read(server, "a.html", { as_text: true }), /^Año\n+a b\s*$/);
});

const BROKEN = {
  "locked.pdf": [
    pdf(["x"], {
      objects: [
        `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"1".repeat(64)}> /U <${"2".repeat(64)}> >>`,
      ],
      trailer: "/Encrypt 4 0 R /ID [<00> <00>]",
    }),
    /password-protected/,
  ],
  "locked.docx": [compound({ EncryptedPackage: new Uint8Array(99) }), /password-protected/],
  "locked.odt": [openDocument("text", "", "<manifest:encryption-data/>"), /password-protected/],
  "cut.pdf": [DOCUMENTS["a.pdf"].subarray(0, 200), /truncated/],
  "cut.docx": [DOCUMENTS["a.docx"].subarray(0, 500), /truncated/],
  "cut.rtf": [String.raw`{\rtf1 {\b half`, /truncated/],
  "empty.pdf": ["", /truncated/],
  "junk.pdf": ["%PDF-1.4\njunk\n%%EOF", /corrupt/],
  "junk.xlsx": [new Uint8Array(500), /corrupt/],
};

serverTest(
  "a locked, truncated or corrupt document says which, and is named by search",
  Object.fromEntries(Object.entries(BROKEN).map(([name, [bytes]]) => [name, bytes])),
  async (server) => {
    const skipped = (await search(server, "x")).split("\n");
    for (const [path, [, cause]] of Object.entries(BROKEN)) {
      match(await refusal(server, "read_file", { path }), cause, path);
      match(skipped.find((line) => line.includes(path)), cause, path);
    }
  },
);

serverTest("damage anywhere in a document gives a reply, never a bug", {}, async (server, home) => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(DOCUMENTS)), damage, async (path, flips) => {
      const bytes = Buffer.from(DOCUMENTS[path]);
      for (const [at, value] of flips) bytes[at % bytes.length] = value;
      home.plant({ [path]: bytes });
      const { text, isError } = await server.call("read_file", { path });
      if (isError) match(text, /it is (damaged|too large|too complex|password)/);
    }),
    { seed: 6, numRuns: 300 },
  );
  home.plant(DOCUMENTS);
  await checkEveryFormat(server);
});

serverTest("documents that blow up are refused, and the next call works", {
  "a.pdf": DOCUMENTS["a.pdf"],
}, async (server, home) => {
  const swollen = docx(" ".repeat(160_000_000));
  const lying = Buffer.from(swollen);
  lying.writeUInt32LE(1000, lying.lastIndexOf("word/document.xml") - 22);
  const twice = deflateSync(deflateSync(Buffer.alloc(600_000_000, 32), { level: 1 })).toString(
    "latin1",
  );
  const cell =
    '<table:table-cell table:number-columns-repeated="9999" office:value-type="float" office:value="1"/>';
  home.plant({
    "swollen.docx": swollen,
    "lying.docx": lying,
    "swollen.pdf": pdf([{ stream: twice, filter: "/Filter [/FlateDecode /FlateDecode]" }]),
    "swollen.ods": openDocument(
      "spreadsheet",
      `<table:table><table:table-row table:number-rows-repeated="99999">${cell}</table:table-row></table:table>`,
    ),
  });
  for (const path of ["swollen.docx", "swollen.pdf", "swollen.ods"]) {
    match(await refusal(server, "read_file", { path }), /too large: over the limit/, path);
  }
  match(await refusal(server, "read_file", { path: "lying.docx" }), /corrupt/);
  ok((await read(server, "a.pdf")).includes(PHRASE));
});

serverTest(
  "a 2,000-page PDF and a 500,000-cell sheet are within the limits",
  {},
  async (server, home) => {
    const rows = Array.from(
      { length: 50_000 },
      (_, row) => Array.from({ length: 10 }, (_, column) => row * 10 + column),
    );
    home.plant({
      "a.pdf": pdf(Array.from({ length: 2000 }, (_, n) => `n ${498_000 + n}`)),
      "a.xlsx": workbook("xlsx", { S: rows }),
    });
    const found = await search(server, "499999");
    match(found, /a.pdf:page 2000:n 499999\na.xlsx:S!J50000:499999/);
    doesNotMatch(found, /Not searched/);
  },
);

serverTest(
  "a workbook with formulas says that their values are the saved ones",
  {},
  async (server, home) => {
    for (const type of ["xlsx", "ods"]) {
      home.plant({
        [`sum.${type}`]: workbook(type, { A: [[1, { t: "n", v: 2, f: "A1*2" }]] }),
        [`plain.${type}`]: workbook(type, { A: [[1, 2]] }),
      });
      match(await server.ask("read_file", { path: `sum.${type}` }), /^Type: .*values last saved$/m);
      doesNotMatch(await server.ask("read_file", { path: `plain.${type}` }), /formulas/);
    }
  },
);
