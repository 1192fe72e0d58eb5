/** ISO 20022's statement (camt.053) and its report (camt.052), in any version. */
import { count } from "../../../base/words.ts";
import { readPlain } from "../../money.ts";
import { type Element, parseXml } from "../../xml.ts";
import type { Claim, Movement } from "../statement.ts";
import { CUT_SHORT, joinTexts, readLongDay, required, toPeriod } from "./fields.ts";

export function readCamt(text: string): Claim[] {
  const isWhole = /<\/(\w+:)?BkToCstmr\w+>/.test(text);
  const document = parseXml(text);
  return ["BkToCstmrStmt/Stmt", "BkToCstmrAcctRpt/Rpt"]
    .flatMap((path) => document.findAll(`**/${path}`))
    .map((statement) => readStatement(statement, isWhole));
}

function readStatement(statement: Element, isWhole: boolean): Claim {
  const balances = statement.findAll("Bal");
  const withCode = (...codes: string[]): Element[] =>
    balances.filter((balance) => codes.includes(balance.read("Tp/CdOrPrtry/Cd") ?? ""));
  const interim = withCode("ITBD");
  const opening = withCode("OPBD", "PRCD")[0] ?? interim.shift();
  const closing = withCode("CLBD")[0] ?? interim.pop();
  const entries = statement.findAll("Ntry");
  const booked = entries.filter((entry) => (entry.read("Sts", "Sts/Cd") ?? "BOOK") === "BOOK");
  const pending = entries.length - booked.length;
  return {
    layout: "CAMT",
    account: statement.read("Acct/Id/IBAN", "Acct/Id/Othr/Id"),
    currency: statement.read("Acct/Ccy", "Bal/Amt@Ccy"),
    period: toPeriod(
      readLongDay(statement.read("FrToDt/FrDtTm")),
      readLongDay(statement.read("FrToDt/ToDtTm")),
    ),
    opening: opening && readSigned(opening),
    closing: closing && readSigned(closing),
    steps: booked.map(readEntry),
    remarks: pending > 0 ? [`${count(pending, "entry is", "entries are")} not booked yet`] : [],
    doubts: isWhole ? [] : [CUT_SHORT],
  };
}

/** A batch is one entry, as it is one movement of the account. */
function readEntry(entry: Element, index: number): Movement {
  const amount = readSigned(entry);
  const party = amount < 0 ? "Cdtr" : "Dbtr";
  const texts = [`RltdPties/${party}/**/Nm`, "RmtInf/Ustrd", "RmtInf/**/Ref", "AddtlTxInf"]
    .flatMap((path) => entry.readAll(`NtryDtls/TxDtls/${path}`).slice(0, 10));
  return {
    date: readLongDay(entry.read("BookgDt/*", "ValDt/*")),
    otherDate: readLongDay(entry.read("ValDt/*")),
    description: joinTexts([...texts, entry.read("AddtlNtryInf")]),
    amount,
    currency: entry.read("Amt@Ccy"),
    id: entry.read("AcctSvcrRef"),
    place: `entry ${index + 1}`,
  };
}

function readSigned(element: Element): number {
  const size = required(readPlain(element.read("Amt")));
  return element.read("CdtDbtInd") === "DBIT" ? 0 - size : size;
}
