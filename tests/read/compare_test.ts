import * as fc from "fast-check";
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { differences } from "../../lib/read/compare/differences.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { unzip } from "../../scripts/support/zip.ts";
import { mail } from "../support/containers.ts";
import { docx, paragraph, pptx, workbook, zip } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";

const changesOf = async (server, path, compare_to, more = {}) =>
  (await server.ask("read_file", { path, compare_to, ...more })).split("\n\n")[1]?.split("\n") ??
    [];

const page = (text: string, number: number, of: number) =>
  `Lease of flat 3B\n${text}\nPage ${number} of ${of}`;

serverTest("only changed words are given, whatever the wrapping, pages or format", {
  "old.txt":
    "The tenant pays a well-\nknown rent of 950 euros\neach month, on the first working day. No pets\nare allowed.\n",
  "new.zip": zip({
    "new.txt":
      "The tenant\r\npays a well-known rent of 975 euros each month, on the first\r\nworking day. No pets are allowed. Signed.",
  }),
  "same.docx": docx(
    paragraph(
      "The tenant pays a well-known rent of ",
      "950",
      " euros each month, on the first working day.",
    ) +
      paragraph("No pets are allowed."),
  ),
  "one.pdf": pdf([
    page("The tenant pays a rent of 950 euros\neach month. No pets are allowed.", 1, 1),
  ]),
  "two.pdf": pdf([
    page("The tenant pays\na rent of", 1, 2),
    page("975 euros each month. No\npets are allowed.", 2, 2),
  ]),
}, async (server, home) => {
  deepEqual(await changesOf(server, "old.txt", "new.zip/new.txt"), [
    "line 2: … pays a well-known rent of [-950-] {+975+} euros each month, on the …",
    "line 4 → line 3: … day. No pets are allowed. {+Signed.+}",
  ]);
  const acrossFormats = await changesOf(server, "old.txt", "same.docx");
  ok(acrossFormats.every((change) => !/\[-/.test(change)), acrossFormats.join("\n"));
  deepEqual(await changesOf(server, "one.pdf", "two.pdf"), [
    "page 1 → page 2: … tenant pays a rent of [-950-] {+975+} euros each month. No pets …",
  ]);
  match(
    await server.ask("read_file", { path: "two.pdf", compare_to: "two.pdf" }),
    /^No differences/,
  );
  match(
    await refusal(server, "read_file", { path: "old.txt", compare_to: "new.zip" }),
    /"new.zip": it is an archive/,
  );
  match(
    await refusal(server, "read_file", { path: "old.txt", compare_to: "../x" }),
    /outside the allowed/,
  );
  match(
    await refusal(server, "read_file", { paths: ["old.txt"], compare_to: "one.pdf" }),
    /needs one path/,
  );
  const { out } = await home.run([
    "read",
    "Downloads/one.pdf",
    "--compare-to",
    "Downloads/two.pdf",
  ]);
  match(out, /^1 change from[^]*\[-950-\]/);
});

serverTest("sheets are compared by row and cell", {
  "old.xlsx": workbook("xlsx", {
    Costs: [["Item", "Who", "Cost"], ["Rent", "Ana", 950], ["Gas", "Bo", 40], ["Tea", "Cy", 3], [
      "Jam",
      "Di",
      4,
    ]],
    Notes: [["bye"]],
  }),
  "new.ods": workbook("ods", {
    Costs: [["Item", "Paid", "Who", "Cost"], ["Bus", null, "Ed", 2], ["Rent", "yes", "Ana", 975], [
      "Tea",
      null,
      "Cy",
      3,
    ], ["Jam", null, "Di", 4]],
  }),
  "a.csv": "n,v\na,1\nb,2\nc,3\nd,4\n",
  "b.csv": "n;v\nb;2\nc;3\na;1\nd;5\n",
}, async (server) => {
  deepEqual(await changesOf(server, "old.xlsx", "new.ods"), [
    "Costs, column B added: {+B1: Paid | B3: yes+}",
    "Costs, row 2 added: {+A2: Bus | C2: Ed | D2: 2+}",
    "Costs!C2 → D3: [-950-] {+975+} (in the row of Rent | Ana)",
    "Costs, row 3 removed: [-A3: Gas | B3: Bo | C3: 40-]",
    "Sheet Notes removed, with 1 row",
    "Notes, row 1 removed: [-A1: bye-]",
  ]);
  equal((await changesOf(server, "old.xlsx", "new.ods", { sheet: "costs" })).length, 4);
  deepEqual(await changesOf(server, "a.csv", "b.csv"), [
    "B5: [-4-] {+5+} (in the row of d)",
    "row 2 moved to row 4",
  ]);
});

const random = seeded(15);
const LONG = Array.from({ length: 100_000 }, () => `w${Math.floor(random() ** 3 * 5000)}`);

serverTest("many changes in a long text are all found, and come in parts", {
  "a.txt": LONG.join(" "),
  "b.txt": LONG.map((word, index) => index % 50 === 7 ? "new" : word).join("\n"),
}, async (server) => {
  const reply = await server.ask("read_file", { path: "a.txt", compare_to: "b.txt" });
  match(reply, /^2000 changes[^]*Continue with offset: 10000\]$/);
  match(
    await server.ask("read_file", { path: "a.txt", compare_to: "b.txt", offset: 1e7 }),
    /past the end/,
  );
});

Deno.test("the differences turn the first list into the second", async () => {
  const list = fc.integer({ min: 2, max: 400 })
    .chain((max) => fc.array(fc.nat(max).map(String), { maxLength: 600, size: "max" }));
  await fc.assert(
    fc.property(list, list, (first, second) => {
      const patched = [...first];
      for (const { before, after } of differences(first, second).reverse()) {
        patched.splice(
          before.start,
          before.end - before.start,
          ...second.slice(after.start, after.end),
        );
      }
      deepEqual(patched, second);
    }),
    { seed: 15, numRuns: 100 },
  );
});

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const linkTo = (target) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="l" Type="${OFFICE}/hyperlink" Target="${target}" TargetMode="External"/></Relationships>`;
const linkedWord = (target) =>
  zip({
    ...unzip(
      docx(
        `<w:p><w:hyperlink xmlns:r="${OFFICE}" r:id="l"><w:r><w:t>Pay here</w:t></w:r></w:hyperlink></w:p>`,
      ),
    ),
    "word/_rels/document.xml.rels": linkTo(target),
  });
const linkedSlides = (target) =>
  zip({
    ...unzip(pptx('Pay</a:t><a:hlinkClick r:id="l"/><a:t>', "", "")),
    "ppt/slides/_rels/slide2.xml.rels": linkTo(target),
  });
const LINKED = {
  pdf: (target) =>
    pdf([{
      stream: "BT /F 12 Tf 72 700 Td (Pay here) Tj ET",
      entries:
        `/Annots [<< /Subtype /Link /Rect [70 695 130 712] /A << /S /URI /URI (${target}) >> >>]`,
    }]),
  docx: linkedWord,
  pptx: linkedSlides,
  html: (target) => `<a href="${target}">Pay here</a>`,
  rtf: (target) =>
    String.raw`{\rtf1\ansi {\field{\*\fldinst HYPERLINK "${target}"}{\fldrslt Pay here}}\par}`,
};

serverTest("a link that leads elsewhere is a change", {}, async (server, home) => {
  for (const [ending, make] of Object.entries(LINKED)) {
    home.plant({
      [`a.${ending}`]: make("https://bank.example/a"),
      [`b.${ending}`]: make("https://bank.example/b"),
    });
    const changes = await changesOf(server, `a.${ending}`, `b.${ending}`);
    match(
      changes.join("\n"),
      /^(page 1, )?link( "Pay here")?: \[-https:\S+\/a-\] \{\+https:\S+\/b\+\}$/,
      ending,
    );
  }
});

serverTest("a number at a page's edge is the page's only if it counts through the pages", {
  "a.pdf": pdf(["Order\nFirst part\nBoxes due: 1", "Order\nSecond part\nBoxes due:"]),
  "b.pdf": pdf(["Order\nFirst part\nBoxes due:", "Order\nSecond part\nBoxes due:"]),
  "c.pdf": pdf(["Boxes due\n1"]),
  "d.pdf": pdf(["Boxes due"]),
  "e.pdf": pdf(["Share\n1/5"]),
  "f.pdf": pdf(["Share\n1/50"]),
  "two.pdf": pdf(["one two\n- 1 -", "three\n- 2 -"]),
  "three.pdf": pdf(["one\n- 1 -", "two\n- 2 -", "three\n- 3 -"]),
  "draft.pdf": pdf(["one\nDraft", "two\nDraft", "three\nDraft"]),
  "partly.pdf": pdf(["one\nDraft", "two\nDraft", "three"]),
}, async (server) => {
  match((await changesOf(server, "a.pdf", "b.pdf"))[0], /\[-Boxes due: 1-\]/);
  deepEqual(await changesOf(server, "c.pdf", "d.pdf"), ["page 1: Boxes due [-1-]"]);
  deepEqual(await changesOf(server, "e.pdf", "f.pdf"), ["page 1: Share [-1/5-] {+1/50+}"]);
  match(
    await server.ask("read_file", { path: "two.pdf", compare_to: "three.pdf" }),
    /^No differences.*\nIgnored: .*page numbers/,
  );
  deepEqual(await changesOf(server, "draft.pdf", "partly.pdf"), [
    'header or footer: "Draft" is on [-3 of 3-] {+2 of 3+} pages',
  ]);
});

serverTest("a text file's indentation and columns count, and in code its line breaks", {
  "a.yaml": "server:\n  port: 80\n  debug: true\n",
  "b.yaml": "server:\r\n  port: 80\r\n\r\ndebug: true  \r\n",
  "a.sh": "# careful\nrm x\n",
  "b.sh": "# careful rm x\n",
  "a.txt": "Plan\n\tPaint it. Then rest\nRent   950\n",
  "b.txt": "Plan\nPaint it.  Then\nrest\nRent         950\n",
}, async (server) => {
  deepEqual(await changesOf(server, "a.yaml", "b.yaml"), [
    "line 3 → line 4: [-a new line with an indentation of 2 spaces-] {+a new line with no indentation+} before debug: true",
  ]);
  equal((await changesOf(server, "a.sh", "b.sh")).length, 1);
  deepEqual(await changesOf(server, "a.txt", "b.txt"), [
    "line 2: [-a new line with an indentation of 1 tab-] {+a new line with no indentation+} before Paint it. Then rest Rent",
    "line 3 → line 4: [-3 spaces-] {+9 spaces+} before 950",
  ]);
});

serverTest("files are not called the same while their attachments differ", {
  "a.eml": mail("Quote", "See it", { "q.txt": "950" }),
  "b.eml": mail("Quote", "See it", { "q.txt": "975" }),
  "c.eml": mail("Quote", "See  it", { "q.txt": "950" }),
}, async (server) => {
  const compared = (compare_to) => server.ask("read_file", { path: "a.eml", compare_to });
  match(await compared("b.eml"), /^"a.eml" and "b.eml" may differ[^]*1 file inside it/);
  match(await compared("c.eml"), /^No differences.*\nIgnored: .*$/);
});

serverTest("values that happen to count through the pages are compared", {
  "a.pdf": pdf(["Chairs\n1", "Tables\n2"]),
  "none.pdf": pdf(["Chairs", "Tables"]),
  "more.pdf": pdf(["Chairs\n2", "Tables\n3"]),
  "labelled.pdf": pdf(["Chairs:\n1", "Tables:\n2"]),
  "short.pdf": pdf(["Chairs:\nTables:"]),
}, async (server) => {
  match((await changesOf(server, "a.pdf", "none.pdf"))[0], /Chairs \[-1-\] Tables \[-2-\]/);
  match((await changesOf(server, "more.pdf", "a.pdf"))[0], /\{\+1\+\}.*\[-3-\]/);
  match((await changesOf(server, "labelled.pdf", "short.pdf"))[0], /\[-1-\] Tables: \[-2-\]/);
});
