/** One month of one account, in each format that banks export. */
import { text } from "./support.ts";

export const IBAN = "ES9121000418450200051332";
export const MOVEMENTS = ["2025-02-03 | -1032.98", "2025-02-14 | -0.1", "2025-02-28 | 1900"];

const ofxRow = (day: string, amount: string, name: string) =>
  `<STMTTRN><TRNTYPE>OTHER<DTPOSTED>202502${day}120000[-3:BRT]<TRNAMT>${amount}<FITID>${day}<NAME>${name}</STMTTRN>`;

const camtBalance = (code: string, amount: string) =>
  `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>`;
const camtRow = (day: string, amount: string, way: string, ...texts: string[]) =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${way}</CdtDbtInd><Sts>BOOK</Sts>
  <BookgDt><Dt>2025-02-${day}</Dt></BookgDt><NtryDtls>${
    texts.map((one) => `<TxDtls><RmtInf><Ustrd>${one}</Ustrd></RmtInf></TxDtls>`).join("")
  }</NtryDtls></Ntry>`;

const cents = (amount: number) => String(amount).padStart(14, "0");
const norma43Row = (day: string, way: number, amount: number, concept: string) => [
  `22    04182502${day}2502${day}99000${way}${cents(amount)}${"0".repeat(22)}`.padEnd(80),
  `2301${concept}`.padEnd(80),
];

export const EXPORTS = {
  "a.ofx": text(
    "OFXHEADER:100",
    "DATA:OFXSGML",
    "",
    `<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR<BANKACCTFROM><ACCTID>${IBAN}</BANKACCTFROM>`,
    "<BANKTRANLIST>",
    ofxRow("03", "-1032,98", "Rent"),
    ofxRow("14", "-0.10", "Fee"),
    ofxRow("28", "1900.00", "Payroll"),
    "</BANKTRANLIST><LEDGERBAL><BALAMT>2866.92<DTASOF>20250228</LEDGERBAL>",
    "</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>",
  ),
  "camt.xml": `<?xml version="1.0"?><Document><BkToCstmrStmt><Stmt>
    <Acct><Id><IBAN>${IBAN}</IBAN></Id><Ccy>EUR</Ccy></Acct>
    ${camtBalance("OPBD", "2000.00")}${camtBalance("CLBD", "2866.92")}
    ${camtRow("03", "1032.98", "DBIT", "Rent", "Garage")}${camtRow("14", "0.10", "DBIT", "Fee")}
    ${camtRow("28", "1900.00", "CRDT", "Payroll")}</Stmt></BkToCstmrStmt></Document>`,
  "swift.txt": text(
    ":20:STARTUMS",
    `:25:${IBAN}`,
    ":28C:2/1",
    ":60F:C250201EUR2000,",
    ":61:2502030203D1032,98NTRFNONREF",
    ":86:Rent",
    ":61:250214D0,1NMSCNONREF",
    ":86:Fee",
    ":61:250228C1900,NTRFNONREF",
    ":86:Payroll",
    ":62F:C250228EUR2866,92",
    "-",
  ),
  "cuaderno 43": text(
    `11210004180200051332250201250228${2}${cents(200000)}9783ANA`.padEnd(80),
    ...norma43Row("03", 1, 103298, "Rent"),
    ...norma43Row("14", 1, 10, "Fee"),
    ...norma43Row("28", 2, 190000, "Payroll"),
    `3321000418020005133200002${cents(103308)}00001${cents(190000)}2${cents(286692)}978`.padEnd(80),
  ),
  "money.qif": text(
    "!Type:Bank",
    ...["D02/03/2025", "T-1,032.98", "PRent", "LHome", "^"],
    ...["D02/14/2025", "T-0.10", "PFee", "^"],
    ...["D02/28/2025", "T1,900.00", "PPayroll", "^"],
  ),
};
