/** OFX and QFX, as SGML or as XML. In the first a value's tag is not closed, so tags nest. */
import { readPlain } from "../../money.ts";
import { type Element, parseXml } from "../../xml.ts";
import type { Claim, Movement } from "../statement.ts";
import { CUT_SHORT, joinTexts, readLongDay, required, toPeriod } from "./fields.ts";

const STATEMENTS = ["STMTRS", "CCSTMTRS", "INVSTMTRS", "LOANSTMTRS"];

export function readOfx(text: string): Claim[] {
  // A shop's name may have a bare `<`, and some banks write tags in lower case.
  const tidy = text.replace(/<(?![!?]|\/?[\w.]+\/?>)/g, "&lt;")
    .replace(/<\/?[\w.]+>/g, (tag) => tag.toUpperCase());
  const isWhole = tidy.includes("</OFX>");
  return parseXml(tidy).findAll("**").filter(({ name }) => STATEMENTS.includes(name))
    .map((statement) => readStatement(statement, isWhole));
}

function readStatement(statement: Element, isWhole: boolean): Claim {
  const read = (name: string): string | undefined => statement.read(`**/${name}`);
  const steps = statement.findAll("**/STMTTRN").map(readTransaction);
  const hasTrades = statement.findAll("**/INVTRAN").length > 0;
  return {
    layout: "OFX",
    account: read("ACCTID"),
    currency: read("CURDEF"),
    period: toPeriod(readLongDay(read("DTSTART")), readLongDay(read("DTEND"))),
    steps: steps.at(0)?.date! > steps.at(-1)?.date! ? steps.reverse() : steps,
    closing: readPlain(read("LEDGERBAL/**/BALAMT")),
    doubts: [
      ...isWhole ? [] : [CUT_SHORT],
      ...hasTrades ? ["Its trades in securities are not among the rows"] : [],
    ],
  };
}

function readTransaction(transaction: Element, index: number): Movement {
  const read = (name: string): string | undefined => transaction.read(`**/${name}`);
  const posted = readLongDay(read("DTPOSTED"));
  const made = readLongDay(read("DTUSER"));
  return {
    date: made ?? posted,
    otherDate: made && posted,
    description: joinTexts([read("NAME"), read("MEMO")]) || (read("TRNTYPE") ?? ""),
    amount: required(readPlain(read("TRNAMT"))),
    currency: read("CURRENCY/**/CURSYM"),
    id: read("FITID"),
    place: `transaction ${index + 1}`,
  };
}
