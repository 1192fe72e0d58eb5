/** The values that an edited workbook shows, beside those that LibreOffice works out. */
import { deepEqual, match, ok } from "node:assert/strict";
import { seeded } from "../../scripts/support/random.ts";
import { apply } from "../support/changes.ts";
import { repeats, serverTest } from "../support/harness.ts";
import { compareWithLibreOffice, libreOffice, WITH_OFFICE } from "../support/office.ts";
import { python, shell } from "../support/programs.ts";

/** Over the sheet D, whose rows 2 to 13 have a date, a kind, an amount and a count. */
const FORMULAS = `
SUM(D!C2:C13) | SUM(D!C:C) | SUM(Importes) | AVERAGE(D!C2:C13) | MIN(D!C2:C13) | MAX(D!C2:D13,5)
COUNT(D!A2:D13) | COUNTA(D!B:B) | COUNTBLANK(D!C2:C13) | MEDIAN(D!C2:C13) | PRODUCT(D!D2:D5)
STDEV(D!C2:C13) | LARGE(D!C2:C13,2) | SMALL(D!C2:C13,3) | RANK(MAX(D!D2:D13),D!D2:D13,1)
SUBTOTAL(9,D!C2:C13) | SUBTOTAL(101,D!C2:C13) | SUMIF(D!B2:B13,"luz",D!C2:C13) | SUMIF(D!C2:C13,">0")
SUMIF(D!B:B,"A*",D!C:C) | SUMIF(D!B2:B13,"<>Luz",D!C2:C13) | COUNTIF(D!B2:B13,"?a?") | COUNTIF(D!D2:D13,3)
SUMIFS(D!C2:C13,D!B2:B13,"Gas",D!A2:A13,">="&DATE(2026,3,1)) | COUNTIFS(D!C2:C13,"<100",D!D2:D13,">=2")
AVERAGEIF(D!B2:B13,"Agua",D!C2:C13) | _xlfn.MAXIFS(D!C2:C13,D!B2:B13,"Luz") | COUNTIF(D!C2:C13,"")
SUMPRODUCT(D!C2:C13,D!D2:D13) | SUMPRODUCT((D!B2:B13="Luz")*D!D2:D13) | SUMPRODUCT(--(D!D2:D13>2))
IFERROR(VLOOKUP("Gas",D!B2:D13,2,FALSE),"no") | VLOOKUP(SUM(D!D2:D13),{0,"bajo";30,"medio";45,"alto"},2)
INDEX(D!B2:B13,MATCH(MAX(D!C2:C13),D!C2:C13,0)) | HLOOKUP("Importe",D!A1:D13,3,FALSE) | MATCH("Ca*",D!B2:B13,0)
INDEX(D!A2:D13,2,3) | SUM(INDEX(D!A2:D13,0,4)) | SUM(OFFSET(D!C1,1,0,3,1)) | INDIRECT("D!C3") | ROWS(D!C2:C13)
ROW(D!C13) | ROUND(SUM(D!C2:C13)*Iva,2) | ROUND(1.005,2)+ROUND(-2.5,0)+ROUND(1250,-2) | ROUNDUP(D!C2/3,1)
ROUNDDOWN(D!C3/7,2) | INT(D!C2) | TRUNC(D!C3) | MOD(D!C2,7) | ABS(D!C2)^2-D!D2% | -D!D2^2 | SQRT(D!D3)
CEILING(ABS(D!C2),0.05) | MROUND(ABS(D!C3),5) | D!C2/(D!D2-3) | 0.1+0.2=0.3 | 1-0.9-0.1 | D!B2+1
IF(AND(D!C2>0,OR(D!D2>2,NOT(D!D3=1))),"sí","no") | IF(D!C2="","vacío",D!C2) | D!B2<D!B3 | D!B2="LUZ"
_xlfn.IFS(D!D2>3,"a",D!D2>1,"b",TRUE,"c") | _xlfn.SWITCH(D!D2,1,"uno",2,"dos","más") | CHOOSE(D!D2,"a","b","c","d","e")
ISBLANK(D!C4) | ISNUMBER(D!C5) | _xlfn.IFNA(MATCH("x",D!B2:B13,0),0) | D!B2&": "&D!C2 | LEN(TRIM(" a  "&D!B3))
UPPER(LEFT(D!B2,2))&LOWER(RIGHT(D!B3))&MID(D!B4,2,2) | PROPER(D!B2&" y más") | SUBSTITUTE(D!B2,"a","o")
IFERROR(SEARCH("A",D!B2),0)+IFERROR(FIND("u",D!B3),0) | _xlfn.TEXTJOIN(", ",TRUE,D!B2:B13) | CONCATENATE(D!B2,D!D2)
YEAR(MAX(D!A2:A13))*100+MONTH(MAX(D!A2:A13))+DAY(MIN(D!A2:A13)) | EDATE(MAX(D!A2:A13),-1) | EOMONTH(MIN(D!A2:A13),1)
WEEKDAY(MAX(D!A2:A13),2) | DATEDIF(MIN(D!A2:A13),MAX(D!A2:A13),"m") | DATE(2026,D!D2+11,31) | HOUR(TIME(D!D2,75,0))
PMT(0.04/12,120,SUM(D!D2:D13)) | FV(0.03,10,-D!D2,-100) | PV(0.05,8,D!D3) | IPMT(0.01,3,24,D!D2*100) | NPV(0.1,D!C2:C13)
ROUND(STDEVP(D!C2:C13),6) | AVERAGEIFS(D!D2:D13,D!D2:D13,">1") | _xlfn.MINIFS(D!D2:D13,D!B2:B13,"<>Luz") | PPMT(0.01,2,12,D!D2)
FLOOR(D!D2*1.3,0.5)+QUOTIENT(D!D3,2)+SIGN(D!C2)+POWER(D!D2,0.5)+EXP(D!D2)+LN(D!D3)+LOG10(D!D4)*PI() | VALUE("12")+COLUMNS(D!A2:D3)+COLUMN(D!C2)
_xlfn.DAYS(MAX(D!A2:A13),MIN(D!A2:A13))+MINUTE(D!D2/7)+SECOND(TIME(1,2,D!D3)) | _xlfn.CONCAT(D!B2:B3) | EXACT(D!B2,"Luz")
IF(ISTEXT(D!B2),ISNA(NA()),ISERROR(1/0)) | SUM(D:E!D2) | SUM(T[Importe]) | SUMIF(T[Tipo],"Luz",T[Doble])`
  .trim().split(/\n| \| /);

const KINDS = ["Luz", "Agua", "Gas", "Café", "Alquiler"];

const WORKBOOK = `import datetime, openpyxl
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table
book = openpyxl.Workbook()
data, table, sums = book.active, book.create_sheet('E'), book.create_sheet('Sumas')
data.title = 'D'
data.append(['Fecha', 'Tipo', 'Importe', 'Veces', 'Total', 'Acumulado', 'Parte'])
table.append(['Tipo', 'Importe', 'Doble'])
kinds = ${JSON.stringify(KINDS)}
for n in range(2, 14):
    data.append([datetime.date(2026, n - 1, 28), kinds[n % 5], n * 17.35 - 60, n % 5 + 1,
        f'=C{n}*D{n}', f'=SUM($C$2:C{n})', f'=IFERROR(C{n}/$C$14,0)'])
    table.append([kinds[n % 3], n * 1.1, '=T[[#This Row],[Importe]]*2'])
data.append([None, 'Total', '=SUM(C2:C13)', '=SUM(D2:D13)', '=SUM(E2:E13)'])
table.add_table(Table(displayName='T', ref='A1:C13'))
for name, text in [('Importes', 'D!$C$2:$C$13'), ('Iva', '0.21')]:
    defined = DefinedName(name, attr_text=text)
    if hasattr(book.defined_names, 'add'): book.defined_names.add(defined)
    else: book.defined_names.append(defined)
for formula in json.loads(r'''${JSON.stringify(FORMULAS)}'''): sums.append(['=' + formula])
book.save('made.xlsx')`;

serverTest(
  "over seeded edits, every value shown is the one that LibreOffice works out",
  {},
  async (server, home) => {
    await python(home, WORKBOOK);
    await libreOffice(home, "xlsx", "made.xlsx");
    await shell(home, "cp ../office/made.xlsx saved.xlsx");
    const random = seeded(28);
    const upTo = (most) => Math.floor(random() * most);
    const amount = () => (upTo(60_000) - 10_000) / 100;
    const record =
      () => [`2026-0${1 + upTo(9)}-1${upTo(9)}`, KINDS[upTo(5)], amount(), 1 + upTo(5)];
    const edits = [
      () => ({ sheet: "D", cells: [{ cell: `C${2 + upTo(6)}`, value: upTo(5) ? amount() : "" }] }),
      () => ({ sheet: "D", cells: [{ cell: `D${2 + upTo(3)}`, value: 1 + upTo(5) }] }),
      () => ({ sheet: "D", cells: [{ cell: `B${2 + upTo(3)}`, value: KINDS[upTo(5)] }] }),
      () => ({ sheet: "D", append_rows: [record(), record()].slice(upTo(2)) }),
      () => ({ sheet: "D", delete_rows: { from: 6 + upTo(2), count: 1 } }),
      () => ({ sheet: "E", append_rows: [[KINDS[upTo(5)], amount()]] }),
      (before = 2 + upTo(6)) => ({
        sheet: "D",
        insert_rows: { before },
        cells: record().map((value, column) => ({ cell: "ABCD"[column] + before, value })),
      }),
    ];
    const rounds = repeats(4);
    for (let round = 0; round < rounds; round++) {
      let path = round % 2 ? "made.xlsx" : "saved.xlsx";
      for (let step = 0; step < 4; step++) {
        const to = `edit-${round}-${step}.xlsx`;
        await apply(server, "edit_file", { path, to, ...edits[upTo(edits.length)]() });
        path = to;
      }
      const total = await server.ask("query_table", {
        path,
        sheet: "D",
        sql: "SELECT round(sum(Importe), 2) FROM t",
      });
      const [, shown] = /Total \| C\d+: (\S+)/.exec(
        await server.ask("read_file", { path, sheet: "D" }),
      )!;
      match(total, new RegExp(String(Number(Number(shown).toFixed(2)))));
    }
    const { compared, unsaved, wrong } = await compareWithLibreOffice(home, "edit-*.xlsx");
    deepEqual({ wrong, unsaved }, { wrong: [], unsaved: [] });
    ok(compared > rounds * 4 * FORMULAS.length);
  },
  WITH_OFFICE,
);
