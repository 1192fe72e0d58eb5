/** Finds every IBAN, e-mail address or phone number in a text. In doubt, it counts as one. */
import type { Span } from "./phrase.ts";

export const KINDS: Record<string, (text: string) => Span[]> = {
  iban: findIbans,
  email: (text) => Array.from(text.matchAll(EMAIL), spanOf),
  phone: findPhones,
};

/** As in a form that has a box for each character. */
const SPACED_OUT = /(?<!\S)\S(?: \S(?!\S)){6,}/g;

/** By the length of their IBANs, the countries of Europe and Latin America. */
const COUNTRIES: Record<number, string> = {
  15: "NO",
  16: "BE",
  18: "DK FI FO GL NL",
  19: "MK SI",
  20: "AT BA EE LT LU XK",
  21: "CH HR LI LV",
  22: "BG CR DE GB IE ME RS VA",
  23: "GI",
  24: "AD CZ ES MD RO SE SK",
  25: "PT",
  26: "IS TR",
  27: "FR GR IT MC SM",
  28: "AL CY DO GT HN HU NI PL SV",
  29: "BR UA",
  31: "MT",
};
/** Recognition reads 0 as O, and 1 as I or l. A bank may print stars for some digits. */
const IBAN_START =
  /(?<!\p{L})(?=[A-Z]{2} ?(?:\d[\dOIl]|[OIl]\d)(?:[\s.-]{0,3}[A-Z\d*]){11})|(?<=IBAN)(?=[A-Z]{2}\d\d)/giu;
const IBAN_RUN = /(?:[\s.-]{0,3}[A-Z\d*]){15,34}/iy;
const IBAN_IN_FOURS = /^[A-Z]{2}\d\d(?:\s[A-Z\d*]{4})(?:\s[\d*]{4}){2,6}(?:\s\d{1,3}\b)?/;
/** After an IBAN in capitals. Its digits may be masked as x, or misread as l or o. */
const NEXT_WORD = /(?<=^[A-Z]{2}.*)\s(?![xlo]+\b)[A-Z]?[a-z]+\b.*/s;

const LABEL = String.raw`[\p{L}\d]+(?:-\n?[\p{L}\d]+)*`;
const EMAIL = new RegExp(
  String
    .raw`(?<![\p{L}\d_%+'.-])(?:[\p{L}\p{M}\d_%+'.-]|(?<=[_-])\n){1,64}\s?@\s?${LABEL}\s?\.\s?${LABEL}(?:\.${LABEL})*`,
  "gu",
);

/** Groups of digits, which may go on in the next line. */
const DIGIT_GROUPS = /(?:\(?\+ ?|\()?\d+(?:(?:[^\S\n]?[-–.)(][^\S\n]?|[^\S\n]{1,2}|-?\n)\d+)*/g;
/** As Spain and Portugal write one. */
const GROUPED_PHONE =
  /(?<!\d)[2-9]\d(?:\d(?:\s\d{3}){2}|\d(?:\s\d\d){3}|\s\d{3}(?:\s\d\d){2})(?!\d)/g;
/** With a country's or an area's code, it is one number even across a line's end. */
const BROKEN_PHONE = /^[+(][^\n]{2,13}\n[^\n]{2,12}$/;
const PHONE_LABEL =
  /\b(?:t[eé]l|tl?f|phone|fone|m[oó][vb][ie]l|cel|fax|whatsapp)\p{L}*[\s.:º°]*$/iu;
/** With no colon, one on another line may be the heading of another column. */
const OTHER_LABEL =
  /\b(?:invoice|fa[ck]?tura|order|pedido|ref|nif|cif|nipc|cpf|cnpj)\p{L}*(?:\s(?:n[oº°.]|number))?[ .#]*(?::[\s#]*)?$/iu;
/** These are whole words: `conta` is an account, and `contacto` is not. */
const NUMBER_LABEL =
  /\b(?:account|cuenta|conta|contrac?to?|p[oó]li(?:za|cy)|ap[oó]lice|expediente|processo|dni|nss|niss|importe|saldo|amount|balance)(?:\s(?:n[oº°.]+|number|n[uú]mero))?[ .#]*(?::[\s#]*)?$/iu;
/** A comma or a slash joins it to more digits, unless those are enough for another phone. */
const GOES_ON = { before: /\d(?<!(?:\d ?){9})[,/]$/, after: /^[,/](?!(?:\d ?){9})\d/ };
const NOT_PHONES = [
  // No country's numbers of nine digits start with 1.
  /^1(?:\D*\d){8}$/,
  // Thousands, a postcode with a number, some years, and a row of small figures.
  /^[1-9]\d?(?:[ .]\d{3}){3}$/,
  /^[1-8]\d{4}[\s-]\d{4}$/,
  /^(?:19|20)\d\d\s(?:19|20)\d\d\b/,
  /^(?=.*\b\d\b.*\b\d\b)\d\d?(?:\s\d\d?)+$/,
  /(?<!\d)(?:\d\d?[-.]\d\d?[-.](?:19|20)\d\d|(?:19|20)\d\d[-.]\d\d[-.]\d\d)(?![\d]|[-.]\d)/,
  /^(?:19|20)\d\d ?[-–] ?\d[\d-]*$/,
  /^000|^\d\d\.\d\d\.(?:19|20)\d+$/,
  /\d\.\d\d?$(?<!(?:\.\d\d){3})/,
];

export function findKind(kind: string, text: string): Span[] {
  const find = KINDS[kind]!;
  const spaced = Array.from(text.matchAll(SPACED_OUT)).flatMap(({ 0: run, index }) =>
    find(run.replaceAll(" ", "")).map(({ start, end }) => {
      return { start: index + start * 2, end: index + end * 2 - 1 };
    })
  );
  return [...find(text).filter((span) => !spaced.some((one) => holds(one, span))), ...spaced];
}

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function spanOf({ 0: found, index }: RegExpExecArray): Span {
  return { start: index, end: index + found.length };
}

function findIbans(text: string): Span[] {
  return Array.from(text.matchAll(IBAN_START)).flatMap(({ index: start }) => {
    IBAN_RUN.lastIndex = start;
    const length = measureIban(IBAN_RUN.exec(text)?.[0].replace(NEXT_WORD, "") ?? "");
    return length ? [{ start, end: start + length }] : [];
  });
}

/** How much of a run is the IBAN: by its country, else by its check digits, else by its look. */
function measureIban(run: string): number | undefined {
  const signs = [...run.matchAll(/[A-Z\d*]/gi)];
  const starts = signs.map(({ index }) => run.slice(0, index + 1))
    .filter((start) => !/[A-Z\d]/i.test(run[start.length] ?? ""))
    .map((start) => ({ length: start.length, bare: start.replace(/[\s.-]/g, "").toUpperCase() }))
    .filter(({ bare }) => bare.length >= 15 && bare.replace(/[A-Z]/g, "").length > bare.length / 2);
  const country = run.slice(0, 2).toUpperCase();
  const usual = Number(
    Object.keys(COUNTRIES).find((length) =>
      COUNTRIES[Number(length)]!.split(" ").includes(country)
    ),
  );
  const missBy = ({ bare }: { bare: string }): number => Math.abs(bare.length - usual);
  const found = starts.find((start) => missBy(start) === 0) ??
    starts.findLast(({ bare }) => hasIbanCheck(bare)) ??
    starts.findLast((start) => missBy(start) === 1);
  return found?.length ?? IBAN_IN_FOURS.exec(run)?.[0].length;
}

function hasIbanCheck(bare: string): boolean {
  const digits = (bare.slice(4) + bare.slice(0, 4)).replace(
    /[A-Z]/g,
    (one) => `${parseInt(one, 36)}`,
  );
  return /^\d+$/.test(digits) && BigInt(digits) % 97n === 1n;
}

function findPhones(text: string): Span[] {
  return Array.from(text.matchAll(DIGIT_GROUPS)).flatMap((found) => {
    const whole = spanOf(found);
    if (BROKEN_PHONE.test(found[0]) && isPhone(text, whole)) return [whole];
    // What is no number as a whole may be several, or one beside other figures.
    const phones: Span[] = [];
    const isFree = ({ start, end }: Span): boolean =>
      phones.every((other) => other.end <= start || end <= other.start);
    for (const piece of [/[^\n]+/g, /[+(\d](?:(?! [-–] | {2}).)+/g, GROUPED_PHONE, /\S+/g]) {
      const more = Array.from(found[0].matchAll(piece), spanOf)
        .map(({ start, end }) => ({ start: whole.start + start, end: whole.start + end }))
        .filter((span) => isFree(span) && isPhone(text, span));
      phones.push(...more);
    }
    return phones.sort((a, b) => a.start - b.start);
  });
}

function isPhone(text: string, { start, end }: Span): boolean {
  const number = text.slice(start, end);
  const [before, after] = [text.slice(Math.max(0, start - 24), start), text.slice(end, end + 14)];
  const digits = number.replace(/\D/g, "").length;
  if (number.split("\n").length > 2) return false;
  if (PHONE_LABEL.test(before)) return digits >= 7 && digits <= 30;
  const isPartOfMore = /[\p{L}\d]$|[$€£] ?$/u.test(before) || GOES_ON.before.test(before) ||
    /^(?:\p{L}| ?[€%]| EUR)/u.test(after) || GOES_ON.after.test(after);
  const hasOtherLabel = OTHER_LABEL.test(before) || NUMBER_LABEL.test(before);
  if (isPartOfMore || (hasOtherLabel && !number.startsWith("+"))) return false;
  if (NOT_PHONES.some((kind) => kind.test(number))) return false;
  if (/^\(?(?:\+|00[1-9])/.test(number)) return digits >= 8 && digits <= 17;
  return (digits >= 9 && digits <= 11) || /^\d{4}-\d{4}$/.test(number);
}
