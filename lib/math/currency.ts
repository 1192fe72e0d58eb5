const CODES = "EUR|USD|GBP|CHF|BRL|MXN|ARS|CLP|COP|PEN|UYU|BOB|PYG|VES|CRC|DOP|GTQ|AOA|MZN|CVE|" +
  "CAD|AUD|NZD|JPY|CNY|INR|ZAR|SEK|NOK|DKK|PLN|CZK|HUF|RON|SGD|HKD|MYR";

/** A pattern, for the flag `u`, of a currency's sign, code or name: `€`, `R$`, `EUR`, `reais`. */
export const CURRENCY =
  `(?:[A-Z]{1,3}\\$|r\\$|\\p{Sc}|S/\\.?|Fr\\.|Bs\\.?|(?:${CODES}|[Ee]uros?|eur|reais|kr|zł|Kč|Kz|RM|Rs\\.?)(?!\\p{L}))`;

const CODES_BY_SIGN: Record<string, string> = {
  "€": "EUR",
  "EURO": "EUR",
  "EUROS": "EUR",
  "R$": "BRL",
  "REAIS": "BRL",
  "£": "GBP",
  "US$": "USD",
  "MX$": "MXN",
  "RM": "MYR",
};

/** Equal for the ways of writing one currency. A bare `$` could be any of many. */
export function currencyKey(written: string): string {
  const upper = written.toUpperCase();
  return CODES_BY_SIGN[upper] ?? upper;
}

const IS_CURRENCY = new RegExp(`^${CURRENCY}$`, "u");
const IN_WORDS = new RegExp(
  `(?<!\\p{L})(?:[A-Z]{0,3}\\$|\\p{Sc}|(?:${CODES}|[Ee]uros|EUROS?|reais|RM)(?!\\p{L}))`,
  "gu",
);

export function isCurrency(text: string): boolean {
  return IS_CURRENCY.test(text);
}

export function listCurrenciesIn(text: string): string[] {
  return text.match(IN_WORDS) ?? [];
}

/** The currency that a heading or a title names, if it names just one. */
export function currencyNamedIn(text: string): string | undefined {
  const named = listCurrenciesIn(text);
  return new Set(named.map(currencyKey)).size === 1 ? named[0] : undefined;
}
