/** Scans that are pasted into documents, and writing that cannot be recognised. */
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { encodePicture } from "../../lib/image/pixels.ts";
import { toGray } from "../../lib/ocr/gray.ts";
import { judgeMissed } from "../../lib/ocr/missed.ts";
import { uprightPage } from "../../lib/ocr/orientation.ts";
import { recognise } from "../../lib/ocr/recognise.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { unzip } from "../../scripts/support/zip.ts";
import {
  compound,
  doc,
  docx,
  openDocument,
  paragraph,
  pptx,
  workbook,
  zip,
} from "../support/documents.ts";
import { serverTest } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { onceRead, picture, scannedPage, slip } from "../support/scans.ts";
import { CFB } from "@e965/xlsx";

const BILL = await picture(
  "Factura de la caldera nueva\nTotal a pagar: 1.250,40 euros",
  "image/png",
);
const LETTER = "A letter with enough words of its own not to be a mere wrapper.";
const amend = (bytes, parts) => zip({ ...unzip(bytes), ...parts });
const link = (type, target) =>
  `<Relationships><Relationship Id="p" Type="http://x/${type}" Target="${target}"/></Relationships>`;
const search = (server, query) =>
  onceRead(server, "search_in_files", { path: "Downloads", query, context: 0 });
const frame =
  '<draw:frame xmlns:draw="d" xmlns:xlink="x"><draw:image xlink:href="Pictures/1.png"/></draw:frame>';

const inWord = (text, name, bytes) =>
  amend(docx(`${paragraph(text)}<w:p xmlns:r="r"><w:r><w:drawing r:embed="p"/></w:r></w:p>`), {
    "word/_rels/document.xml.rels": link("image", `media/${name}`),
    [`word/media/${name}`]: bytes,
  });

function inOldWord() {
  const header = Buffer.from(new Uint32Array([0xf01e6e00, BILL.length + 17]).buffer);
  const { FileIndex } = CFB.parse(doc(LETTER, "Head"));
  const streams = FileIndex.filter(({ name }) => /^(WordDocument|\dTable)$/.test(name));
  return compound({
    ...Object.fromEntries(streams.map(({ name, content }) => [name, Buffer.from(content)])),
    Data: Buffer.concat([Buffer.alloc(70), header, Buffer.alloc(17), BILL]),
  });
}

const PASTED = {
  "a.docx": [inWord(LETTER, "1.png", BILL), "picture 1"],
  "b.doc": [inOldWord(), "picture 1"],
  "c.rtf": [
    String.raw`{\rtf1\ansi Hello{\pict\pngblip\picw625 ${Buffer.from(BILL).toString("hex")}}\par}`,
    "picture 1",
  ],
  "d.odt": [
    amend(openDocument("text", `<text:p>Hello${frame}</text:p>`), { "Pictures/1.png": BILL }),
    "picture 1",
  ],
  "e.odp": [
    amend(
      openDocument(
        "presentation",
        `<draw:page draw:name="1"/><draw:page draw:name="2">${frame}</draw:page>`,
      ),
      { "Pictures/1.png": BILL },
    ),
    "picture 1 of slide 2",
  ],
  "f.pptx": [
    amend(pptx("One", "Two", "Notes"), {
      "ppt/slides/slide1.xml": '<p:sld><a:blip r:embed="p"/></p:sld>',
      "ppt/slides/_rels/slide1.xml.rels": link("image", "../media/1.png"),
      "ppt/media/1.png": BILL,
    }),
    "picture 1 of slide 2",
  ],
  "g.xlsx": [
    amend(workbook("xlsx", { Gastos: [["Luz", 3]] }), {
      "xl/worksheets/_rels/sheet1.xml.rels": link("drawing", "../drawings/d.xml"),
      "xl/drawings/d.xml": '<a:blip r:embed="p"/>',
      "xl/drawings/_rels/d.xml.rels": link("image", "../media/1.png"),
      "xl/media/1.png": BILL,
    }),
    "picture 1 of Gastos",
  ],
};
const FILES = Object.fromEntries(Object.entries(PASTED).map(([name, [bytes]]) => [name, bytes]));

serverTest("a pasted scan is searched, read and shown", FILES, async (server) => {
  const found = (await search(server, "caldera")).split("\n").filter((line) =>
    line.includes("caldera")
  );
  deepEqual(
    found,
    Object.entries(PASTED).map(([name, [, place]]) =>
      `${name}:${place} (OCR):Factura de la caldera nueva`
    ),
  );
  match(
    await server.ask("read_file", { path: "a.docx" }),
    /Pictures not read: picture 1\. as_text/,
  );
  match(await server.ask("read_file", { path: "a.docx", as_text: true }), /wrapper[^]*1\.250,40/);
  match(
    await server.ask("read_file", { path: "a.docx", as_image: true }),
    /Shown as images: picture 1/,
  );
  match(await server.ask("read_file", { path: "d.odt" }), /Shown as images: picture 1/);
});

serverTest("one that is not read is named, and a logo in a header is not", {
  "a.docx": FILES["a.docx"],
  "drawn.docx": inWord(LETTER, "1.emf", new Uint8Array(200_000)),
  "logo.docx": amend(docx(paragraph(LETTER)), {
    "word/media/logo.png": await noise(300, 100, "image/png"),
  }),
}, async (server) => {
  const reply = await search(server, "caldera");
  match(reply, /cannot be recognised.*: drawn\.docx\n.*--no-ocr.*: a\.docx/);
  doesNotMatch(reply, /logo/);
}, { options: ["--no-ocr"] });

/** Draws lines of letters that belong to no alphabet, each a few strokes of its own, from `top` down. */
function withForeignLines(pixels, top, lines) {
  const random = seeded(22);
  const fill = (left, top, width, height) => {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        pixels.data.fill(0, (y * pixels.width + x) * 4, (y * pixels.width + x) * 4 + 3);
      }
    }
  };
  for (let line = 0; line < lines; line++) {
    for (let left = 50, width = 0; left < 540; left += width + 4) {
      width = 12 + Math.floor(random() * 10);
      const [y, at] = [top + line * 40, (length) => Math.floor(random() * (length - 2))];
      for (let stroke = 0; stroke < 2; stroke++) {
        fill(left + at(width), y, 2, 22);
        fill(left, y + at(22), width, 2);
      }
    }
  }
  return pixels;
}

const PRINT = "Please send the signed form and the fee\nto the office by the end of March";
const FOREIGN = await encodePicture(withForeignLines(await slip(""), 100, 4), "image/jpeg", 95);

serverTest("writing that recognition gives up on is named, by its page", {
  "all.jpg": FOREIGN,
  "some.png": await encodePicture(withForeignLines(await slip(PRINT), 400, 1), "image/png"),
  "pages.pdf": pdf([await scannedPage(PRINT), {
    stream: `300 0 0 300 100 300 cm BI /W 625 /H 625 /CS /G /BPC 8 /F [/AHx /DCT] ID ${
      Buffer.from(FOREIGN).toString("hex")
    }> EI`,
  }]),
  "whole.jpg": await picture(PRINT),
}, async (server) => {
  const reply = await search(server, "signed form");
  match(reply, /^Found 3 /);
  match(reply, /^- (in part: )?the picture's text could not be read .*: all\.jpg$/m);
  match(reply, /^- in part: some lines of the picture's text could not be read .*: some\.png$/m);
  match(reply, /^- in part: page 2 could not be read .*: pages\.pdf$/m);
  doesNotMatch(reply.split("Not searched")[1], /whole/);
  match(
    await server.ask("read_file", { path: "pages.pdf", as_text: true }),
    /page 2 could not be read/,
  );
});

Deno.test("a line of look-alike letters is named among sure lines, and a foreign name is not", async () => {
  const page = await uprightPage(toGray(await slip(`${PRINT}\n${PRINT}`)));
  const read = (text, confidence) =>
    text.split(" ").map((text) => ({
      text,
      confidence,
      isKnown: /^(nom|signed|form)$/.test(text),
    }));
  const judge = (odd) =>
    judgeMissed(
      page,
      page.lines.map((line, index) => ({ line, words: index ? read("signed form", 0.99) : odd })),
    );
  equal(judge(read("MockBa ynuua epckas nom ceMb", 0.62)), "some");
  equal(judge(read("Prijmeni Dvorak Jiri Zdar", 0.62)), undefined);
});

Deno.test("a caption up the margin of an upright page is read", async () => {
  const page = await slip(`${PRINT}\n${PRINT}`);
  const { data } = await slip("\n\n\n\n\n\n\n\n\n\n\nRegistered office in the city centre", {
    degrees: 90,
  });
  page.data.forEach((shade, at) => page.data[at] = Math.min(shade, data[at]));
  const { text, missed } = await recognise(page, { async checkpoint() {} });
  match(text, /^Please send[^]*\nRegistered office in the city centre$/);
  equal(missed, undefined);
});

serverTest("a scan with a lost line is filed only by text that it is seen to have", {
  "some.png": await encodePicture(withForeignLines(await slip(PRINT), 400, 1), "image/png"),
}, async (server) => {
  const preview = (last) =>
    onceRead(server, "organize_folder", {
      path: "Downloads",
      rules: [{ contains: "boiler", destination: "House" }, { ...last, destination: "Other" }],
    });
  match(await preview({ contains: "signed form" }), /some\.png -> Other/);
  match(await preview({ extension: "png" }), /could not all be searched/);
});

const PAGE = `<html><body><p class="memo">${LETTER}</p><img src="data:image/png;base64,${
  Buffer.from(BILL).toString("base64")
}"></body></html>`;

serverTest("a scan in a data: URI is named and read", {
  "a.html": PAGE,
  "b.eml": `From: a@example.org\nSubject: Bill\nContent-Type: text/html\n\n${PAGE}`,
}, async (server) => {
  for (const path of ["a.html", "b.eml"]) {
    match(await server.ask("read_file", { path }), /^Pictures not read: picture 1/m);
    match(await server.ask("read_file", { path, as_text: true }), /mere wrapper[^]*1\.250,40/);
  }
  match(await search(server, "caldera"), /a\.html:picture 1[^]*b\.eml:picture 1/);
  match(await search(server, 'class="memo"'), /^a\.html:1:/m);
});
