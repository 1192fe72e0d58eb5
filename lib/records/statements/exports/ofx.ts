/** OFX and QFX, as SGML or as XML. In the first a value's tag is not closed, so tags nest. */
import { readPlain } from "../../money.ts";
import { type Element, parseXml } from "../../xml.ts";
import { isBalanceLine } from "../export_words.ts";
import type { Claim, Movement, Step } from "../statement.ts";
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
  const transactions = statement.findAll("**/STMTTRN");
  const isUnsigned = lacksSigns(transactions);
  const steps = transactions.map((transaction, index) => {
    const movement = readTransaction(transaction, index);
    const isTurned = isUnsigned && readType(transaction) === "DEBIT";
    return isTurned ? { ...movement, amount: 0 - movement.amount } : movement;
  }).map(toStep);
  const hasTrades = statement.findAll("**/INVTRAN").length > 0;
  return {
    layout: "OFX",
    account: read("ACCTID"),
    currency: read("CURDEF"),
    period: toPeriod(readLongDay(read("DTSTART")), readLongDay(read("DTEND"))),
    steps: steps.at(0)?.date! > steps.at(-1)?.date! ? steps.reverse() : steps,
    closing: readPlain(read("LEDGERBAL/**/BALAMT")),
    remarks: isUnsigned ? ["Its amounts have no signs, so their types decided"] : [],
    doubts: [
      ...isWhole ? [] : [CUT_SHORT],
      ...hasTrades ? ["Its trades in securities are not among the rows"] : [],
    ],
  };
}

/** The format asks for a minus on a debit, but some banks only say `DEBIT`. */
function lacksSigns(transactions: Element[]): boolean {
  const types = new Set(transactions.map(readType));
  return types.has("DEBIT") && types.has("CREDIT") &&
    !transactions.some((transaction) => transaction.read("**/TRNAMT")?.includes("-"));
}

function readType(transaction: Element): string | undefined {
  return transaction.read("**/TRNTYPE")?.toUpperCase();
}

/** Some banks list their balances as if they were movements. */
function toStep(movement: Movement): Step {
  const { amount, ...rest } = movement;
  return isBalanceLine(movement.description) ? { ...rest, balance: amount } : movement;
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
