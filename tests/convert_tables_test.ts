/** Workbooks and CSV files that FileClerk makes, opened with openpyxl and Python's csv. */
import { deepEqual, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { writeCsv } from "../lib/convert/csv.ts";
import { convert, undo, write } from "./support/changes.ts";
import { serverTest } from "./support/harness.ts";
import { HAS_PROGRAMS, python } from "./support/programs.ts";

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
  match(reply, /1 row is left out \(above the table\): row 1 "Banco Ejemplo"/);
  deepEqual(await cellsOf(home, "x.xlsx"), {
    enero: [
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
  deepEqual(rows.slice(0, 3), [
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
