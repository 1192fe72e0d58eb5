const CODES = "EUR|USD|GBP|CHF|BRL|MXN|ARS|CLP|COP|PEN|UYU|BOB|PYG|VES|CRC|DOP|GTQ|AOA|MZN|CVE|" +
  "CAD|AUD|NZD|JPY|CNY|INR|ZAR|SEK|NOK|DKK|PLN|CZK|HUF|RON";

/** A pattern, for the flag `u`, of a currency's sign, code or name: `€`, `R$`, `EUR`, `reais`. */
export const CURRENCY =
  `(?:[A-Z]{1,3}\\$|r\\$|\\p{Sc}|S/\\.?|Fr\\.|Bs\\.?|(?:${CODES}|[Ee]uros?|eur|reais|kr|zł|Kč|Kz)(?!\\p{L}))`;

const CODES_BY_SIGN: Record<string, string> = {
  "€": "EUR",
  "EURO": "EUR",
  "EUROS": "EUR",
  "R$": "BRL",
  "REAIS": "BRL",
  "£": "GBP",
  "US$": "USD",
};

/** Equal for the ways of writing one currency. A bare `$` could be any of many. */
export function currencyKey(written: string): string {
  const upper = written.toUpperCase();
  return CODES_BY_SIGN[upper] ?? upper;
}
