/** The invoices and receipts on the pages of a paper. It knows no supplier. */
import { listCurrenciesIn } from "../../../math/currency.ts";
import type { Conventions } from "../../../tables/finding/columns.ts";
import { Cells } from "../../paper/cells.ts";
import { findCurrency, findLikelyOrder } from "../../paper/currency.ts";
import type { PaperLine } from "../../paper/lines.ts";
import { type Invoice, negate } from "../invoice.ts";
import { describeInvalid } from "../tax_ids.ts";
import { listAmounts } from "./amounts.ts";
import { findDates } from "./dates.ts";
import { chooseKind } from "./kinds.ts";
import { mendLine } from "./mend.ts";
import { findNumber } from "./number.ts";
import { findParties } from "./parties.ts";
import { speaksOfTax } from "./roles.ts";
import { findSlip } from "./slip.ts";
import { findTitle, isPayslip, mentionsInvoice, namesQuote, type Title } from "./titles.ts";
import { chooseTotals, type Totals } from "./totals.ts";

/** One page, or the pages of one invoice. */
interface Part {
  cells: Cells;
  title?: Title;
  number?: string;
}

const MAY_BE_RECEIPT = /t[o0]ta|summe|cash|change|efectivo|dinheiro|importe|valor |importancia/;
const GOES_ON = /\b(page|pag(ina)?|folha|hoja|seite|fl)\W{0,3}(?!0?1\b)\d{1,2}\b|continua/;
/** A paper with no title is a till's receipt only up to so many lines. */
const RECEIPT_LINES = 150;
/** Beyond these pages, an invoice has only its itemised calls or its terms. */
const MOST_PAGES = 30;

export function readInvoices(all: PaperLine[], conventions: Conventions): Invoice[] {
  const pages = [...Map.groupBy(all, ({ page }) => page).values()];
  const mayBeOne = (lines: PaperLine[]): boolean =>
    lines.some(({ plain }) => MAY_BE_RECEIPT.test(plain) || mentionsInvoice(plain));
  if (!pages.slice(0, 3).some(mayBeOne)) return [];
  const parts = pages.map((lines) => toPart(lines.map(mendLine)));
  return joinPages(parts, conventions).flatMap((part) => readInvoice(part, conventions) ?? []);
}

function toPart(lines: PaperLine[]): Part {
  const cells = new Cells(lines);
  const title = findTitle(cells);
  return { cells, title, number: findNumber(cells, title) };
}

/** A page begins another paper if it has another number, or is a whole one with none. */
function joinPages(pages: Part[], conventions: Conventions): Part[] {
  const papers: Part[][] = [];
  for (const page of pages) {
    const last = papers.at(-1);
    if (!last || beginsAnother(page, last[0]!, conventions)) papers.push([page]);
    else last.push(page);
  }
  return papers.map(([first, ...rest]) => {
    if (rest.length === 0) return first!;
    const lines = [first!, ...rest].slice(0, MOST_PAGES).flatMap(({ cells }) => cells.lines);
    return { ...first!, cells: new Cells(lines) };
  });
}

function beginsAnother(page: Part, first: Part, conventions: Conventions): boolean {
  const isTitled = page.title !== undefined && page.title.kind !== "other";
  if (page.number && page.number === first.number) return false;
  if (isTitled && page.number && first.number && !findSlip(page.cells.lines)) return true;
  if (page.cells.lines.some(({ plain }) => GOES_ON.test(plain))) return false;
  if (first.title?.kind === "other") return isTitled && page.number !== undefined;
  const own = readInvoice(page, conventions);
  if (!own?.date || own.total === undefined) return false;
  const earlier = readInvoice(first, conventions);
  if (!earlier) return isTitled;
  return earlier.total !== undefined && earlier.total !== own.total &&
    (own.kind === "receipt" || own.date !== earlier.date);
}

function readInvoice(
  { cells, title, number }: Part,
  conventions: Conventions,
): Invoice | undefined {
  const { lines } = cells;
  const plain = lines.map((line) => line.plain).join("\n");
  if (title?.kind === "other" || isPayslip(plain)) return undefined;
  if (!title && !number && (lines.length > RECEIPT_LINES || namesQuote(cells))) return undefined;
  const slip = findSlip(lines);
  const amounts = listAmounts(cells);
  const totals = chooseTotals(amounts, listRates(plain), slip?.cents);
  // Most papers end here, before the search for their parties and dates.
  if (!title && !slip && totals.total === undefined) return undefined;
  const { issuer, customer } = findParties(cells);
  const currency = chooseCurrency(totals, lines, issuer.taxId?.currency ?? (slip && "BRL"));
  const { date, due, doubt } = findDates(cells, conventions, findLikelyOrder(currency, lines));
  const kind = chooseKind({
    title: title?.kind ?? (slip && "invoice"),
    plain,
    amounts,
    totals,
    hasDate: date !== undefined,
    hasNumber: number !== undefined,
    hasTaxId: issuer.taxId !== undefined,
  });
  if (!kind) return undefined;

  const { net, tax, withheld, total, places, status } = totals;
  const isInvalid = issuer.taxId?.isValid === false;
  const totalAt = places.find(({ weight }) => weight > 0) ?? places[0];
  return {
    date,
    due: due ?? slip?.due,
    number,
    issuer: issuer.name,
    // A misread id would be a guess.
    issuerTaxId: isInvalid && lines[0]!.page.isRecognised ? undefined : issuer.taxId?.id,
    customer: customer.name,
    customerTaxId: customer.taxId?.isValid ? customer.taxId.id : undefined,
    ...kind === "credit_note" ? negate(totals) : { net, tax, withheld, total },
    currency,
    kind,
    status,
    remarks: isInvalid ? [describeInvalid(issuer.taxId!.id)] : [],
    doubts: {
      date: doubt,
      total: totals.doubt,
      issuer: issuer.isUnsure ? "The issuer's name may be misread" : undefined,
    },
    place: lines[totalAt?.at ?? 0]!.place,
  };
}

/** The percentages that a paper prints, or nothing if it speaks of no tax. */
function listRates(plain: string): number[] | undefined {
  if (!speaksOfTax(plain)) return undefined;
  const printed = new Set(plain.match(/\d\d?([.,]\d{1,3})?(?= ?%)/g));
  return Array.from(printed, (rate) => Number(rate.replace(",", ".")));
}

/** `national` is that of the issuer's country. */
function chooseCurrency(
  { places }: Totals,
  lines: PaperLine[],
  national?: string,
): string | undefined {
  // `Total EUR` says more than an equivalent in another currency elsewhere.
  const units = places.flatMap(({ token, at, weight, isRecognised }) =>
    token.figure!.unit ?? (weight > 0 && !isRecognised ? listCurrenciesIn(lines[at]!.text) : [])
  );
  const printed = findCurrency(units, lines);
  const isDollarSign = printed === "$" && (national === "MXN" || national === "BRL");
  return isDollarSign ? national : printed ?? national;
}
