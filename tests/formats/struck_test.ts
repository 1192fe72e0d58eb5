import { deepEqual, equal, match } from "node:assert/strict";
import { Bytes } from "../../lib/formats/support/bytes.ts";
import { findFormatPages, findRuns, STRUCK_FORMS } from "../../lib/formats/word/doc_formatting.ts";
import { joinRuns } from "../../lib/text/struck.ts";
import { unzip } from "../../scripts/support/zip.ts";
import { docx, epub, openDocument, pptx, workbook, zip } from "../support/documents.ts";
import { bodyOf, serverTest } from "../support/harness.ts";

const run = (text, format = "") =>
  `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const inWord = (line) =>
  `<w:p>${run("Rent is ")}${run("9", line)}${run("50", `<w:b/>${line}`)}${
    run("975", '<w:strike w:val="0"/>')
  }</w:p>`;
const SPANS = '<text:p>Rent is <text:span text:style-name="Child">950</text:span>975</text:p>';

function withStyles(kind, body) {
  const parts = unzip(openDocument(kind, body));
  const styles =
    '<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">' +
    '<style:style style:name="Old" style:family="text"><style:text-properties style:text-line-through-style="solid"/></style:style>' +
    '<style:style style:name="Child" style:family="text" style:parent-style-name="Old"/></office:automatic-styles>';
  return zip({
    ...parts,
    "content.xml": new TextDecoder().decode(parts["content.xml"]).replace(
      "<office:body>",
      `${styles}$&`,
    ),
  });
}

const FILES = {
  "a.docx": docx(inWord("<w:strike/>")),
  "double.docx": docx(inWord("<w:dstrike/>")),
  "header.docx": zip({ ...unzip(docx("")), "word/header1.xml": inWord("<w:strike/>") }),
  "a.odt": withStyles("text", SPANS),
  "a.odp": withStyles("presentation", `<draw:page>${SPANS}</draw:page>`),
  "a.pptx": pptx(
    'Rent is </a:t></a:r><a:r><a:rPr strike="sngStrike"/><a:t>950</a:t></a:r><a:r><a:rPr strike="noStrike"/><a:t>975',
    "",
    "",
  ),
  "a.rtf": String.raw`{\rtf1\ansi Rent is {\strike 950}975\par}`,
  "tracked.rtf": String.raw`{\rtf1\ansi Rent is {\deleted 950}975\par}`,
  "a.epub": epub("Rent is <del>950</del>975"),
  "tag.html": "<p>Rent is <s>9<b>50</b></s>975",
  "inline.html": '<p>Rent is <span style="color:red; text-decoration: line-through">950</span>975',
  "sheet.html":
    '<style>.price .old, i.was { text-decoration: line-through }</style><p class="price">Rent <span class="was">is</span> <span class="big old">950</span>975',
  "a.eml":
    "From: a@example.com\r\nContent-Type: text/html\r\n\r\n<p>Rent is <strike>950</strike>975</p>",
};

serverTest("struck text is marked, and never joins the text beside it", FILES, async (server) => {
  for (const path of Object.keys(FILES)) {
    match(await server.ask("read_file", { path, as_text: true }), /^Rent is ~~950~~975$/m, path);
  }
  const total = async (query) =>
    Number(/\d+/.exec(await server.ask("search_in_files", { path: "Downloads", query })));
  const all = Object.keys(FILES).length;
  deepEqual([await total("950975"), await total("rent is 975"), await total("rent is 950")], [
    0,
    all,
    all,
  ]);
});

serverTest("a document may have both struck and raised text", {
  "a.docx": docx(
    `<w:p>${run("12", "<w:strike/>")}${run("10")}${
      run("6", '<w:vertAlign w:val="superscript"/>')
    }</w:p>`,
  ),
  "a.rtf": String.raw`{\rtf1\ansi {\strike 12}10{\super 6}\par}`,
}, async (server, home) => {
  for (const path of home.files()) {
    equal(bodyOf(await server.ask("read_file", { path })).split("\n")[0], "~~12~~10⁶");
  }
});

serverTest("a struck cell is marked", {}, async (server, home) => {
  const parts = unzip(workbook("xlsx", { Costs: [["Rent", 950]] }));
  const styles = new TextDecoder().decode(parts["xl/styles.xml"]).replace(
    "<font>",
    "<font><strike/>",
  );
  home.plant({ "a.xlsx": zip({ ...parts, "xl/styles.xml": styles }) });
  match(await server.ask("read_file", { path: "a.xlsx" }), /A1: ~~Rent~~ \| B1: ~~950~~/);
});

Deno.test("the struck runs of an old Word file are found by their formatting", () => {
  const main = new Uint8Array(1024);
  const view = new DataView(main.buffer);
  view.setUint32(0xfa + 4, 12, true);
  main.set(new Uint8Array(Uint32Array.of(100, 108, 111).buffer), 512);
  main.set([0, 200], 512 + 12);
  main.set([3, 0x37, 0x08, 0x81], 512 + 400);
  main[1023] = 2;
  const table = new Uint8Array(Uint32Array.of(100, 111, 1).buffer);
  deepEqual(findRuns(findFormatPages(new Bytes(main), new Bytes(table)), STRUCK_FORMS), [{
    from: 108,
    to: 111,
  }]);
});

Deno.test("marks hug the words of each line", () => {
  const runs = [{ text: "a" }, { text: " b\nc", isStruck: true }, { text: "d ", isStruck: true }];
  equal(joinRuns(runs), "a ~~b~~\n~~cd~~ ");
});
