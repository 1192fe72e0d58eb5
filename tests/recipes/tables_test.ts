/** Workbooks and CSV files that FileClerk makes, opened with openpyxl and Python's csv. */
import { utils, write as writeBook } from "@e965/xlsx";
import { deepEqual, doesNotMatch, equal, match, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { verifyCsv, verifyXlsx } from "../../lib/recipes/support/verify_tables.ts";
import { writeCsv } from "../../lib/writers/sheets/csv.ts";
import { unzip } from "../../scripts/support/zip.ts";
import { convert, undo, write } from "../support/changes.ts";
import { workbook, zip } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";
import { HAS_PROGRAMS, python } from "../support/programs.ts";

const NEEDS = { ignore: !HAS_PROGRAMS };

const STATEMENT = "Banco Ejemplo\n\nFecha;Concepto;Código;Importe\n" +
  "31/01/2025;Cañería <&>;007;-1.234,50\n02/02/2025;=1+1;010;20,00\n" +
  "03/02/2025;_x0041_;011;pendiente\n04/02/2025;Luz;012;5,25\n";

/** Each sheet's cells, as `type:value`. */
const cellsOf = (home, name) =>
  python(
    home,
    `import openpyxl
from openpyxl.utils.escape import unescape
cell = lambda c: "" if c.value is None else f"{c.data_type}:{unescape(str(c.value))}"
result = {s.title: [[cell(c) for c in row] for row in s] for s in openpyxl.load_workbook("${name}")}`,
  );

serverTest("a table becomes a workbook of numbers, dates and text, and a CSV for Excel", {
  "enero.csv": Buffer.from(STATEMENT, "latin1"),
}, async (server, home) => {
  const sql = "SELECT max(Fecha) AS last, sum(Importe) AS total FROM t";
  const reply = await convert(server, "x.xlsx", "enero.csv", { path: "enero.csv", sql });
  match(reply, /Set aside 1 row \(above the table\): row 1 "Banco Ejemplo"/);
  deepEqual(await cellsOf(home, "x.xlsx"), {
    enero: [
      ["s:Banco Ejemplo", "", "", ""],
      ["", "", "", ""],
      ["s:Fecha", "s:Concepto", "s:Código", "s:Importe"],
      ["d:2025-01-31 00:00:00", "s:Cañería <&>", "s:007", "n:-1234.5"],
      ["d:2025-02-02 00:00:00", "s:=1+1", "s:010", "n:20"],
      ["d:2025-02-03 00:00:00", "s:_x0041_", "s:011", "s:pendiente"],
      ["d:2025-02-04 00:00:00", "s:Luz", "s:012", "n:5.25"],
    ],
    enero_2: [["s:last", "s:total"], ["d:2025-02-04 00:00:00", "n:-1209.25"]],
  });
  match(await convert(server, "x.csv", "x.xlsx"), /The sheet "enero_2" is left out/);
  const [mark, rows] = await python(
    home,
    'import csv\nresult = [open("x.csv", "rb").read(3).hex(), ' +
      'list(csv.reader(open("x.csv", encoding="utf-8-sig")))]',
  );
  equal(mark, "efbbbf");
  deepEqual(rows.slice(0, 5), [
    ["Banco Ejemplo", "", "", ""],
    ["", "", "", ""],
    ["Fecha", "Concepto", "Código", "Importe"],
    ["2025-01-31", "Cañería <&>", "007", "-1234.5"],
    ["2025-02-02", "'=1+1", "010", "20"],
  ]);
}, NEEDS);

Deno.test("where numbers have a decimal comma, a CSV has semicolons", () => {
  const blocks = [];
  writeCsv({ name: "", rows: [[1.5, 'a;"b"', null, "@x"]] }, true, (block) => blocks.push(block));
  equal(Buffer.concat(blocks).toString(), '\ufeff1,5;"a;""b""";;\'@x\r\n');
});

serverTest("write_file makes a workbook of every row of its CSV text", {}, async (server, home) => {
  const text = "Budget\n\nDate,Item,Cost,Share\n2025-01-31,=A1,10.5,25%\n" +
    '2025-02-01 08:30,"a, b",31.5,75%\n,Total,42,100%\n';
  await write(server, "plan.xlsx", text);
  const first = await cellsOf(home, "plan.xlsx");
  deepEqual(first.plan, [
    ["s:Budget", "", "", ""],
    ["", "", "", ""],
    ["s:Date", "s:Item", "s:Cost", "s:Share"],
    ["d:2025-01-31 00:00:00", "s:=A1", "n:10.5", "n:0.25"],
    ["d:2025-02-01 08:30:00", "s:a, b", "n:31.5", "n:0.75"],
    ["", "s:Total", "n:42", "n:1"],
  ]);
  await write(server, "plan.xlsx", "");
  await undo(server);
  deepEqual(await cellsOf(home, "plan.xlsx"), first);
}, NEEDS);

const csvRows = (home, name) =>
  python(home, `import csv\nresult = list(csv.reader(open("${name}", encoding="utf-8-sig")))`);

/** The first sheet's rows: a text as it is, and a number with its format. */
const formatsOf = (home, name) =>
  python(
    home,
    `import openpyxl
cell = lambda c: [c.value, c.number_format] if c.data_type == "n" and c.value is not None else c.value
result = [[cell(c) for c in row] for row in openpyxl.load_workbook("${name}").active]`,
  );

const PRICES = [["Item", "Cost", "Price", "Margin", "Supplier"], ["tea", 410, 500, 90, "Acme"], [
  "jam",
  411,
  600,
  189,
  "Zed",
]];

function hiding(bookType: string) {
  const sheet = utils.aoa_to_sheet(PRICES);
  const shown = { width: 9 };
  sheet["!cols"] = [
    shown,
    { width: 9, hidden: true },
    shown,
    { width: 9, hidden: true, level: 1 },
    {
      width: 0.05,
    },
  ];
  return writeBook(utils.book_new(sheet, "Prices"), { bookType, type: "buffer" });
}

function hidingOds() {
  const parts = unzip(workbook("ods", { Prices: PRICES }));
  const columns = '<table:table-column/><table:table-column table:visibility="collapse"/>' +
    '<table:table-column></table:table-column><table:table-column-group table:display="false">' +
    '<table:table-column table:number-columns-repeated="2"/></table:table-column-group>';
  const content = parts["content.xml"].toString().replace("<table:table-row", `${columns}$&`);
  return zip({ ...parts, "content.xml": content });
}

serverTest("hidden columns stay out of a conversion, unless sql asks for them", {
  "in/a.xls": hiding("xls"),
  "in/a.xlsb": hiding("xlsb"),
  "in/a.ods": hidingOds(),
}, async (server, home) => {
  await python(
    home,
    `import openpyxl
book = openpyxl.Workbook()
sheet = book.active
for row in ${JSON.stringify([...PRICES, ["Total", 821, 1100, 279]])}: sheet.append(row)
sheet.column_dimensions["B"].hidden = True
sheet.column_dimensions.group("D", "E", hidden=True)
sheet.row_dimensions[3].hidden = True
book.save("in/a.xlsx")`,
  );
  const visible = [["Item", "Price"], ["tea", "500"], ["jam", "600"]];
  for (const type of ["xls", "xlsb", "ods"]) {
    const reply = await convert(server, `${type}.csv`, `in/a.${type}`);
    match(reply, /3 hidden columns are left out: "Cost", "Margin", "Supplier"/);
    deepEqual(await csvRows(home, `${type}.csv`), visible, type);
  }
  match(await convert(server, "x.xlsx", "in/a.xlsx"), /"Supplier"[^]*1 hidden row is included/);
  deepEqual((await cellsOf(home, "x.xlsx")).Sheet.slice(2), [["s:jam", "n:600"], [
    "s:Total",
    "n:1100",
  ]]);

  const queries = {
    "SELECT * FROM t": visible,
    "SELECT *, 1 AS Cost FROM t": visible,
    "SELECT * FROM t WHERE Cost > 410": [visible[0], visible[2]],
    "SELECT *, Price - Cost AS gain FROM t LIMIT 1": [["Item", "Price", "gain"], [
      "tea",
      "500",
      "90",
    ]],
    'SELECT Item, t."cost" FROM t LIMIT 1': [["Item", "Cost"], ["tea", "410"]],
    "SELECT text FROM set_aside": [["text"], ["Total | 1100"]],
  };
  for (const [index, [sql, rows]] of Object.entries(queries).entries()) {
    await convert(server, `${index}.csv`, { path: "in/a.xlsx", sql });
    deepEqual(await csvRows(home, `${index}.csv`), rows, sql);
  }
  match(await convert(server, "all.csv", "in/*"), /3 hidden columns are left out/);
  deepEqual((await csvRows(home, "all.csv"))[0], ["Item", "Price", "file"]);
  match(await server.ask("query_table", { path: "in/a.xlsx" }), /"Cost" integer/);
}, NEEDS);

serverTest(
  "write_file leaves text as it is, and gives amounts their format",
  {},
  async (server, home) => {
    const texts = [
      ["Piso", "Address", "Contact", "Ref", "Part", "Prefix", "Booked", "Seen"],
      [
        "12 D",
        "192.168.100.200",
        "+34 600 111 223",
        "1.10",
        "2.10",
        "+34",
        "1.50 CR",
        "2025-01-31T23:30:00Z",
      ],
      [
        "3 C",
        "172.116.254.100",
        "600 111 224",
        "1.20",
        "2.1",
        "+351",
        "2.00",
        "2025-02-01T08:00:00Z",
      ],
    ];
    await write(server, "texts.xlsx", texts.map((row) => row.join()).join("\n"));
    deepEqual(await formatsOf(home, "texts.xlsx"), texts);
    const more = [["Value", "Release", "Ring"], ["192.168.100.200", "2.05", "600 111 223"], [
      "80",
      "2.10",
      "611 222 333",
    ], ["443", "2.1", "622 333 444"]];
    await write(server, "more.xlsx", more.map((row) => row.join()).join("\n"));
    deepEqual(await formatsOf(home, "more.xlsx"), more);
    await write(
      server,
      "sums.xlsx",
      'Cost,Change,Fee,Share\n12.50,+1.25,"$1,200.00",2.5%\n12.5,-3.00,7 €,10%',
    );
    deepEqual((await formatsOf(home, "sums.xlsx")).slice(1), [
      [[12.5, "0.00"], [1.25, "+0.00;-0.00"], [1200, '"$"#,##0.00'], [0.025, "0.0%"]],
      [[12.5, "0.0"], [-3, "0.00"], [7, '0" €"'], [0.1, "0%"]],
    ]);
  },
  NEEDS,
);

serverTest("a converted table keeps its currencies, its title and its total", {
  "a.csv":
    "Viaje;+34 600 111 223\n\nConcepto;Importe;Horas\nTren;-1.234,50 €;7:30\n\nHotel;-20,00 €;20:15\n" +
    "Total;-1.254,50 €;27:45\n",
}, async (server, home) => {
  doesNotMatch(await convert(server, "a.xlsx", "a.csv"), /left out/);
  deepEqual((await formatsOf(home, "a.xlsx")).map((row) => row.slice(0, 2)), [
    ["Viaje", "+34 600 111 223"],
    [null, null],
    ["Concepto", "Importe"],
    ["Tren", [-1234.5, '#,##0.00" €"']],
    ["Hotel", [-20, '0.00" €"']],
    ["Total", [-1254.5, '#,##0.00" €"']],
  ]);
  await convert(server, "back.csv", "a.xlsx");
  deepEqual((await csvRows(home, "back.csv")).slice(3), [
    ["Tren", "-1234.50 €", "7:30"],
    ["Hotel", "-20.00 €", "20:15"],
    ["Total", "-1254.50 €", "27:45"],
  ]);
  home.plant({ "mixed.csv": "Item,Cost\ntea,$1.50\njam,2.50 €\n" });
  await convert(server, "costs.csv", {
    path: "mixed.csv",
    sql: "SELECT Cost FROM t ORDER BY 1 DESC",
  });
  deepEqual(await csvRows(home, "costs.csv"), [["Cost"], ["2.50 EUR"], ["$1.50"]]);
  const sql = "SELECT sum(Importe) AS total, count(Importe) AS n, min(Importe) * 2 AS twice FROM t";
  await convert(server, "sum.csv", { path: "a.xlsx", sql });
  deepEqual(await csvRows(home, "sum.csv"), [["total", "n", "twice"], [
    "-1254.50 €",
    "2",
    "-2469",
  ]]);
}, NEEDS);

serverTest("a table that does not read back as it was written is told", {
  "a.csv": 'Item,Note\ntea,"two\nlines"\njam,\n',
}, async (server, home) => {
  const work = { checkpoint: () => Promise.resolve() };
  await convert(server, "b.xlsx", "a.csv");
  await convert(server, "b.csv", "a.csv");
  await verifyXlsx(home.at("b.xlsx"), [3], work);
  await verifyCsv(home.at("b.csv"), ",", 3, work);
  await rejects(verifyXlsx(home.at("b.xlsx"), [4], work), {
    message: "it has 3 rows instead of 4",
  });
  await rejects(verifyXlsx(home.at("b.xlsx"), [3, 1], work), /it has 1 sheet instead of 2/);
  await rejects(verifyCsv(home.at("b.csv"), ",", 4, work), /it has 3 rows instead of 4/);
});

serverTest("a query of a glob downloads no online-only file, and misses none", {
  "a.csv": "n\n1\n",
  ".b.csv.icloud": "stub",
}, async (server) => {
  match(await refusal(server, "query_table", { path: "*.csv" }), /online-only.*: b\.csv/);
  match(await server.ask("query_table", { path: "a*.csv" }), /1 row/);
});

serverTest(
  "a crossed-out cell is said to count, and a corrected one has its new value",
  {},
  async (server, home) => {
    await python(
      home,
      `import openpyxl
from openpyxl.styles import Font
book = openpyxl.Workbook()
for row in [["Item", "Amount"], ["Rent", "CORRECTED"], ["Gas", 40], ["Water", 7]]: book.active.append(row)
book.active["B3"].font = Font(strike=True)
book.active["B4"].font = Font(strike=False, bold=True)
book.save("plain.xlsx")`,
    );
    const parts = unzip(Deno.readFileSync(home.at("plain.xlsx")));
    const runs = "<r><rPr><strike/></rPr><t>950</t></r><r><t>975</t></r>";
    const entries = Object.entries(parts).map((
      [name, part],
    ) => [name, part.toString().replace("<t>CORRECTED</t>", runs)]);
    home.plant({ "a.xlsx": zip(Object.fromEntries(entries)) });
    match(await server.ask("read_file", { path: "a.xlsx" }), /~~950~~975/);
    match(
      await server.ask("query_table", { path: "a.xlsx", sql: "SELECT sum(Amount) FROM t" }),
      /\n1022\n\nCheck: 1 row has crossed-out cells.*: row 3 "40"\.$/,
    );
    match(await convert(server, "a.csv", "a.xlsx"), /crossed-out cells/);
  },
  NEEDS,
);

serverTest("telephones, identity cards, grades and flats stay as they were written", {
  "in.csv":
    "Name;DNI;Cell;Tel2;Flat;Apt;Amount\nAna;12.345.678;912.345.678;600 111 223;12-;(1);5-\n" +
    "Bo;23.456.789;934.567.890;612 345 678;4;(2);7\n",
}, async (server, home) => {
  await convert(server, "converted.xlsx", "in.csv");
  await server.ask("write_file", {
    path: "typed.xlsx",
    content: home.text("in.csv"),
    confirm: true,
  });
  for (const name of ["converted.xlsx", "typed.xlsx"]) {
    const [[, first]] = Object.values(await cellsOf(home, name));
    const texts = ["Ana", "12.345.678", "912.345.678", "600 111 223", "12-", "(1)"];
    deepEqual(first, [...texts.map((text) => `s:${text}`), "n:-5"], name);
  }
}, NEEDS);

serverTest("a hidden column's currencies stay out with it", {}, async (server, home) => {
  await python(
    home,
    `import openpyxl
book = openpyxl.Workbook()
for row in [["Item", "Cost", "Price"], ["tea", "4.10 GBP", 5], ["jam", "4.20 EUR", 6]]:
    book.active.append(row)
book.active.column_dimensions["B"].hidden = True
book.save("a.xlsx")`,
  );
  await convert(server, "a.csv", { path: "a.xlsx", sql: "SELECT * FROM t" });
  deepEqual((await csvRows(home, "a.csv"))[0], ["Item", "Price"]);
}, NEEDS);
