/** Whether a paper is an invoice, a receipt, a credit note, or none of them. */
import { containing } from "../../paper/phrases.ts";
import type { Kind } from "../invoice.ts";
import type { Amount } from "./amounts.ts";
import { mentionsInvoice } from "./titles.ts";
import type { Totals } from "./totals.ts";

export interface Evidence {
  title?: Kind;
  /** All its text, folded. */
  plain: string;
  amounts: Amount[];
  totals: Totals;
  hasDate: boolean;
  hasNumber: boolean;
  hasTaxId: boolean;
}

const TIME_OF_DAY = /\d:\d\d/;
const BILLED = containing(`
  periodo (?:de )?fac?tura[a-z]+, bill(?:ing)? period, abrechnungszeitraum, periode de facturation`);
/** A till thanks for an order too, so thanks alone are not among these. */
const ORDERED = containing(`
  order (?:is |has been )?(?:confirmed|confirmation), received your order,
  confirmac(?:ion|ao) d[aeo]l? (?:[a-z]+ )?(?:pedido|encomenda), (?:pedido|encomenda) confirmad[ao],
  (?:recibido|recebemos) (?:[a-z]+ ){1,2}(?:pedido|encomenda), bestellbestatigung,
  confirmation de (?:votre )?commande, conferma (?:d.|dell.)?ordine, (?:order|bestel)bevestiging`);
const GIVES_BACK = /rectific|devol|refund/;

export function chooseKind(evidence: Evidence): Kind | undefined {
  const kind = evidence.title ?? guessKind(evidence);
  if (!kind || !isEnough(evidence)) return undefined;
  if (isNegative(evidence)) return "credit_note";
  const isOfTill = evidence.amounts.some(({ role }) => role === "change");
  return kind === "invoice" && isOfTill ? "receipt" : kind;
}

/** A letter may have the heading `Invoice` too. */
function isEnough({ title, amounts, totals, hasDate, hasNumber, hasTaxId }: Evidence): boolean {
  if (totals.total === undefined) return title !== undefined && hasDate && hasNumber && hasTaxId;
  return hasDate || hasNumber || hasTaxId || totals.status === "checked" || amounts.length > 4;
}

/** A paper with no title shows what it is by being paid at a till, or by its tax. */
function guessKind(
  { totals: { proofs, places }, plain, hasNumber, hasTaxId }: Evidence,
): Kind | undefined {
  const isTaxed = proofs.some(({ tax }) => tax);
  const isPaid = places.some(({ role }) => role === "paid");
  const hasTime = TIME_OF_DAY.test(plain);
  if (proofs.some(({ kind }) => kind === "change")) return "receipt";
  if (mentionsInvoice(plain) && hasNumber && (isTaxed || hasTaxId)) return "invoice";
  // A utility's bill may have neither a title nor a number.
  if (isTaxed && BILLED.test(plain)) return "invoice";
  // Its invoice follows, so the purchase would count twice.
  if (ORDERED.test(plain)) return undefined;
  const signs = [isPaid, hasTime, hasTaxId, isTaxed].filter(Boolean);
  return signs.length > 1 ? "receipt" : undefined;
}

/** In a picture, a speck passes for a minus sign. */
function isNegative({ totals: { places }, amounts, plain }: Evidence): boolean {
  const total = places.find(({ isNegative, weight }) => isNegative && weight > 1);
  if (!total) return false;
  if (!total.isRecognised || GIVES_BACK.test(plain)) return true;
  return amounts.filter(({ isNegative }) => isNegative).length * 2 > amounts.length;
}
