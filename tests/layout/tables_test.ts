/** Tables are found on typed and scanned pages, and prose, lists and addresses are left alone. */
import { doesNotMatch, equal, match } from "node:assert/strict";
import { memorySource } from "../../lib/fs/source.ts";
import { encodePicture } from "../../lib/image/pixels.ts";
import { PdfFile } from "../../lib/pdfium/file.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { convert } from "../support/changes.ts";
import { bodyOf, serverTest } from "../support/harness.ts";

const LEFTS = [60, 150, 370, 450];
const HEADER = ["Date", "Description", "Debit", "Credit"];
const ROWS = [
  ["2025-01-03", "Rent for the flat\nin January", "950.00", ""],
  ["2025-01-09", "Salary", "", "2000.00"],
  ["2025-01-15", "Water", "30.25", ""],
];
const PRINTED = [HEADER, ...ROWS].map((row) => `| ${row.join(" | ").replace("\n", " ")} |`).join(
  "\n",
);

const put = (text, x, y) =>
  `BT /F 11 Tf 12 TL ${x} ${y + 12} Td ${
    text.split("\n").map((line) => `(${line}) '`).join(" ")
  } ET `;
/** Drawn a column at a time, as many programs do. */
const draw = (rows, top = 700, lefts = LEFTS) =>
  lefts.map((x, column) => rows.map((row, at) => put(row[column] ?? "", x, top - at * 30)).join(""))
    .join("");
const grid = (rows, top = 700) =>
  rows.flatMap((_, at) =>
    LEFTS.map((x, column) =>
      `${x - 5} ${top - at * 30 - 17} ${(LEFTS[column + 1] ?? 530) - x} 30 re S `
    )
  ).join("");
const page = (...streams) => ({ stream: streams.join("") });
const TABLE = draw([HEADER, ...ROWS]);
const SUMS = "SELECT count(*), sum(Debit), sum(Credit) FROM t";

serverTest("a table is printed a row a line, ruled or not, and on a turned page", {
  "open.pdf": pdf([page(put("Statement", 60, 760), TABLE, put("Thank you", 60, 500))]),
  "ruled.pdf": pdf([
    page(put("Statement", 60, 760), grid([HEADER, ...ROWS]), TABLE, put("Thank you", 60, 500)),
  ]),
  "turned.pdf": pdf([{
    ...page("0 1 -1 0 842 0 cm ", put("Statement", 60, 760), TABLE, put("Thank you", 60, 500)),
    entries: "/MediaBox [0 0 842 595]",
  }]),
  "moved.pdf": pdf([
    page(
      put("Statement", 60, 760),
      draw([HEADER, ["2025-01-03", ROWS[0][1], "", "950.00"], ...ROWS.slice(1)]),
      put("Thank you", 60, 500),
    ),
  ]),
}, async (server) => {
  for (const path of ["open.pdf", "ruled.pdf", "turned.pdf"]) {
    const text = bodyOf(await server.ask("read_file", { path })).trim();
    equal(text, `--- Page 1 ---\nStatement\n${PRINTED}\nThank you`, path);
  }
  for (const query of ["flat in January", "Water 30.25"]) {
    match(
      await server.ask("search_in_files", { path: "open.pdf", query }),
      /^Found 1 match/,
      query,
    );
  }
  match(await server.ask("read_file", { path: "open.pdf", compare_to: "moved.pdf" }), /950\.00/);
});

serverTest("lists, addresses and prose in columns are no tables", {
  "a.pdf": pdf([
    page(
      draw([["1.", "Pay the rent"], ["2.", "Keep it clean"], ["3.", "Give notice"]], 700, [60, 90]),
    ),
    page(
      put("Landlord\nHigh Street 4\nLeeds\nEngland", 60, 700),
      put("Tenant\nMill Lane 9\nYork\nEngland", 350, 700),
    ),
    page(
      ...[60, 320].map((x) => put("the tenant shall pay the rent on the day\n".repeat(5), x, 700)),
    ),
  ]),
}, async (server) => doesNotMatch(await server.ask("read_file", { path: "a.pdf" }), /\|/));

serverTest("a table that goes on over pages is one, and the longest is t", {
  "a.pdf": pdf([
    page(
      draw([["Opening", "10.00"], ["Interest", "0.00"], ["Fees", "0.00"]], 800, [60, 150]),
      draw([HEADER, ...ROWS], 600),
    ),
    page(draw([HEADER, ["2025-02-03", "Rent", "951.00", ""], ["2025-02-09", "Bonus", "", "5.00"]])),
    page(draw([["2025-03-03", "Rent", "952.00", ""]])),
  ]),
  "stray.pdf": pdf([
    page(
      TABLE,
      put("A fee that the bank has printed across the columns", 60, 400),
      put("9.99", 372, 400),
    ),
  ]),
}, async (server, home) => {
  const reply = await server.ask("query_table", { path: "a.pdf", sql: SUMS });
  match(reply, /^6 \| 2883\.25 \| 2005$/m);
  match(reply, /t is the sheet "table_2"\. Not in it: "table_1"/);
  doesNotMatch(reply, /Check:/);
  match(await server.ask("query_table", { path: "stray.pdf", sql: SUMS }), /Check: 1 line .*A fee/);
  await convert(server, "a.xlsx", "a.pdf");
  match(
    await server.ask("query_table", { path: "a.xlsx", sheet: "table_2", sql: SUMS }),
    /^6 \| 2883\.25/m,
  );
  await convert(server, "a.csv", "a.pdf");
  match(home.text("a.csv"), /^\W*Date,Description/);
});

serverTest("a photo of a table is recognised before it is totalled", {}, async (server, home) => {
  using file = await PdfFile.open(memorySource("a.pdf", pdf([page(TABLE)])));
  home.plant({ "a.png": await encodePicture(file.draw(1, 2339), "image/png") });
  const reply = await server.ask("query_table", { path: "a.png", sql: SUMS });
  match(reply, /^3 \| 980\.25 \| 2000$/m);
  match(reply, /Check: It was recognised in a picture/);
  match(
    await server.ask("read_file", { path: "a.png", as_text: true }),
    /\| Salary \| {2}\| 2000\.00 \|/,
  );
});

const RATES = [["Rate", "From", "Debit"], ["A", "1", "1.00"], ["B", "2", "2.00"], [
  "C",
  "3",
  "3.00",
]];

serverTest("which rows are one table is told by titles, shapes and the other files", {
  "two.pdf": pdf(["Deposits", "Withdrawals"].map((title) => page(put(title, 60, 725), TABLE))),
  "card.pdf": pdf([
    page(TABLE),
    page(put("Continued", 60, 725), draw([ROWS[2], ROWS[2], ROWS[1]], 700, [60, 200, 300, 380])),
  ]),
  "m/1.pdf": pdf([page(draw(RATES, 800, [60, 200, 300]), draw([HEADER, ...ROWS, ...ROWS], 500))]),
  "m/2.pdf": pdf([
    page(
      draw(RATES, 800, [60, 200, 300]),
      draw([HEADER, ["2025-02-01", "Gas", "7.00"], ["2025-02-02", "Pay", "", "1.00"]], 500),
    ),
  ]),
  "m/3.pdf": pdf([
    page(
      draw([HEADER, ...[1, 2, 3].map((day) => [`2025-03-0${day}`, "Bus", "2.00", "0.00"])], 500),
    ),
  ]),
}, async (server) => {
  match(
    await server.ask("query_table", { path: "two.pdf", sql: SUMS }),
    /^3 \|[^]*Check: t is the sheet/m,
  );
  match(
    await server.ask("query_table", { path: "card.pdf", sql: SUMS }),
    /^6 \| 1040\.75 \| 4000$/m,
  );
  match(
    await server.ask("query_table", { path: "m/*.pdf", sql: SUMS }),
    /^11 \| 1973\.5 \| 4001$/m,
  );
});

serverTest("a cell that spans rows names each of them, and its amount counts once", {
  "a.pdf": pdf([page(
    "50 720 100 -30 re S 150 720 100 -30 re S 250 720 100 -30 re S ",
    "50 690 100 -60 re S 150 690 100 -30 re S 150 660 100 -30 re S 250 690 100 -60 re S ",
    "50 630 100 -30 re S 150 630 100 -30 re S 250 630 100 -30 re S ",
    draw([["Kind", "Item", "Cost"], ["", "Oil"], ["", "Filter"], ["Home", "Paint", "5.00"]], 700, [
      55,
      155,
      255,
    ]),
    put("Car", 55, 656),
    put("400.00", 255, 656),
  )]),
}, async (server) => {
  const sql = "SELECT Kind, count(*), sum(Cost) FROM t GROUP BY 1";
  match(
    await server.ask("query_table", { path: "a.pdf", sql }),
    /^Car \| 2 \| 400\nHome \| 1 \| 5$/m,
  );
});
