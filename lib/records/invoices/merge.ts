/** Makes one row of an invoice that is in several files. */
import type { Invoice } from "./invoice.ts";
import { nameKey } from "./names.ts";
import { taxIdKey } from "./tax_ids.ts";

/** An invoice, and where it was found. */
export interface Filed extends Invoice {
  file: string;
  /** Of the file's content. */
  hash?: string;
}

export interface Merged {
  /** By date. */
  invoices: Filed[];
  repeats: { repeat: Filed; original: Filed }[];
  /** Those that may be one, and both count. */
  lookAlikes: [Filed, Filed][];
}

const SUREST_FIRST: Invoice["status"][] = ["exact", "checked", "unchecked", "doubtful"];

export function mergeInvoices(found: Filed[]): Merged {
  const merged: Merged = { invoices: [], repeats: [], lookAlikes: [] };
  const byTotal = new Map<string, Filed[]>();
  const rank = ({ status }: Filed): number => SUREST_FIRST.indexOf(status);
  // The receipt of an invoice's payment gives way to the invoice.
  const isReceipt = ({ kind }: Filed): number => Number(kind === "receipt");
  const sorted = found.toSorted((a, b) => rank(a) - rank(b) || isReceipt(a) - isReceipt(b));
  for (const invoice of sorted) {
    const alike = byTotal.getOrInsert(`${invoice.date} ${invoice.total}`, []);
    const original = alike.find((other) => isSame(other, invoice));
    if (original) {
      merged.repeats.push({ repeat: invoice, original });
      original.due ??= invoice.due;
      continue;
    }
    const twin = alike.findLast((other) => mayBeSame(other, invoice));
    if (twin) merged.lookAlikes.push([twin, invoice]);
    const own = { ...invoice };
    alike.push(own);
    merged.invoices.push(own);
  }
  return merged;
}

/** For two with one date and total. A till's receipt is called an invoice by its XML, or by its title. */
function isSame(a: Filed, b: Filed): boolean {
  const isOpen = (currency?: string): boolean => currency === undefined || currency === "$";
  const isAlike = (a.kind === "credit_note") === (b.kind === "credit_note") &&
    (a.currency === b.currency || isOpen(a.currency) || isOpen(b.currency));
  return isAlike && a.date !== undefined && hasSameNumber(a, b) && hasSameIssuer(a, b);
}

function mayBeSame(a: Filed, b: Filed): boolean {
  if (a.hash !== undefined && a.hash === b.hash) return a.file !== b.file;
  if (a.date === undefined || a.total === undefined) return false;
  return hasSameNumber(a, b) || (hasSameIssuer(a, b) && !(a.number && b.number));
}

/** A page prints as one what the XML has as a series and a number. */
function hasSameNumber(a: Filed, b: Filed): boolean {
  if (!a.number || !b.number) return false;
  if (a.series && b.series && numberKey(a.series) !== numberKey(b.series)) return false;
  const spell = ({ series = "", number }: Filed): string[] =>
    [number!, `${series} ${number}`].map(numberKey);
  return spell(a).some((key) => spell(b).includes(key));
}

function numberKey(number: string): string {
  return number.toUpperCase().replace(/(?<!\d)0+(?=\d)/g, "").replace(/[^\p{L}\d]/gu, "");
}

function hasSameIssuer(a: Filed, b: Filed): boolean {
  if (a.issuerTaxId && b.issuerTaxId) return taxIdKey(a.issuerTaxId) === taxIdKey(b.issuerTaxId);
  return a.issuer !== undefined && b.issuer !== undefined &&
    nameKey(a.issuer) === nameKey(b.issuer);
}
