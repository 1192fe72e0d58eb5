/** The currency of a paper. */
import { currencyKey, listCurrenciesIn } from "../../math/currency.ts";
import type { DateOrder } from "./conventions.ts";
import type { PaperLine } from "./lines.ts";

const SAYS_CURRENCY =
  /\b(currency|moneda|moeda|divisa|devise|wahrung|valuta|importes en|amounts in)\b/;
/** What shows whose dollar or peso a bare `$` is. */
const COUNTRIES: [string, RegExp][] = [
  ["MXN", /\b(clabe|r\.?f\.?c\b|m\.n\.|moneda nacional|mexic[oa]|cfdi|condusef)/],
  ["USD", /\b(fdic|n\.a\.|u\.s\.|united states|usa)(?!\w)/],
];
const STRAY_SIGN = /¢|(?<!R)[$£¥](?! ?\d[\d,]*[.,]\d\d\b)/g;
const ENGLISH = /\b(invoice|receipt|cash|thank|amount)\b/;
const FRENCH = /\b(facture|ttc|tva|montant|solde|releve)\b/;
const US_ADDRESS =
  /[A-Za-z],? (A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]),? \d{5}\b/;

/** `written` are the units of its main figures. `lines` should not quote other people's amounts. */
export function findCurrency(
  written: (string | undefined)[],
  lines: PaperLine[],
): string | undefined {
  const units = written.filter((unit) => unit !== undefined);
  const said = lines.flatMap((line, at) =>
    SAYS_CURRENCY.test(line.plain) ? lines.slice(at, at + 2) : []
  );
  const sources = [
    units.length * 2 >= written.length ? units : [],
    listNamed(said),
    listNamed(lines),
  ];
  const [first, ...rest] = sources.flatMap((source) =>
    findCommonest(source.map(currencyKey)) ?? []
  );
  if (first !== "$") return first ?? findCountry(lines.filter(({ plain }) => /clabe/.test(plain)));
  const isDollar = (code: string): boolean => /^(..D|MXN|ARS|CLP|COP|UYU|DOP)$/.test(code);
  const named = findCommonest(listNamed(lines).map(currencyKey).filter(isDollar));
  const isSaid = listNamed(said).map(currencyKey).some(isDollar);
  return (isSaid ? rest.find(isDollar) : undefined) ?? findCountry(lines) ?? named ?? "$";
}

/** Only Americans put the month first. Nothing for a paper in English that may be theirs or not. */
export function findLikelyOrder(
  currency: string | undefined,
  lines: PaperLine[],
): DateOrder | undefined {
  if (!isInEnglish(lines)) return "dayFirst";
  if (lines.some(({ text }) => US_ADDRESS.test(text))) return "monthFirst";
  if (lines.some(({ plain }) => /\b(gst|vat)\b/.test(plain))) return "dayFirst";
  if (currency === "USD") return "monthFirst";
  return currency && currency !== "$" ? "dayFirst" : undefined;
}

/** Where nothing shows it, a bare dollar is taken for America's. */
export function findUsualOrder(currency: string | undefined, lines: PaperLine[]): DateOrder {
  const isAmerican = currency === "USD" || currency === "$" ||
    (!currency && findCountry(lines) === "USD");
  return isInEnglish(lines) && isAmerican ? "monthFirst" : "dayFirst";
}

/** `Date` is French too. */
function isInEnglish(lines: PaperLine[]): boolean {
  const says = (pattern: RegExp): boolean => lines.some(({ plain }) => pattern.test(plain));
  return says(ENGLISH) || (says(/\bdate\b(?! d[e'’])/) && !says(FRENCH));
}

export function findCommonest<T>(items: T[]): T | undefined {
  const groups = [...Map.groupBy(items, (item) => item).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** Recognition sees a `$` or a `£` in many a smudge, so there one counts only before an amount. */
function listNamed(lines: PaperLine[]): string[] {
  return lines.flatMap(({ text, page }) =>
    listCurrenciesIn(page.isRecognised ? text.replace(STRAY_SIGN, "") : text)
  );
}

function findCountry(lines: PaperLine[]): string | undefined {
  const shown = COUNTRIES.find(([, sign]) => lines.some(({ plain }) => sign.test(plain)))?.[0];
  return shown ?? (lines.some(({ text }) => US_ADDRESS.test(text)) ? "USD" : undefined);
}
