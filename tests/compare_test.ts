import * as fc from "fast-check";
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { differences } from "../lib/read/compare/differences.ts";
import { pdf } from "../scripts/support/pdf.ts";
import { seeded } from "../scripts/support/random.ts";
import { docx, paragraph, workbook, zip } from "./support/documents.ts";
import { refusal, serverTest } from "./support/harness.ts";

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
