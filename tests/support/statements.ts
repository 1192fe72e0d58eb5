/** Made-up statements, laid out as banks lay out theirs. Each has the same three transactions. */
import { Buffer } from "node:buffer";
import { workbook } from "./documents.ts";

const text = (...lines: string[]) => `${lines.join("\r\n")}\r\n`;
const latin = (...lines: string[]) => Buffer.from(text(...lines), "latin1");
const cells = (...row: string[]) =>
  `<tr>${row.map((cell) => `<td></td><td>${cell}</td>`).join("")}</tr>`;

/** For each file, its bytes, its column of dates, and how SQL gets a transaction's amount. */
export const STATEMENTS: Record<
  string,
  [content: string | Uint8Array, date: string, amount: string]
> = {
  "portugal.csv": [
    latin(
      "Consultar saldos e movimentos à ordem - 01-03-2025",
      "",
      'Conta ;="0123456789012" - EUR',
      "Data de início ;01-02-2025",
      "Data de fim ;28-02-2025",
      "",
      "Data mov. ;Data valor ;Descrição ;Débito ;Crédito ;Saldo contabilístico ;",
      "03-02-2025;03-02-2025;RENDA ;1.032,98;;967,02;",
      "14-02-2025;14-02-2025;TOTAL ;0,10;;966,92;",
      "28-02-2025;28-02-2025;ORDENADO ;;1.900;2.866,92;",
      " ; ; ; ;Saldo contabilístico ;2.866,92 EUR ;",
    ),
    "Data mov.",
    "ifnull(Crédito, 0) - ifnull(Débito, 0)",
  ],
  "summary first.csv": [
    text(
      "Description,,Summary Amt.",
      'Beginning balance as of 02/01/2025,,"2,000.00"',
      'Total credits,,"1,900.00"',
      'Total debits,,"-1,033.08"',
      'Ending balance as of 02/28/2025,,"2,866.92"',
      "",
      "Date,Description,Amount,Running Bal.",
      '02/01/2025,Beginning balance as of 02/01/2025,,"2,000.00"',
      '02/03/2025,"Rent "Elm St" flat","-1,032.98","967.02"',
      '02/14/2025,"Total Wine","-0.10","966.92"',
      '02/28/2025,"Payroll","1,900.00","2,866.92"',
    ),
    "Date",
    "Amount",
  ],
  "no header.csv": [
    text(
      '"02/03/2025","-1032.98","*","","RENT"',
      '"02/14/2025","-0.10","*","","FEE"',
      '"02/28/2025","1900.00","*","","PAYROLL"',
    ),
    "c1",
    "c2",
  ],
  "two sections.csv": [
    latin(
      "Extrato de: Ag: 1234 | Conta: 56789-0 | Entre 01/02/2025 e 28/02/2025",
      "Data;Histórico;Docto.;Crédito (R$);Débito (R$);Saldo (R$);",
      '31/01/25;SALDO ANTERIOR;;;;"2.000,00";',
      '03/02/25; Pagto Aluguel;0000123;;"-1.032,98";"967,02";',
      ";Imobiliaria Sol;;;",
      '14/02/25; Tarifa;0000124;;"-0,10";"966,92";',
      ';Total;;"0,00";"-1.033,08";"966,92"',
      "",
      "Os dados acima têm como base 01/03/2025 às 10:00 e estão sujeitos a alterações.",
      "Últimos Lançamentos",
      "Data;Histórico;Docto.;Crédito (R$);Débito (R$);Saldo (R$);",
      '28/02/25; Salario;0000125;"1.900,00";;"2.866,92";',
      "",
      "Saldos Invest Fácil",
      "Data;Histórico;Valor (R$);",
      '03/02/25;Aplicado;"500,00";',
      '04/02/25;Aplicado;"500,10";',
    ),
    "Data",
    'ifnull("Crédito (R$)", 0) + ifnull("Débito (R$)", 0)',
  ],
  "balances among rows.csv": [
    latin(
      '"Data","Lançamento","Detalhes","N° documento","Valor"',
      '"31/01/2025","Saldo Anterior","","","2.000,00 C"',
      '"03/02/2025","Pix - Enviado","03/02 10:15 Sol","20301","1.032,98 D"',
      '"00/00/0000","Saldo do dia","","","967,02 C"',
      '"14/02/2025","Tarifa","","21401","0,10 D"',
      '"28/02/2025","Pix - Recebido","","22801","1.900,00 C"',
      '"28/02/2025","S A L D O","","","2.866,92 C"',
    ),
    "Data",
    "Valor",
  ],
  "long footer.csv": [
    text(
      "Data ;Descrição ;Crédito ;Débito ;Saldo",
      "03/02/2025 ;Aluguel ;;-1.032,98;967,02",
      "14/02/2025 ;Tarifa ;;-0,10;966,92",
      "28/02/2025 ;Salário ;1.900,00;;2.866,92",
      "TOTAL;;1.900,00;-1.033,08;",
      "",
      "Saldo de conta corrente;;;;2.866,92",
      "Limite;;;;500,00",
      "Juros;;;;0,00",
      "IOF;;;;0,00",
      ";;;;3.366,92",
    ),
    "Data",
    "coalesce(Crédito, Débito)",
  ],
  "compact dates.txt": [
    text(
      '"Conta";"Data_Mov";"Historico";"Valor";"Deb_Cred"',
      '"0123001000456";"20250203";"ALUGUEL";"1032.98";"D"',
      '"0123001000456";"20250214";"TARIFA";"0.10";"D"',
      '"0123001000456";"20250228";"SALARIO";"1900.00";"C"',
    ),
    "Data_Mov",
    "iif(Deb_Cred = 'D', -Valor, Valor)",
  ],
  "germany.csv": [
    latin(
      ";",
      '"Umsätze Girokonto";"Zeitraum: 30 Tage";',
      '"Neuer Kontostand";"2.866,92 EUR";',
      "",
      '"Buchungstag";"Wertstellung";"Vorgang";"Buchungstext";"Umsatz in EUR";',
      '"03.02.2025";"03.02.2025";"Lastschrift";"Miete\r\nFebruar";"1.032,98-";',
      '"14.02.2025";"14.02.2025";"Entgelt";"Gebühr; Karte";"0,10-";',
      '"28.02.2025";"28.02.2025";"Gutschrift";"Lohn";"1.900,00";',
      "",
      '"Alter Kontostand";"2.000,00 EUR";',
      '"01.02.2025";;"Anfangssaldo";;"2.000,00";',
    ),
    "Buchungstag",
    '"Umsatz in EUR"',
  ],
  "web page.xls": [
    `<meta charset="utf-8"><style>td { color: red }</style><table><tr><td colspan=8>Movimientos</td></tr>
    ${cells("Titular:", "ANA PÉREZ")}${cells("Saldo:", "2.866,92&nbsp;EUR")}</table><table>
    ${cells("Fecha Operación", "Concepto", "Importe")}${
      cells("03/02/2025", "ALQUILER", "-1.032,98 &euro;")
    }
    ${cells("14/02/2025", "<b>COMISIÓN</b>", "-0,10 €")}${
      cells("28/02/2025", "NÓMINA", "1.900 €")
    }</table>`,
    "Fecha Operación",
    "Importe",
  ],
  "tabs.xls": [
    Buffer.from(
      text(
        "\ufeffsep=\t",
        "data\tlançamento\tvalor",
        "03/fev/2025\tAluguel\t-R$ 1.032,98",
        "14/fev/2025\tTarifa\tR$ -0,10",
        "28/fev/2025\tSalário\tR$\u00a01.900,00",
        "\t\tR$ 866,92",
      ),
      "utf16le",
    ),
    "data",
    "valor",
  ],
  ...Object.fromEntries(["xlsx", "xls", "ods", "xlml"].map((type) => [`spain.${type}`, [
    workbook(type, {
      Movimientos: [
        [],
        [null, "Cuenta", null, "Fecha"],
        [null, "ES00 0000 0000 0000 0000 0000", null, "01/03/2025 | 10:00:00"],
        [null, "Titular", null, "Saldo"],
        [null, "ANA PÉREZ", null, "2.866,92 EUR"],
        [],
        [null, "F. VALOR", "CONCEPTO", "IMPORTE", "Divisa", "SALDO", "Divisa"],
        [null, new Date(2025, 1, 3), "Alquiler", -1032.98, "EUR", 967.02, "EUR"],
        [null, "14/02/2025", "Comisión", "-0,10", "EUR", 966.92, "EUR"],
        [null, new Date(2025, 1, 28), "Nómina", 1900, "EUR", 2866.92, "EUR"],
        [],
        [null, "Documento sin valor contractual."],
      ],
    }),
    "F. VALOR",
    "IMPORTE",
  ]])),
};
