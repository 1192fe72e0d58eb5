/** The account and the currency that the lines above a table, or between two accounts, name. */
import { currencyNamedIn } from "../../math/currency.ts";
import { anyOf, folded } from "../vocabulary.ts";
import { listFilled, type ParsedRow } from "./layout.ts";

export interface Title {
  /** Its row. It holds for the rows below, up to the next that names another. */
  number: number;
  account?: string;
  currency?: string;
}

const ACCOUNT = anyOf(
  "account acct cuenta conta konto kontonummer compte iban card tarjeta cartao",
);
const LABEL = `(?:n\\S* (?:de |da )?)?${ACCOUNT}(?: (?:number|name|no|nr|corrente|corriente))?\\b`;
const STARTS_WITH_LABEL = new RegExp(
  `^(?:${LABEL}|currency|moneda|moeda|divisa)[.\\s]*(?:[:#|]|\\S*\\d|$)`,
);
const NUMBERED = new RegExp(`\\b${LABEL}[^\\d|]{0,20}[|\\s]*(\\d[\\d .*x-]*\\d)`);
const NAMED = new RegExp(`^${LABEL}[.\\s]*[:|][|\\s]*([^|]+)$`);
const IBAN = /\b[a-z]{2}\d\d(?: ?[a-z\d]{4}){3,7}(?: ?\d{1,3})?\b/;

const LABELLED_IBAN = /\biban\b[:|\s]*([a-z]{2} ?\d\d[a-z\d ]{8,34}\d)/;

/** Whether a row is like `Account: 1234` or `Currency: USD`. */
export function startsWithLabel(row: ParsedRow): boolean {
  return STARTS_WITH_LABEL.test(folded(listFilled(row)[0]?.text ?? ""));
}

export function readTitle(row: ParsedRow): Title {
  const text = listFilled(row).map((entry) => entry.text).join("|");
  const account = findNumberedAccount(text) ?? NAMED.exec(folded(text))?.[1];
  return { number: row.number, account, currency: currencyNamedIn(text) };
}

/** In a line whose cells have `|` between them. */
export function findNumberedAccount(text: string): string | undefined {
  const plain = folded(text);
  return IBAN.exec(plain)?.[0] ?? LABELLED_IBAN.exec(plain)?.[1] ?? NUMBERED.exec(plain)?.[1];
}

/** One file may give an account's whole number, and another only its end. */
export function mayBeSameAccount(a: string | undefined, b: string | undefined): boolean {
  if (!a || !b || a === b) return true;
  const [first, second] = [a, b].map(accountKey) as [string, string];
  const isNumber = /^\d{4,}$/.test(first) && /^\d{4,}$/.test(second);
  return isNumber ? first.endsWith(second) || second.endsWith(first) : first === second;
}

export function accountKey(account: string): string {
  const digits = account.replace(/^.*[*x]{2}/i, "").replace(/\D/g, "");
  return digits.length >= 4 ? digits : folded(account).replace(/\W/g, "");
}
