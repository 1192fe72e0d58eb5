/** The tables `transactions` and `statements`. */
import { count, listSome, quote } from "../../base/words.ts";
import { defineColumns, type GivenTable } from "../../tables/loading/given.ts";
import type { Note } from "../../tables/note.ts";
import type { NamedFinding } from "../finding.ts";
import { describeUnread } from "../unread.ts";
import { describeCoverage, describeRepeats, findSpan, listChecks } from "./checks.ts";
import { joinStatements, type Ledger } from "./ledger.ts";

const TRANSACTIONS = defineColumns({
  date: "date",
  description: "text",
  amount: "money",
  currency: "text",
  balance: "money",
  category: "text",
  account: "text",
  file: "text",
  place: "text",
});

const STATEMENTS = defineColumns({
  file: "text",
  account: "text",
  first_date: "date",
  last_date: "date",
  rows: "integer",
  opening: "number",
  closing: "number",
  status: "text",
  detail: "text",
});

export function buildLedgerTables(findings: NamedFinding[]): GivenTable[] {
  const ledger = joinStatements(
    findings.flatMap(({ file, hash = file, isRecognised, statements = [] }) =>
      statements.map((statement) => ({ ...statement, file, hash, isRecognised }))
    ),
  );
  const others = findings.filter(({ statements, problem, waiting }) =>
    !statements?.length && !problem && !waiting
  );
  const rest = others.length > 0
    ? `. ${count(others.length, "other file is", "other files are")} no statement`
    : "";
  const coverage: Note = { text: `From ${describeCoverage(ledger)}${rest}`, standsAlone: true };
  const missed = [...describeUnread(findings, "statements"), ...describeUnsure(findings)];
  const transactions: GivenTable = {
    name: "transactions",
    columns: TRANSACTIONS,
    rows: ledger.bookings.map(({ movement, statement }) => {
      const { date, description, amount, currency = statement.currency, balance, category, place } =
        movement;
      return [
        date,
        description,
        amount,
        currency,
        balance,
        category,
        statement.account,
        statement.file,
        place,
      ];
    }),
    notes: [
      coverage,
      ...missed,
      ...listChecks(ledger),
      ...describeUncategorised(ledger),
      ...describeRepeats(ledger),
    ],
    repeats: ledger.overlaps.filter(({ isProved }) => isProved).map((
      { repeat: { movement, statement }, original },
    ) => ({
      file: statement.file,
      text: [
        movement.place,
        movement.date,
        movement.description,
        movement.amount,
        `as in ${original.statement.file}`,
      ].join(" | "),
    })),
  };
  const statements: GivenTable = {
    name: "statements",
    columns: STATEMENTS,
    rows: ledger.statements.map((statement) => {
      const { file, account, rows, opening, closing, status, detail, doubts = [] } = statement;
      const [first, last] = findSpan(statement) ?? [];
      const said = [detail, ...doubts].filter(Boolean).join(". ") || undefined;
      return [file, account, first, last, rows.length, opening, closing, status, said];
    }),
    notes: [coverage, ...missed],
  };
  return [transactions, statements];
}

/** A total by category would leave such rows out, and still look whole. */
function describeUncategorised({ bookings }: Ledger): Note[] {
  const lacking = bookings.filter(({ movement }) => !movement.category).length;
  if (lacking === 0) return [];
  const text = `The bank gives no category for ${lacking} of ${count(bookings.length, "row")}. ` +
    "To total a kind of spending, match on description";
  return [{ text, columns: ["category"], isCheck: lacking < bookings.length }];
}

function describeUnsure(findings: NamedFinding[]): Note[] {
  const files = findings.filter(({ isUnsure, statements }) => isUnsure && !statements?.length);
  if (files.length === 0) return [];
  const text =
    "Not counted, since nothing shows that their dated amounts are a bank's, or which way " +
    `they went: ${listSome(files.map(({ file }) => quote(file)))}. Query one as t`;
  return [{ text, isCheck: true }];
}
