/** What the columns of a statement are for: its date, its amounts, its running balance and so on. */
import { isCurrency } from "../../math/currency.ts";
import {
  findSigns,
  namesCredit,
  namesDebit,
  type Sign,
  signOf,
  type Signs,
} from "../loading/signs.ts";
import { anyOf, namesAccount, namesMoney, naming } from "../vocabulary.ts";
import { type Column, readValue, type Value } from "./columns.ts";
import type { ParsedRow } from "./layout.ts";

/** Each is a column's place in the grid. */
export interface Roles {
  date?: number;
  description?: number;
  /** The amounts, or only the debits if the credits have a column of their own. */
  amount?: number;
  /** That column, and the signs that make a debit negative and a credit positive. */
  credit?: { index: number; debitSign: Sign; creditSign: Sign };
  signs?: Signs;
  balance?: number;
  /** What the bank calls each transaction. */
  id?: number;
  account?: number;
  currencies: number[];
  /** Every column of quantities but the balance. */
  numbers: number[];
}

export type CellReader<Row> = (row: Row, index: number) => Value | undefined;

const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
/** Enough rows to show what a column is for. */
const SAMPLE_ROWS = 200;

export const namesBalance: (heading: string) => boolean = naming(
  anyOf("balance bal saldo solde kontostand disponible"),
);
export const namesAmount: (heading: string) => boolean = naming(
  anyOf("amount importe monto valor montante montant importo betrag bedrag"),
);
export const namesDescription: (heading: string) => boolean = naming(
  anyOf(
    "descri[a-z]+ concepto historico lancamento payee merchant libelle details? memo buchungstext",
  ),
);
const namesId = naming(anyOf("id fitid uuid identificador identifier"));
const namesReference = naming(
  anyOf(`ref reference referencia referenz documento docto doc folio comprobante volgnr
    (?:transaction|operacion|movimiento|operacao)\\W(?:number|no|code)
    (?:n|no|num|numero|codigo)\\W+(?:de\\W|da\\W)?(?:operacion|movimiento|operacao|transacao|apunte)`),
);
const namesOwnAccount = naming(
  anyOf("iban auftragskonto kontonummer rekening compte account\\Wname"),
);
const namesName = naming(anyOf("name"));
const namesCurrency = naming(
  anyOf("currency ccy moneda moeda divisa devise wahrung waehrung munt"),
);

/** Whether two amounts are the same, but for the noise of binary arithmetic. */
export function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.005;
}

/** `rows` are the first of the table. */
export function findRoles(columns: Column[], rows: ParsedRow[]): Roles {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const cellsOf = ({ index }: Column): string[] =>
    sample.map(({ entries }) => entries[index]?.text ?? "").filter(Boolean);
  const isMostly = (column: Column, test: (text: string) => boolean): boolean => {
    const cells = cellsOf(column);
    return cells.filter(test).length > cells.length * 0.9;
  };
  const date = columns.find(({ type }) => type === "date") ??
    columns.find((column) =>
      column.type === "integer" && isMostly(column, (text) => COMPACT_DATE.test(text))
    );
  const isId = (column: Column): boolean => {
    const cells = cellsOf(column);
    return column.type !== "number" && column.type !== "date" &&
      new Set(cells).size > cells.length / 2;
  };
  const id = columns.find((column) => namesId(column.name) && isId(column)) ??
    columns.find((column) => namesReference(column.name) && isId(column));
  const quantities = columns.filter((column) =>
    (column.type === "number" || column.type === "integer") && column !== date && column !== id
  );
  const balance = date && quantities.length > 1 ? findBalance(quantities, sample) : undefined;
  const numbers = quantities.filter((column) => column !== balance);
  const texts = columns.filter((column) => column.type === "text" && column !== id);
  const variety = new Map(texts.map((text) => [text, [...new Set(cellsOf(text))].join("").length]));
  const description = texts.find(({ name }) => namesDescription(name)) ??
    texts.toSorted((a, b) => variety.get(b)! - variety.get(a)!)[0];
  const accounts = columns.filter(({ name, type }) =>
    type !== "number" && (namesAccount(name) || namesOwnAccount(name))
  );
  // Two accounts may have one holder's name.
  const account = accounts.find(({ name }) => !namesName(name)) ?? accounts[0];
  return {
    date: date?.index,
    description: description?.index,
    ...findAmounts(numbers, columns, rows),
    balance: balance?.index,
    id: id?.index,
    account: account?.index,
    currencies: texts.filter((column) => namesCurrency(column.name) || isMostly(column, isCurrency))
      .map(({ index }) => index),
    numbers: numbers.map(({ index }) => index),
  };
}

/** What a row brings in, or if negative takes out. Nothing if it has no amount. */
export function netAmount<Row>(roles: Roles, row: Row, read: CellReader<Row>): number | undefined {
  const { amount: index, credit, signs } = roles;
  const amount = index === undefined ? undefined : asNumber(read(row, index));
  if (credit) {
    const income = asNumber(read(row, credit.index));
    if (income === undefined && amount === undefined) return undefined;
    return credit.creditSign * (income ?? 0) + credit.debitSign * (amount ?? 0);
  }
  if (!signs || amount === undefined) return amount;
  return amount * (signOf(String(read(row, signs.index) ?? ""), signs) ?? 1);
}

export function asNumber(value: Value | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

function numberIn({ entries }: ParsedRow, column: Column): number | undefined {
  return asNumber(readValue(entries[column.index], column));
}

/** By its heading, or else as the column that moves from row to row by another's amount. */
function findBalance(quantities: Column[], rows: ParsedRow[]): Column | undefined {
  const named = quantities.findLast(({ name }) => namesBalance(name));
  if (named || quantities.length > 6) return named;
  return quantities.find((balance) => {
    const others = quantities.filter((column) => column !== balance);
    const steps = rows.slice(1).filter((row, at) => {
      const step = Math.abs(numberIn(row, balance)! - numberIn(rows[at]!, balance)!);
      const isStep = (moved: ParsedRow): boolean =>
        others.some((column) => isSame(step, Math.abs(numberIn(moved, column)!)));
      return step > 0 && (isStep(row) || isStep(rows[at]!));
    });
    return balance.type === "number" && steps.length >= Math.max(2, rows.length / 2);
  });
}

function findAmounts(
  numbers: Column[],
  columns: Column[],
  rows: ParsedRow[],
): Pick<Roles, "amount" | "credit" | "signs"> {
  // A month with no income leaves its column empty, and so of no type.
  const isEmpty = (column: Column): boolean =>
    rows.every(({ entries }) => !entries[column.index]?.isValue);
  const sides = columns.filter((column) => namesDebit(column.name) !== namesCredit(column.name))
    .filter((column) => numbers.includes(column) || isEmpty(column));
  const debit = sides.find(({ name }) => namesDebit(name));
  const credit = sides.find(({ name }) => namesCredit(name));
  if (debit && credit && (numbers.includes(debit) || numbers.includes(credit))) {
    const listSigns = (column: Column): number[] =>
      rows.map((row) => Math.sign(numberIn(row, column) ?? 0));
    const debitSign = listSigns(debit).reduce((sum, sign) => sum + sign, 0) < 0 ? 1 : -1;
    // A card may write what lowers the debt with a minus, though it has a column of its own.
    const creditSign = debitSign < 0 && !listSigns(credit).includes(1) ? -1 : 1;
    return { amount: debit.index, credit: { index: credit.index, debitSign, creditSign } };
  }
  const amount = numbers.find(({ name }) => namesAmount(name)) ??
    numbers.find(({ name }) => namesMoney(name)) ??
    numbers.find(({ type }) => type === "number") ?? numbers.at(-1);
  return { amount: amount?.index, signs: amount && findSigns(columns, amount, rows) };
}
