/** Gives each account one name and one currency, however its statements write them. */
import { accountKey, mayBeSameAccount } from "../../tables/finding/titles.ts";
import type { Statement } from "./statement.ts";

/** This many rows with the same date, amount and balance are of one account, whatever it is called. */
const SHARED_ROWS = 3;
const MIN_CONTAINED_DIGITS = 5;

export function unifyAccounts<One extends Statement>(statements: One[]): One[] {
  const names = nameAccounts(statements);
  const named = statements.map((one) => ({
    ...one,
    account: names.get(one.account) ?? one.account,
  }));
  const byAccount = Map.groupBy(named, ({ account }) => account);
  return named.map((one) => {
    const others = one.account === undefined ? [] : byAccount.get(one.account)!;
    const known = new Set(
      others.flatMap(({ currency }) => currency && currency !== "$" ? currency : []),
    );
    const isOpen = (!one.currency || one.currency === "$") && known.size === 1;
    return isOpen ? { ...one, currency: [...known][0] } : one;
  });
}

/** From each spelling to the fullest one of the same account. */
function nameAccounts(statements: Statement[]): Map<string | undefined, string> {
  const spellings = [...new Set(statements.flatMap(({ account }) => account ?? []))]
    .sort((a, b) => accountKey(b).length - accountKey(a).length || b.length - a.length);
  const twins = findTwins(statements);
  const names = new Map<string | undefined, string>();
  const fullest: string[] = [];
  for (const spelling of spellings) {
    const same = fullest.filter((name) =>
      isSameNumber(name, spelling) || (twins.get(`${name}\n${spelling}`) ?? 0) >= SHARED_ROWS
    );
    if (same.length === 1) names.set(spelling, same[0]!);
    else fullest.push(spelling);
  }
  return names;
}

/** An IBAN may have check digits after the account's number. */
function isSameNumber(full: string, short: string): boolean {
  const digits = accountKey(short).replace(/^0+/, "");
  return mayBeSameAccount(full, short) ||
    (digits.length >= MIN_CONTAINED_DIGITS && accountKey(full).slice(0, -1).includes(digits) &&
      accountKey(full).length > accountKey(short).length);
}

/** For each two spellings, how many rows their statements share. */
function findTwins(statements: Statement[]): Map<string, number> {
  const twins = new Map<string, number>();
  const owners = new Map<string, string>();
  for (const { account, rows } of statements) {
    for (const { date, amount, balance } of account ? rows : []) {
      if (!balance) continue;
      const key = `${date} ${amount} ${balance}`;
      const owner = owners.get(key) ?? account!;
      owners.set(key, owner);
      if (owner === account) continue;
      for (const pair of [`${owner}\n${account}`, `${account}\n${owner}`]) {
        twins.set(pair, (twins.get(pair) ?? 0) + 1);
      }
    }
  }
  return twins;
}
