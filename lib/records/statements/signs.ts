/** Gives each amount of a draft the sign that its column, its mark or its title calls for. */
import type { Sign } from "../../tables/loading/signs.ts";
import { folded } from "../../tables/vocabulary.ts";
import type { Figure } from "../paper/tokens.ts";
import type { DraftRow, Section } from "./draft.ts";
import type { Step } from "./statement.ts";
import { guessWay, REPAYMENT } from "./words.ts";

export interface SignedRow extends Step {
  printed: DraftRow;
  /** Only its words speak for its sign. */
  isGuess?: boolean;
}

type Paid = DraftRow & { amount: Figure };

/** The sign that a row's printed amount is multiplied by, if the statement shows one. */
type Signer = (row: Paid) => Sign | undefined;

export function signRows(sections: Section[], isCard: boolean): SignedRow[] {
  const paid = sections.flatMap(({ rows }) => rows).filter(isPaid);
  const inColumns = signByColumn(paid);
  const unmarked = paid.filter(({ column, amount }) => !column && !amount.side);
  const asPrinted = signAsPrinted(paid, unmarked, isCard);
  return sections.flatMap((section) => {
    const byTitle = signByTitle(section, isCard);
    return section.rows.map((row): SignedRow => {
      const { amount: _, balance: __, ...rest } = row;
      if (!isPaid(row)) return { ...rest, printed: row };
      // A mark is already in the value's sign.
      const marked = row.amount.side ? 1 : undefined;
      const sign = inColumns(row) ?? marked ?? byTitle(row) ?? asPrinted(row);
      const amount = row.amount.value * (sign ?? guessWay(row.description)) + 0;
      return { ...rest, printed: row, amount, isGuess: sign === undefined };
    });
  });
}

function isPaid(row: DraftRow): row is Paid {
  return row.amount !== undefined;
}

/** The sign that most of some rows are printed with. */
function findLean(rows: Paid[]): Sign {
  return rows.reduce((sum, { amount }) => sum + Math.sign(amount.value), 0) < 0 ? -1 : 1;
}

/** A column of debits may print them with a minus or without, and a reversal the other way. */
function signByColumn(paid: Paid[]): Signer {
  const debitLean = findLean(paid.filter(({ column }) => column === -1));
  const credits = paid.filter(({ column }) => column === 1);
  const creditLean = credits.every(({ amount }) => amount.value <= 0) ? -1 : 1;
  return ({ column }) => column && (column === 1 ? creditLean : -debitLean as Sign);
}

function signByTitle({ way, rows }: Section, isCard: boolean): Signer {
  const paid = rows.filter(isPaid);
  const lean = findLean(paid);
  const isMixed = paid.some(({ amount }) => amount.value * lean < 0);
  if (!way || (isMixed && !isCard)) return () => undefined;
  return () => way * lean as Sign;
}

function signAsPrinted(paid: Paid[], unmarked: Paid[], isCard: boolean): Signer {
  const sides = new Set(paid.map(({ amount }) => amount.side));
  const hasMinus = unmarked.some(({ amount }) => amount.value < 0);
  const hasPlus = unmarked.some(({ amount }) => amount.hasPlus);
  if (!hasMinus && sides.has("credit") !== sides.has("debit")) {
    return () => sides.has("credit") ? -1 : 1;
  }
  if (!hasMinus && hasPlus && unmarked.some(({ amount }) => !amount.hasPlus)) {
    return ({ amount }) => amount.hasPlus ? 1 : -1;
  }
  if (!isCard) return () => hasMinus || hasPlus ? 1 : undefined;
  const isRepayment = ({ description }: Paid): boolean => REPAYMENT.test(folded(description));
  if (!hasMinus) return (row) => isRepayment(row) ? 1 : -1;
  const repayments = unmarked.filter(isRepayment);
  const sign = repayments.length > 0 ? findLean(repayments) : -findLean(unmarked) as Sign;
  return () => sign;
}
