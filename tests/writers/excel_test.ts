/** edit_file on workbooks. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { unzip, zip } from "../../scripts/support/zip.ts";
import { apply, undo } from "../support/changes.ts";
import { bodyOf, field, Home, refusal, serverTest } from "../support/harness.ts";
import { compareWithLibreOffice, inExcel, libreOffice, WITH_OFFICE } from "../support/office.ts";
import { python, shell } from "../support/programs.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;

/** A cell is a number, a text, `=formula→saved value`, or its own XML after the address. */
function cellXml(cell, address) {
  if (cell === null) return "";
  const [, formula, saved] = /^=(.*?)(?:→(.*))?$/.exec(cell) ?? [];
  const rest = typeof cell === "number"
    ? `><v>${cell}</v>`
    : formula
    ? `><f>${formula.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</f>${
      saved ? `<v>${saved}</v>` : ""
    }`
    : cell.includes("<")
    ? cell
    : ` t="inlineStr"><is><t>${cell}</t></is>`;
  return `<c r="${address}"${rest}</c>`;
}

const links = (all) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${
    all.map(([type, target], at) =>
      `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`
    ).join("")
  }</Relationships>`;

/** One sheet, `S`. Style 1 is a date's. */
function workbook(rows, { after = "", settings = "", parts = {}, linked = [] as string[][] } = {}) {
  const cells = rows.map((row, at) =>
    `<row r="${at + 1}">${
      row.map((cell, column) => cellXml(cell, "ABCDEFG"[column] + (at + 1))).join("")
    }</row>`
  );
  return zip({
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    "xl/workbook.xml":
      `<workbook ${MAIN}><sheets><sheet name="S" sheetId="1" r:id="r0"/></sheets>${settings}</workbook>`,
    "xl/_rels/workbook.xml.rels": links([["worksheet", "worksheets/sheet1.xml"], [
      "calcChain",
      "calcChain.xml",
    ]]),
    "xl/worksheets/sheet1.xml": `<worksheet ${MAIN}><sheetData>${
      cells.join("")
    }</sheetData>${after}</worksheet>`,
    "xl/worksheets/_rels/sheet1.xml.rels": links(linked),
    "xl/styles.xml":
      `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    "xl/calcChain.xml": `<calcChain ${MAIN}/>`,
    ...parts,
  });
}

const partOf = (home, name, part = "xl/worksheets/sheet1.xml") =>
  unzip(Deno.readFileSync(home.at(name)))[part]?.toString();
const read = async (server, path) =>
  bodyOf(await server.ask("read_file", { path })).trim().split("\n").slice(1);
/** Gives the preview, and then the rows as they are read. */
async function edit(server, path, args) {
  const preview = await server.ask("edit_file", { path, ...args });
  await apply(server, "edit_file", { plan_id: field("plan_id", preview) });
  return { preview, rows: await read(server, path) };
}

const BUDGET = `import datetime, openpyxl
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
book = openpyxl.Workbook()
sheet = book.active
sheet.title = '2026'
sheet.append(['Concepto', 'Mes', 'Año', 'Desde'])
for n, (name, amount) in enumerate([('Alquiler', 950), ('Luz', 61.2), ('Agua', 18), ('Móvil', 25)], 2):
    sheet.append([name, amount, f'=B{n}*12', datetime.date(2025, n, 1)])
    sheet.cell(n, 2).number_format = '#,##0.00 "€"'
sheet.append(['Total', '=SUM(B2:B5)', '=SUM(C2:C5)'])
for cell in sheet[1] + sheet[6]: cell.font = Font(bold=True)
sheet['A8'] = 'Revisar en junio'
sheet.merge_cells('A8:C8')
sheet['B6'].comment = Comment('Tope: 1200', 'Ana')
rule = DataValidation(type='decimal', operator='lessThan', formula1='$B$6')
rule.add('B2:B5')
sheet.add_data_validation(rule)
sheet.conditional_formatting.add('A2:A5', FormulaRule(formula=['B2>$B$6/2'], fill=PatternFill(bgColor='FFCCCC')))
chart = BarChart()
chart.add_data(Reference(sheet, 2, 1, 2, 5), titles_from_data=True)
chart.set_categories(Reference(sheet, 1, 2, 1, 5))
sheet.add_chart(chart, 'A10')
sheet.print_area = 'A1:J30'
other = book.create_sheet('Resumen')
other.append(['Pequeños', '''=SUMIF('2026'!B2:B5,"<100")'''])
other.append(['Total', "='2026'!C6"])
other.append(['Dos', "=SUM('2026'!B4:B5)"])
book.save('made.xlsx')`;

const GYM = {
  sheet: "2026",
  insert_rows: { before: 6, count: 1 },
  cells: [
    { cell: "A6", value: "Gimnasio" },
    { cell: "B6", value: 34.9 },
    { cell: "C6", formula: "=B6*12" },
    { cell: "D6", value: "2026-09-01" },
  ],
};

serverTest(
  "a row joins a budget, and its total, its chart and its rules follow",
  {},
  async (server, home) => {
    await python(home, BUDGET);
    await libreOffice(home, "xlsx", "made.xlsx");
    await shell(home, "cp ../office/made.xlsx budget.xlsx");
    const original = Deno.readFileSync(home.at("budget.xlsx"));
    const shown = (await read(server, "budget.xlsx")).join("\n");
    match(shown, /C2: 11400 \[=B2\*12, filled down to C5\]/);
    match(shown, /C3: 734.4 \|/);
    match(
      await refusal(server, "write_file", {
        path: "budget.xlsx",
        content: "a\n1",
        overwrite: true,
      }),
      /formulas and 2 sheets and charts.*edit_file/,
    );

    const appended = { sheet: "2026", append_rows: [["Gimnasio", 34.9, null, "2026-09-01"]] };
    await apply(server, "edit_file", { path: "made.xlsx", to: "edited-2.xlsx", ...appended });
    await apply(server, "edit_file", { path: "budget.xlsx", to: "edited-1.xlsx", ...GYM });
    const { preview } = await edit(server, "budget.xlsx", GYM);
    for (
      const line of [
        '2026!A6: (empty) → "Gimnasio"',
        "2026!C6: (empty) → 418.8 [=B6*12]",
        "[=SUM(B2:B5)] → 1089.1 [=SUM(B2:B6)]",
        `Resumen!B1: 104.2 [=SUMIF('2026'!B2:B5,"<100")] → 139.1 [=SUMIF('2026'!B2:B6,"<100")]`,
        "Chart: ='2026'!$B$2:$B$5 → ='2026'!$B$2:$B$6",
      ]
    ) ok(preview.includes(line), `${line} in ${preview}`);
    for (const name of ["edited-1.xlsx", "edited-2.xlsx"]) {
      const facts = await inExcel(
        home,
        name,
        `(lambda s: [s['B6'].number_format == s['B5'].number_format, s['A6'].font.b, s['A7'].font.b, s['D6'].value, s['C6'].value,
        s['B7'].comment.text, str(s.merged_cells), [(str(d.sqref), d.formula1) for d in s.data_validations.dataValidation],
        [(str(c.sqref), c.rules[0].formula[0]) for c in s.conditional_formatting], s._charts[0].anchor._from.row,
        s._charts[0].series[0].cat.numRef.f if s._charts[0].series[0].cat.numRef else s._charts[0].series[0].cat.strRef.f,
        [c.value for c in f['Resumen']['B'][1:]], v['Resumen']['B2'].value])(f['2026'])`,
      );
      deepEqual(facts, [
        true,
        false,
        true,
        "2026-09-01 00:00:00",
        "=B6*12",
        "Tope: 1200",
        "A9:C9",
        [["B2:B6", "$B$7"]],
        [["A2:A6", "B2>$B$7/2"]],
        10,
        "'2026'!$A$2:$A$6",
        ["='2026'!C7", "=SUM('2026'!B4:B5)"],
        13069.2,
      ]);
    }
    const [before, after] = [unzip(original), unzip(Deno.readFileSync(home.at("budget.xlsx")))];
    for (const part of ["xl/styles.xml", "xl/sharedStrings.xml"]) {
      deepEqual(
        after[part],
        before[part],
      );
    }
    match(after["xl/charts/chart1.xml"].toString(), /Gimnasio.*34\.9/s);
    match(after["xl/workbook.xml"].toString(), /\$A\$1:\$J\$31.*fullCalcOnLoad="1"/s);
    deepEqual((await compareWithLibreOffice(home, "edited-*.xlsx")).wrong, []);

    const { rows } = await edit(server, "edited-1.xlsx", {
      sheet: "2026",
      delete_rows: { from: 6 },
    });
    equal(rows.join("\n"), shown);
    await edit(server, "edited-1.xlsx", { sheet: "2026", delete_rows: { from: 3 } });
    doesNotMatch(Object.values(unzip(Deno.readFileSync(home.at("edited-1.xlsx")))).join(), /Luz/);
    await undo(server);
    await undo(server);
    await undo(server);
    deepEqual(Deno.readFileSync(home.at("budget.xlsx")), original);
  },
  WITH_OFFICE,
);

const HEAD = ["Qué", "Cuánto"];

serverTest("rows are appended to the data, whatever is around it", {
  "spacer.xlsx": workbook([
    ["Gastos"],
    [],
    HEAD,
    ["a", 1],
    ["b", 2],
    [],
    ["Suma", "=SUM(B4:B5)→3"],
    ["IVA", "=B7*0.21→0.63"],
    ["Firma", "Ana"],
  ]),
  "note.xlsx": workbook([[null, ...HEAD], [null, "a", 1], [null, "b", 2], [], [
    null,
    "Fuente: banco",
  ]]),
  "invoice.xlsx": workbook([[...HEAD, "Doble"], ["a", 1, "=B2*2→2"], [null, null, "=B3*2→0"], [
    "Total",
    null,
    "=SUM(C2:C3)→2",
  ]]),
  "balance.xlsx": workbook([[...HEAD, "Saldo"], ["a", 1, "=B2→1"], ["b", 2, "=C2+B3→3"], [
    "c",
    3,
    "=C3+B4→6",
  ]]),
  "sections.xlsx": workbook([
    HEAD,
    ["a", 1],
    ["b", 2],
    ["Total", "=SUM(B2:B3)→3"],
    [],
    HEAD,
    ["c", 1],
    ["d", 2],
    ["Total", "=B7+B8→3"],
  ]),
  "side.xlsx": workbook([[...HEAD, null, "Total"], ["a", 1, null, "=SUM(B2:B3)→3"], ["b", 2]]),
  "names.xlsx": workbook([["Nombre"], ["Ana"], ["Luis"], ["=COUNTA(A2:A3)→2"]]),
  "empty.xlsx": workbook([]),
  "blank.xlsx": workbook([HEAD, [], [], ["Total", "=SUM(B2:B3)→0"]]),
  "typed.xlsx": workbook([HEAD, ["a", 1], ["b", 2], ["Total", 3]]),
  "count.xlsx": workbook([HEAD, ["a", 1], ["b", 2], ["Cuántos", "=COUNTA(A2:A3)→2"]]),
  "kinds.xlsx": workbook([HEAD, ["a", 1], ["b", 2], ["a", "=SUMIF($A$2:$A$3,A4,$B$2:$B$3)→1"], [
    "b",
    "=SUMIF($A$2:$A$3,A5,$B$2:$B$3)→2",
  ]]),
  "beside.xlsx": workbook([[...HEAD, null, ...HEAD], ["a", 1, null, "a", "=SUMIF(A:A,D2,B:B)→1"], [
    "b",
    2,
    null,
    "b",
    "=SUMIF(A:A,D3,B:B)→2",
  ]]),
}, async (server) => {
  const append = (path, ...append_rows) => edit(server, path, { append_rows });
  deepEqual((await append("spacer.xlsx", ["c", 7])).rows.slice(4, 7), [
    "A6: c | B6: 7",
    "A8: Suma | B8: 10 [=SUM(B4:B6)]",
    "A9: IVA | B9: 2.1 [=B8*0.21]",
  ]);
  deepEqual((await append("note.xlsx", ["c", 7])).rows.slice(3), [
    "B4: c | C4: 7",
    "B6: Fuente: banco",
  ]);
  deepEqual((await append("invoice.xlsx", ["b", 2], ["c", 3])).rows.slice(2), [
    "A3: b | B3: 2 | C3: 4",
    "A4: c | B4: 3 | C4: 6",
    "A5: Total | C5: 12 [=SUM(C2:C4)]",
  ]);
  equal((await append("balance.xlsx", ["d", 4])).rows[4], "A5: d | B5: 4 | C5: 10");
  const inserted = await edit(server, "balance.xlsx", {
    insert_rows: { before: 4 },
    cells: [{ cell: "B4", value: 100 }],
  });
  deepEqual(inserted.rows.slice(2).map((row) => row.split("| C")[1]), [
    "3: 3 [=C2+B3, filled down to C6]",
    "4: 103",
    "5: 106",
    "6: 110",
  ]);
  const sections = await append("sections.xlsx", ["e", 7]);
  match(sections.preview, /several blocks.*row 8/);
  match(sections.preview, /S!B10 names its rows one by one/);
  const first = await edit(server, "sections.xlsx", {
    insert_rows: { before: 2 },
    cells: [{ cell: "B2", value: 7 }],
  });
  equal(first.rows[4], "A5: Total | B5: 10 [=SUM(B2:B4)]");
  match((await append("side.xlsx", ["c", 7])).rows[1], /D2: 10 \[=SUM\(B2:B4\)\]/);
  match(
    (await edit(server, "side.xlsx", { cells: [{ cell: "B5", value: 1 }] })).preview,
    /S!D2 reads a range that ends just above/,
  );
  equal((await append("names.xlsx", ["Eva"])).rows[4], "A5: 3 [=COUNTA(A2:A4)]");
  equal((await append("blank.xlsx", ["a", 7])).rows[2], "A5: Total | B5: 7 [=SUM(B2:B4)]");
  match((await append("typed.xlsx", ["c", 7])).preview, /S!B5 is a total that was typed/);
  equal((await append("count.xlsx", ["c", 7])).rows[4], "A5: Cuántos | B5: 3 [=COUNTA(A2:A4)]");
  equal((await append("kinds.xlsx", ["b", 7])).rows[5], "A6: b | B6: 9");
  deepEqual((await append("beside.xlsx", ["b", 7])).rows.slice(2), [
    "A3: b | B3: 2 | D3: b | E3: 9",
    "A4: b | B4: 7",
  ]);
  deepEqual((await append("empty.xlsx", HEAD)).rows, ["A1: Qué | B1: Cuánto"]);
});

serverTest("a value is never a formula, and a date is one only among dates", {
  "a.xlsx": workbook([["Día", "Nota", "N"], [' s="1"><v>46023</v>', "x", 1]]),
}, async (server, home) => {
  const append_rows = [["2026-02-28", "=1+1", "34,9"], ["28/02/2026", "2026-02-28", true], [
    null,
    " <a> & _x0041_ $& ",
    "007",
  ]];
  const { preview, rows } = await edit(server, "a.xlsx", { append_rows });
  deepEqual(rows.slice(2), [
    "A3: 2026-02-28 | B3: =1+1 | C3: 34,9",
    "A4: 28/02/2026 | B4: 2026-02-28 | C4: TRUE",
    "B5: <a> & _x0041_ $& | C5: 007",
  ]);
  match(preview, /S!A4 gets text in a column of dates/);
  match(preview, /S!C3 gets text among numbers/);
  match(partOf(home, "a.xlsx"), /<c r="A3" s="1"><v>46081<\/v>/);
  doesNotMatch(partOf(home, "a.xlsx"), /<f/);
  match(
    await server.ask("edit_file", { path: "a.xlsx", cells: [{ cell: "C2", value: 1 }] }),
    /already has that content/,
  );
});

// Debian's LibreOffice is older than this function.
serverTest(
  "XLOOKUP is worked out",
  { "a.xlsx": workbook([HEAD, ["a*", 1], ["b", 2], ["b", 3]]) },
  async (server) => {
    const cells = [
      '"B",A2:A4,B2:B4',
      '"b",A2:A4,B2:B4,,0,-1',
      '"*",A2:A4,B2:B4,"no"',
      '"z",A2:A4,B2:B4',
    ]
      .map((inside, at) => ({ cell: `${"ABCD"[at]}9`, formula: `XLOOKUP(${inside})` }));
    const { rows } = await edit(server, "a.xlsx", { cells });
    equal(rows[4].replace(/ \[.*?\]/g, ""), "A9: 2 | B9: 3 | C9: no | D9: #N/A");
  },
);

const CHAIN = 3000;

serverTest("a stale value is never shown", {
  "a.xlsx": workbook([[...HEAD, "Raro"], ["a", 1, "=BESSELJ(B2,1)→0.44"], [
    "b",
    2,
    "=BESSELJ(B3,1)→0.57",
  ], ["c", 3, "=C2+1→1.44"]]),
  "zeros.xlsx": workbook([[1, 2, "=B1*2→0", "=A1+C1→0"]], {
    settings: '<calcPr fullCalcOnLoad="1"/>',
  }),
  "circle.xlsx": workbook([[1, "=A1+C1→5", "=B1→5"]]),
  "upward.xlsx": workbook([...Array.from({ length: CHAIN }, (_, row) => [`=A${row + 2}+1→0`]), [
    0,
  ]]),
  "shared.xlsx": workbook([
    [
      1,
      '><f t="shared" ref="B1:B3" si="0">A1*2</f><v>2</v>',
      '><f t="array" ref="C1:C2">A1:A2*3</f><v>3</v>',
      '><f t="array" ref="D1:D2">_xlfn._xlws.SORT(A1:A2)</f><v>1</v>',
    ],
    [2, '><f t="shared" si="0"/><v>4</v>', 6, 2, "=C2→6"],
    [3, '><f t="shared" si="0"/><v>6</v>'],
  ]),
}, async (server, home) => {
  const set = (path, cell, value) => edit(server, path, { cells: [{ cell, value }] });
  const { preview, rows } = await set("a.xlsx", "B2", 5);
  match(preview, /S!C2 has no value until Excel opens the file, since it uses BESSELJ/);
  deepEqual(rows.slice(1).map((row) => row.split("| C")[1]), [
    "2: =BESSELJ(B2,1) [no saved value]",
    "3: 0.57 [=BESSELJ(B3,1)]",
    "4: =C2+1 [no saved value]",
  ]);
  match(
    await server.ask("query_table", { path: "a.xlsx", sql: "SELECT sum(Raro) FROM t" }),
    /no saved value/,
  );
  match((await set("zeros.xlsx", "A1", 10)).rows[0], /D1: 14 /);
  match((await set("circle.xlsx", "A1", 2)).preview, /depends on itself/);
  match((await set("upward.xlsx", `A${CHAIN + 1}`, 5)).rows[0], new RegExp(`A1: ${CHAIN + 5} `));

  equal(
    (await set("shared.xlsx", "A2", 7)).rows[1],
    "A2: 7 | B2: 14 | C2: 21 | D2: = [no saved value] | E2: 21 [=C2]",
  );
  ok(partOf(home, "shared.xlsx", "xl/calcChain.xml"));
  match((await set("shared.xlsx", "B1", 0)).rows[1], /B2: 14 \[=A2\*2, filled down to B3\]/);
  equal(partOf(home, "shared.xlsx", "xl/calcChain.xml"), undefined);
  const cells = [{ cell: "F1", formula: "sum(a2:a3*b2:b3)" }, {
    cell: "G1",
    formula: '=IFS(A2>0,"x")',
  }];
  match(
    (await edit(server, "shared.xlsx", { insert_rows: { before: 1 }, cells })).rows[0],
    /F1: 98 .* G1: x \[=IFS\(/,
  );
  match(
    partOf(home, "shared.xlsx"),
    /<f t="array" ref="F1">SUM\(A2:A3\*B2:B3\).*_xlfn\.IFS.*<f t="array" ref="C2:C3">A2:A3\*3/,
  );
});

const OTHER_DIALECT = `<x:worksheet xmlns:x="${SCHEMAS}/spreadsheetml/2006/main"><x:sheetData>
  <x:row><x:c s='1'><x:v>0</x:v></x:c> <x:c><x:v>2</x:v></x:c></x:row>
  <x:row><x:c/> <x:c><x:f>YEAR(A1)+B1</x:f><x:v>1906</x:v></x:c></x:row>
</x:sheetData></x:worksheet>`;

serverTest("a sheet with prefixes, no addresses and the 1904 dates is edited like any other", {
  "a.xlsx": workbook([], {
    settings: '<workbookPr date1904="1"/>',
    parts: { "xl/worksheets/sheet1.xml": OTHER_DIALECT },
  }),
}, async (server) => {
  const { rows } = await edit(server, "a.xlsx", {
    insert_rows: { before: 1 },
    cells: [{ cell: "A2", value: "2026-01-01" }],
  });
  deepEqual(rows, ["A2: 2026-01-01 | B2: 2", "B3: 2028 [=YEAR(A2)+B2]"]);
});

serverTest("rules, merges, links and breaks move with their rows", {
  "a.xlsx": workbook([HEAD, ["a", 1], ["b", 2], ["c", 3], ["Total", "=SUM(B2:B4)→6"]], {
    after: '<autoFilter ref="A1:B4"/><mergeCells><mergeCell ref="C4:D4"/></mergeCells>' +
      '<conditionalFormatting sqref="A2:A4"><cfRule><formula>B2=$B$5</formula></cfRule></conditionalFormatting>' +
      '<dataValidations count="1"><dataValidation sqref="B2"/></dataValidations>' +
      '<hyperlinks><hyperlink ref="A3" location="S!B5"/></hyperlinks><rowBreaks><brk id="5"/></rowBreaks>',
  }),
}, async (server, home) => {
  await edit(server, "a.xlsx", { delete_rows: { from: 2 }, append_rows: [["d", 4], ["e", 5]] });
  equal(
    partOf(home, "a.xlsx").split("</sheetData>")[1],
    '<autoFilter ref="A1:B5"/><mergeCells><mergeCell ref="C3:D3"/><mergeCell ref="C4:D4"/><mergeCell ref="C5:D5"/></mergeCells>' +
      '<conditionalFormatting sqref="A2:A5"><cfRule><formula>B2=$B$6</formula></cfRule></conditionalFormatting>' +
      '<hyperlinks><hyperlink ref="A2" location="S!B6"/></hyperlinks><rowBreaks><brk id="6"/></rowBreaks></worksheet>',
  );
});

const WITH_PARTS = workbook([
  HEAD,
  ["a", 1],
  ["b", 2],
  ["Total", "=SUBTOTAL(109,T[Cuánto])→3"],
  [],
  ["Etiquetas"],
  ["a", 1],
  ["Unidas"],
  ['><f t="array" ref="A9:A10">B2:B3</f><v>1</v>'],
  [2],
], {
  after: '<mergeCells count="1"><mergeCell ref="A8:B8"/></mergeCells>',
  linked: [["table", "../tables/table1.xml"], ["pivotTable", "../pivotTables/pivotTable1.xml"]],
  parts: {
    "xl/tables/table1.xml":
      `<table ${MAIN} displayName="T" ref="A1:B4" totalsRowCount="1"><autoFilter ref="A1:B3"/><tableColumns><tableColumn name="Qué"/><tableColumn name="Cuánto"/></tableColumns></table>`,
    "xl/pivotTables/pivotTable1.xml":
      `<pivotTableDefinition ${MAIN}><location ref="A6:B7"/></pivotTableDefinition>`,
    "xl/pivotCache/pivotCacheDefinition1.xml":
      `<pivotCacheDefinition ${MAIN}><cacheSource><worksheetSource ref="A1:B3" sheet="S"/></cacheSource></pivotCacheDefinition>`,
    "xl/vbaProject.bin": new Uint8Array([0xd0, 0xcf, 0, 255]),
  },
});

serverTest("tables, pivots and macros survive", { "a.xlsm": WITH_PARTS }, async (server, home) => {
  const { preview, rows } = await edit(server, "a.xlsm", { append_rows: [["c", 4]] });
  equal(rows[4], "A5: Total | B5: 7 [=SUBTOTAL(109,T[Cuánto])]");
  match(
    preview,
    /macros are kept.*pivot table is made from cells that change.*Table T: A1:B4 → A1:B5/s,
  );
  const queried = await server.ask("query_table", { path: "a.xlsm", sql: "SELECT * FROM t" });
  match(queried, /pivot table is as Excel last refreshed it/);
  const parts = unzip(Deno.readFileSync(home.at("a.xlsm")));
  match(parts["xl/tables/table1.xml"].toString(), /ref="A1:B5".*autoFilter ref="A1:B4"/);
  match(parts["xl/pivotTables/pivotTable1.xml"].toString(), /ref="A7:B8"/);
  match(
    parts["xl/pivotCache/pivotCacheDefinition1.xml"].toString(),
    /refreshOnLoad="1".*ref="A1:B4"/,
  );
  deepEqual(parts["xl/vbaProject.bin"], unzip(WITH_PARTS)["xl/vbaProject.bin"]);
  await edit(server, "a.xlsm", { delete_rows: { from: 9 } });
  doesNotMatch(partOf(home, "a.xlsm"), /mergeCell/);
});

serverTest("what cannot be kept, or is not clear, is refused with the reason", {
  "a.xlsx": WITH_PARTS,
  "open.xlsx": WITH_PARTS,
  "~$open.xlsx": "Ana",
  "cut.xlsx": WITH_PARTS.slice(0, 900),
  "a.txt": "a",
}, async (server, home) => {
  const before = home.snapshot();
  const value = (cell) => ({ cells: [{ cell, value: 1 }] });
  const formula = (formula) => ({ cells: [{ cell: "D1", formula }] });
  for (
    const [args, reason] of [
      [value("A1"), /heading of the table "T"/],
      [value("B7"), /in a pivot table/],
      [value("B8"), /merged cells A8:B8/],
      [value("A10"), /array formula in A9:A10/],
      [value("A1:B2"), /not one cell/],
      [value("A0"), /not one cell/],
      [{ cells: [{ cell: "D1" }] }, /either a value or a formula/],
      [{ cells: [...value("D1").cells, ...value("d1").cells] }, /given twice/],
      [{ ...value("D1"), sheet: "Otra" }, /no sheet "Otra"/],
      [{ delete_rows: { from: 1 } }, /header of the table/],
      [{ delete_rows: { from: 2, count: 2 } }, /would have no rows/],
      [{ delete_rows: { from: 99 } }, /ends at row 10/],
      [{ insert_rows: { before: 7 } }, /cut the pivot table/],
      [{ insert_rows: { before: 10 } }, /cut the array formula/],
      [{ insert_rows: { before: 2_000_000 } }, /ends at row 1048576/],
      [formula("=SUMA(B2:B3)"), /in English/],
      [formula("=ROUND(B2;2)"), /in English/],
      [formula("=SUM(B2"), /not well formed/],
      [formula("="), /not well formed/],
      [formula("=Otra!A1"), /sheet that is not there/],
      [formula("=Nada*2"), /does not have/],
      [formula("=B2:B3*2"), /several values/],
      [formula("=UNIQUE(A2:A3)"), /several values/],
      [formula("=WEBSERVICE(A2)"), /reaches outside/],
      [formula("=[b.xlsx]S!A1"), /another workbook/],
      [{ edits: [{ old_text: "a", new_text: "b" }] }, /edited by cell/],
      [{}, /edited by cell/],
      [{ ...value("D1"), path: "a.txt" }, /no cells or sheets/],
      [{ ...value("D1"), path: "open.xlsx" }, /lock file/],
      [{ ...value("D1"), path: "cut.xlsx" }, /Cannot edit "cut.xlsx"/],
    ]
  ) match(await refusal(server, "edit_file", { path: "a.xlsx", confirm: true, ...args }), reason);
  deepEqual(home.snapshot(), before);
});

Deno.test("on a terminal a workbook is edited, and its plan holds in a new process", async () => {
  using home = new Home({
    "a.xlsx": workbook([HEAD, ["a", 1], ["b", 2], ["Total", "=SUM(B2:B3)→3"]]),
  });
  const command = [
    "edit",
    home.at("a.xlsx"),
    "--append-rows",
    '[["c", 4]]',
    "--cell",
    "B2=10",
    "--formula",
    "C5=B5*2",
  ];
  const { out } = await home.run(command);
  match(out, /S!C5: \(empty\) → 32 \[=B5\*2\]/);
  equal(
    (await home.run([...command, "--confirm", "--plan-id", /--plan-id (\w+)/.exec(out)![1]])).code,
    0,
  );
  match(partOf(home, "a.xlsx"), /SUM\(B2:B4\)<\/f><v>16</);
});

const balances = (rows) =>
  rows.flatMap((row) => /\bC\d+: (-?\d+|#REF!)/.exec(row)?.[1] ?? []).join(" ");

serverTest("a running balance takes in new rows and closes over deleted ones, at either end", {
  "down.xlsx": workbook([
    [...HEAD, "Saldo", null, "=C4→107"],
    ["a", 1, "=100+B2→101"],
    ["b", 2, "=C2+B3→103"],
    ["c", 4, "=C3+B4→107"],
  ]),
  "up.xlsx": workbook([
    [...HEAD, "Saldo"],
    ["c", 4, "=C3+B2→107"],
    ["b", 2, "=C4+B3→103"],
    ["a", 1, "=100+B4→101"],
  ]),
}, async (server) => {
  const insert = (before, count) => ({
    insert_rows: { before, count },
    cells: [{ cell: `B${before}`, value: 10 }],
  });
  const cases = [
    ["down.xlsx", insert(2, 1), "110 111 113 117"],
    ["down.xlsx", insert(2, 2), "110 110 111 113 117"],
    ["down.xlsx", insert(4, 2), "101 103 113 113 117"],
    ["down.xlsx", { delete_rows: { from: 2 } }, "102 106"],
    ["down.xlsx", { delete_rows: { from: 3 } }, "101 105"],
    ["down.xlsx", { delete_rows: { from: 2, count: 2 } }, "104"],
    ["up.xlsx", insert(2, 1), "117 107 103 101"],
    ["up.xlsx", insert(4, 1), "117 113 111 101"],
    ["up.xlsx", { append_rows: [["z", 10]] }, "117 113 111 110"],
    ["up.xlsx", { delete_rows: { from: 3 } }, "105 101"],
    ["up.xlsx", { delete_rows: { from: 4 } }, "106 102"],
  ];
  for (const [path, args, expected] of cases) {
    equal(balances((await edit(server, path, args)).rows), expected, path + JSON.stringify(args));
    await undo(server);
  }
  const { preview } = await edit(server, "down.xlsx", { append_rows: [["d", 8]] });
  match(preview, /S!E1 reads the balance as it was before the new rows/);
});

serverTest("a section's subtotal grows, and a total in the next block is not this one's", {
  "sections.xlsx": workbook([
    HEAD,
    ["Casa"],
    ["a", 1],
    ["b", 2],
    ["Subtotal", "=SUM(B3:B4)→3"],
    ["Ocio"],
    ["c", 4],
    ["d", 8],
    ["Subtotal", "=SUM(B7:B8)→12"],
    ["Total", "=B5+B9→15"],
  ]),
  "beside.xlsx": workbook([HEAD, ["a", 1, null, "x", 5], ["b", 2, null, "y", 6], [
    "c",
    3,
    null,
    "Total",
    "=SUM(E2:E3)→11",
  ]]),
}, async (server) => {
  for (const before of [3, 5, 7, 9]) {
    const args = { insert_rows: { before }, cells: [{ cell: `B${before}`, value: 100 }] };
    match((await edit(server, "sections.xlsx", args)).rows.at(-1), /B11: 115 /, `${before}`);
    await undo(server);
  }
  const { preview } = await edit(server, "beside.xlsx", { delete_rows: { from: 3 } });
  doesNotMatch(preview, /typed as a number/);
});

serverTest("a flat list is one row, and a date that is moved is shown as a date", {
  "a.xlsx": workbook([HEAD, ["a", 1, null, ' s="1"><v>46023</v>']]),
}, async (server) => {
  equal((await edit(server, "a.xlsx", { append_rows: ["b", 2] })).rows.at(-1), "A3: b | B3: 2");
  const mixed = { path: "a.xlsx", append_rows: [["c", 3], "d"] };
  match(await refusal(server, "edit_file", mixed), /mixes rows and cells/);
  const cells = [{ cell: "E2", formula: "=D2+30" }, { cell: "F2", formula: "=E2-D2" }];
  match((await edit(server, "a.xlsx", { cells })).rows[1], /E2: 2026-01-31.*F2: 30 /);
});

serverTest("a ledger with an opening balance and numbered rows stays whole", {
  "a.xlsx": workbook([
    [...HEAD, "Saldo", "N"],
    ["Saldo inicial", null, 100, 1],
    ["a", 1, "=C2+B3→101", "=D2+1→2"],
    ["b", 2, "=C3+B4→103", "=D3+1→3"],
    ["Total", "=SUM(B3:B4)→3"],
  ]),
}, async (server) => {
  for (const before of [3, 5]) {
    const args = { insert_rows: { before }, cells: [{ cell: `B${before}`, value: 10 }] };
    const { rows } = await edit(server, "a.xlsx", args);
    match(rows.slice(-2).join(), /C5: 113 \| D5: 4,A6: Total \| B6: 13 /);
    await undo(server);
  }
  const { rows } = await edit(server, "a.xlsx", { delete_rows: { from: 3 } });
  equal(rows[2], "A3: b | B3: 2 | C3: 102 [=C2+B3] | D3: 2 [=D2+1]");
  await undo(server);
  await edit(server, "a.xlsx", { insert_rows: { before: 4 } });
  const { preview } = await edit(server, "a.xlsx", { cells: [{ cell: "B4", value: 10 }] });
  match(preview, /S!C5 is a balance that skips the new cells/);
});
