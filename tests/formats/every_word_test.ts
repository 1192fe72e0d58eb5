/** Text that is easy to lose, and queries that are easy to misread. */
import { read, write } from "@e965/xlsx";
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { unzip } from "../../scripts/support/zip.ts";
import { renamed } from "../support/containers.ts";
import {
  compound,
  docx,
  openDocument,
  paragraph,
  pptx,
  workbook,
  zip,
} from "../support/documents.ts";
import { bodyOf, refusal, serverTest } from "../support/harness.ts";

const search = (server, query, more = {}) =>
  server.ask("search_in_files", { path: "Downloads", query, context: 0, ...more });
const total = async (...args) => Number(/^Found (\d+)/.exec(await search(...args))[1]);
const amended = (bytes, change) => {
  const parts = unzip(bytes);
  return zip({ ...parts, ...change((name) => parts[name].toString()) });
};
const link = (type, target) =>
  `<Relationships><Relationship Id="x" Type="/${type}" Target="${target}"/></Relationships>`;
const drawn = (text) => `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`;

function word95(text) {
  const main = Buffer.concat([Buffer.alloc(768), Buffer.from(`${text}\r`, "latin1")]);
  const fields = { 0: 0x65a5dc, 0x18: 768, 0x1c: main.length, 0x34: text.length + 1 };
  for (const [offset, value] of Object.entries(fields)) main.writeUInt32LE(value, Number(offset));
  return compound({ WordDocument: main });
}

function pages(text) {
  const field = (number, ...bytes) => [number << 3 | 2, bytes.length, ...bytes];
  const object = (type, message) => {
    const header = [8, 1, ...field(2, 8, type & 127 | 128, type >> 7, 24, message.length)];
    return [header.length, ...header, ...message];
  };
  const plain = [...object(10_000, []), ...object(2001, [8, 0, ...field(3, ...Buffer.from(text))])];
  const block = [plain.length, plain.length - 1 << 2, ...plain];
  return zip({ "Index/Document.iwa": Uint8Array.of(0, block.length, 0, 0, ...block) });
}

const hiddenSheet = read(workbook("xlsx", { A: [["x"]], B: [["señal"]] }));
hiddenSheet.Workbook.Sheets[1].Hidden = 1;

/** Each has the word `señal`, at this place. */
const HIDING_PLACES = {
  "chunk.docx": [
    amended(docx("<w:altChunk/>"), () => ({
      "word/_rels/document.xml.rels": link("aFChunk", "c.html"),
      "word/c.html": "<p>se&ntilde;al</p>",
    })),
    "1",
  ],
  "list.docx": [
    docx(
      '<w:p><w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="no"/><w:listEntry w:val="señal"/></w:ddList></w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r></w:p>',
    ),
    "1",
  ],
  "box.xlsx": [
    amended(workbook("xlsx", { S: [["x"]] }), () => ({
      "xl/worksheets/_rels/sheet1.xml.rels": link("drawing", "../drawings/d.xml"),
      "xl/drawings/d.xml": drawn("señal"),
    })),
    "text boxes of S",
  ],
  "footer.xlsx": [
    amended(workbook("xlsx", { S: [["x"]] }), (text) => ({
      "xl/worksheets/sheet1.xml": text("xl/worksheets/sheet1.xml").replace(
        "</worksheet>",
        "<headerFooter><oddFooter>&amp;C&amp;12señal &amp;P</oddFooter></headerFooter>$&",
      ),
    })),
    "footer of S",
  ],
  "hidden.xlsx": [write(hiddenSheet, { bookType: "xlsx", type: "buffer" }), "B \\(hidden\\)!A1"],
  "master.pptx": [
    amended(pptx("a", "b", "c"), () => ({
      "ppt/slideMasters/m.xml": `<p:sp><p:ph type="title"/>${drawn("Click to edit")}</p:sp><p:sp>${
        drawn("señal")
      }</p:sp>`,
    })),
    "master slides",
  ],
  "star.rtf": [String.raw`{\rtf1\ansi {\b\*\cs7 se\'f1al}\par}`, "1"],
  "shape.rtf": [
    String.raw`{\rtf1\ansi {\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt se\'f1al\par}}}\par}`,
    "1",
  ],
  "95.doc": [word95("señal"), "1"],
  "95.xls": [renamed(workbook("biff5", { S: [["seXal"]] }), "seXal", "se\xf1al"), "S!A1"],
  "4.xls": [renamed(workbook("biff4", { S: [["seXal"]] }), "seXal", "se\xf1al"), "Sheet1!A1"],
  "a.pages": [pages("señal"), "1"],
  "a.vsdx": [
    zip({ "visio/document.xml": "", "visio/pages/page1.xml": "<Text><cp/>señal</Text>" }),
    "page 1",
  ],
  "reply.eml": ["From: a@example.org\nReply-To: señal <b@example.org>\n\nx", "2"],
  "id.eml": ["From: a@example.org\nMessage-ID: <señal@example.org>\n\nx", "other headers"],
  "entity.html": ["<html>\n<p>\n<b>se</b>&ntilde;al", "3"],
  "declared.html": [Buffer.from('<meta charset="macintosh">se\x96al', "latin1"), "1"],
  "with-nul.csv": ["fecha;concepto\n\0;señal\n", "2"],
  "stray.log": [Buffer.concat([Buffer.from([0xff, 0x20, 0xfe, 10]), Buffer.from("señal")]), "2"],
};

serverTest(
  "a word is found wherever a file keeps it",
  Object.fromEntries(Object.entries(HIDING_PLACES).map(([name, [bytes]]) => [name, bytes])),
  async (server) => {
    const found = await search(server, "señal");
    for (const [path, [, place]] of Object.entries(HIDING_PLACES)) {
      match(found, new RegExp(`^${path}:${place}:.*señal`, "m"));
      match(await server.ask("read_file", { path, as_text: true }), /señal/);
    }
    equal(await total(server, "Click to edit"), 0);
    match(await search(server, "<b>se"), /entity.html:3:<b>/);
  },
);

serverTest("a power stays a power, also after struck text", {
  "a.docx": docx(
    `<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r></w:p>${
      paragraph("m²")
    }`,
  ),
  "a.rtf": String.raw`{\rtf1\ansi {\strike 10}{\super 6}\par}`,
  "a.odt": amended(
    openDocument("text", '<text:p>10<text:span text:style-name="T">6</text:span></text:p>'),
    (text) => ({
      "content.xml": text("content.xml").replace(
        "<office:body>",
        '<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"><style:style style:name="T" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style></office:automatic-styles>$&',
      ),
    }),
  ),
  "a.html": "10<sup>6</sup>",
}, async (server, home) => {
  for (const path of home.files()) {
    match(await server.ask("read_file", { path, as_text: true }), /10(~~)?⁶/, path);
  }
  deepEqual([await total(server, "106"), await total(server, "m2")], [0, 1]);
});

serverTest("an assumed encoding is named, and another can be given", {
  "ru.txt": Uint8Array.of(0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2),
  "jp.txt": Buffer.from(`a${"\x93\xfa\x96\x7b".repeat(40_000)}\n\x8c\xea`, "latin1"),
}, async (server) => {
  match(await server.ask("read_file", { path: "ru.txt" }), /Windows-1252 was assumed.*encoding: /);
  equal(bodyOf(await server.ask("read_file", { path: "ru.txt", encoding: "cp1251" })), "Привет");
  equal(
    bodyOf(
      await server.ask("read_file", { path: "jp.txt", encoding: "Shift_JIS", offset: 79_999 }),
    ),
    "日本\n語",
  );
  match(await search(server, "привет"), /^Found 0 [^]*read as Windows-1252.*encoding: .*ru.txt/);
  match(await search(server, "привет", { encoding: "windows-1251" }), /ru.txt:1:Привет/);
  doesNotMatch(await search(server, "año"), /Not searched/);
  match(
    await refusal(server, "read_file", { path: "ru.txt", encoding: "klingon" }),
    /not a known encoding/,
  );
});

const SPELLINGS = [["Gartenstraße", "Gartenstrasse"], ["İstanbul", "istanbul"], [
  "Tenant’s",
  "tenant's",
], ["cœur", "coeur"]];

serverTest("names and contents fold alike", {}, async (server, home) => {
  for (const [index, pair] of SPELLINGS.entries()) {
    home.plant(
      Object.fromEntries(pair.map((word, form) => [`${index}/${form} ${word} guide.txt`, word])),
    );
    for (const word of pair) {
      equal(await total(server, word), 2, word);
      equal(await total(server, `^${word}$`, { regex: true }), 2, word);
      for (const name of [word, `*${word}*.txt`]) {
        match(await server.ask("find_files", { path: "Downloads", name }), /^Found 2 files/, name);
      }
    }
  }
});

serverTest("a name, a glob or a regex does what was meant, or says why not", {
  "sub/a.txt": "l'École 12",
  "b.md": "Écoles",
  "!first.csv": "École",
  ...Deno.build.os !== "windows" && { "what is it?.md": "" },
}, async (server, home) => {
  const names = [
    "sub/a.txt",
    "sub/*.txt",
    "!fir*",
    "!first",
    ...home.files().length > 3 ? ["is it?"] : [],
  ];
  for (const name of names) {
    match(await server.ask("find_files", { path: "Downloads", name }), /^Found 1 file,/, name);
  }
  const globs = {
    "*.txt,*.md": 2,
    "*.txt *.md": 2,
    "txt": 1,
    ".md": 1,
    "*.{txt,csv}": 2,
    "!*.md": 2,
  };
  for (const [glob, expected] of Object.entries(globs)) {
    equal(await total(server, "cole", { glob }), expected, glob);
  }
  match(await search(server, "cole", { glob: "*.pdf" }), /No file fits the glob "\*.pdf"/);
  const regexes = {
    "\\bÉcole\\b": 2,
    "\\bcole": 0,
    "^\\w+$": 2,
    "[[:digit:]]{2}": 1,
    "^[^[:space:]]+s\\z": 1,
  };
  for (const [query, expected] of Object.entries(regexes)) {
    equal(await total(server, query, { regex: true }), expected, query);
  }
  match(
    await refusal(server, "search_in_files", {
      path: "Downloads",
      query: "[:digit:]",
      regex: true,
    }),
    /write it as \[\[:digit:\]\]/,
  );
});

serverTest("a video gives its capture date, and an Ogg its duration", {}, async (server, home) => {
  const box = (type, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    const head = Buffer.from(`0000${type}`);
    head.writeUInt32BE(body.length + 8);
    return Buffer.concat([head, body]);
  };
  const header = Buffer.alloc(100);
  header.writeUInt32BE((Date.parse("2021-05-06T12:00") - Date.UTC(1904, 0)) / 1000, 4);
  header.writeUInt32BE(1000, 12);
  const oggPage = (flags, sequence, samples, packet) => {
    const head = Buffer.alloc(28);
    head.write("OggS");
    head.set([flags], 5);
    head.writeUInt32LE(samples, 6);
    head.writeUInt32LE(sequence, 18);
    head.set([1, packet.length], 26);
    return Buffer.concat([head, Buffer.from(packet, "latin1")]);
  };
  home.plant({
    "a.mp4": Buffer.concat([box("ftyp", "isom\0\0\0\0isom"), box("moov", box("mvhd", header))]),
    "a.ogg": Buffer.concat([
      oggPage(2, 0, 0, "OpusHead\x01\x01\0\0\x80\xbb\0\0\0\0\0"),
      oggPage(0, 1, 0, "OpusTags\0\0\0\0\0\0\0\0"),
      ...Array.from(
        { length: 65 },
        (_, n) => oggPage(n === 64 ? 4 : 0, n + 2, 48_000 * (n + 1), "xx"),
      ),
    ]),
  });
  match(await server.ask("read_file", { path: "a.mp4" }), /Taken: 2021-05-06 12:00/);
  match(await server.ask("read_file", { path: "a.ogg" }), /Duration: 1 min 5 s/);
});
