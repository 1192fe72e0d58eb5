/** Tells tax ids by their shapes, and tests their check digits. */
import { validate as belgium } from "stdnum/lib/cjs/be/vat.js";
import { validate as cnpj } from "stdnum/lib/cjs/br/cnpj.js";
import { validate as cpf } from "stdnum/lib/cjs/br/cpf.js";
import { validate as germany } from "stdnum/lib/cjs/de/vat.js";
import { validate as spain } from "stdnum/lib/cjs/es/nif.js";
import { validate as siret } from "stdnum/lib/cjs/fr/siret.js";
import { validate as france } from "stdnum/lib/cjs/fr/tva.js";
import { validate as britain } from "stdnum/lib/cjs/gb/vat.js";
import { validate as italy } from "stdnum/lib/cjs/it/iva.js";
import { validate as mexico } from "stdnum/lib/cjs/mx/rfc.js";
import { validate as netherlands } from "stdnum/lib/cjs/nl/btw.js";
import { validate as portugal } from "stdnum/lib/cjs/pt/nif.js";

type Test = (id: string) => { isValid: boolean };

interface Scheme {
  /** As it is printed, in capitals. The first group is the id. */
  printed: RegExp;
  test?: Test;
  currency?: string;
  /** Its shape is as often that of an order's number, so only its check digit tells. */
  mustPass?: boolean;
}

const FOR_THE_PUBLIC = /^X[AE]XX010101000$/;
const isMexican: Test = (id) => FOR_THE_PUBLIC.test(id) ? { isValid: true } : mexico(id);

function scheme(label: string, id: string, test?: Test, currency?: string): Scheme {
  const before = label ? `\\b(?:${label})[^\\d]{0,22}?` : "";
  return {
    printed: new RegExp(`${before}(?<![\\w/-]|\\d\\.)(${id})(?![\\w/-]|\\.\\d)`),
    test,
    currency,
  };
}

const VAT = "VAT|BTW|TVA|UST|IVA|NIF";

/** The first that fits is the one. Without a label, the shape alone tells it. */
const SCHEMES: Scheme[] = [
  scheme("", "\\w{2}\\.\\w{3}\\.\\w{3}/ ?\\w{4}- ?\\d\\d", cnpj, "BRL"),
  scheme("", "\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d", cpf, "BRL"),
  scheme("CNPJ", "\\d{8}/?\\d{4}-?\\d\\d", cnpj, "BRL"),
  scheme("CPF", "\\d{9}-?\\d\\d", cpf, "BRL"),
  scheme("R\\.?F\\.?C", "[A-ZÑ&]{3,4}[- ]?\\d{6}[- ]?\\w{3}", isMexican, "MXN"),
  scheme(
    "[NC]\\.?I\\.?[FE]|D\\.?N\\.?I|VAT",
    "(?:ES[- ]?)?(?:[A-Z][- ]?\\d\\d\\.?\\d{3}\\.?\\d\\d\\d?-?[A-Z]?|\\d\\d\\.?\\d{3}\\.?\\d{3}[- ]?[A-Z])",
    spain,
    "EUR",
  ),
  scheme("NIF|NIPC|CONTRIBUINTE|VAT", "PT ?\\d{3} ?\\d{3} ?\\d{3}", portugal, "EUR"),
  scheme("NIF|NIPC|CONTRIBUINTE", "\\d{3} ?\\d{3} ?\\d{3}", portugal, "EUR"),
  scheme("", "DE ?\\d{3} ?\\d{3} ?\\d{3}(?! ?\\d)", germany, "EUR"),
  scheme("", "FR ?\\w\\w ?\\d{3} ?\\d{3} ?\\d{3}(?! ?\\d)", france, "EUR"),
  scheme("", "NL ?\\d{4}\\.?\\d\\d\\.?\\d{3}[. ]?B\\.?\\d\\d", netherlands, "EUR"),
  scheme(VAT, "BE ?[01]\\d{3}[. ]?\\d{3}[. ]?\\d{3}", belgium, "EUR"),
  scheme("P\\.? ?IVA|PARTITA IVA|VAT", "(?:IT ?)?\\d{11}", italy, "EUR"),
  scheme("VAT", "GB ?\\d{3} ?\\d{4} ?\\d\\d|\\d{3} \\d{4} \\d\\d", britain, "GBP"),
  scheme("SIRET", "\\d{3} ?\\d{3} ?\\d{3} ?\\d{5}", siret, "EUR"),
  { ...scheme("", "[A-ZÑ&]{3,4}\\d{6}\\w\\w[\\dA]", isMexican, "MXN"), mustPass: true },
  { ...scheme("", "(?:ES)?(?:[A-Z]-?\\d{7}\\w|\\d{8}-?[A-Z])", spain, "EUR"), mustPass: true },
  scheme(
    "(?:VAT|GST|TAX) ?(?:ID|REG|NO\\b|NUMBER|#)|GSTIN|EIN\\b|ABN\\b|NIT\\b|RU[CT]\\b|CUIT|UST\\W*ID",
    "[A-Z]{0,3}\\d[\\dA-Z.-]{6,15}",
  ),
];

export interface TaxId {
  /** With only its letters and digits. */
  id: string;
  /** Absent if its kind has no test. */
  isValid?: boolean;
  /** That of its country. */
  currency?: string;
}

/** The first in some text, with any label before it. */
export function findTaxId(text: string): TaxId | undefined {
  const upper = text.toUpperCase();
  for (const { printed, test, currency, mustPass } of SCHEMES) {
    const id = printed.exec(upper)?.[1]?.replace(/[^\p{L}\d&]/gu, "");
    if (!id) continue;
    const isValid = test?.(id).isValid;
    if (isValid || !mustPass) return { id, isValid, currency };
  }
  return undefined;
}

export function describeInvalid(id: string): string {
  return `The issuer's tax id ${id} fails its check digits`;
}

/** Equal for an id with and without its country's letters. */
export function taxIdKey(id: string): string {
  return id.toUpperCase().replace(/[^\p{L}\d]/gu, "").replace(/^(ES|PT|IT|GB)(?=.{9})/, "");
}
