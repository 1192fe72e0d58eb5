/** What the words of a row say about its being a total or a balance. They never prove it. */
import { monthNumber } from "../cells/dates.ts";
import { anyOf, folded } from "../vocabulary.ts";

/**
 * `Saldo anterior` is a `balance`. `Subtotal` and `Total January` are each a `subtotal`, which no
 * shop is called. A bare `total` may be a filling station, and `Total Wine` is only a `mention`.
 */
export type Label = "balance" | "subtotal" | "total" | "mention";

const TOTAL = anyOf(`tota(?:l|ls|les|is|le|li|ux|al|lt) sum sumas? soma somatorio summe somme
  gesamt(?:betrag)? insgesamt`);
const SUBTOTAL = anyOf(`(?:sub|sous)[-\\s]?tota[a-z]+ (?:zwischen|gesamt|end|monats|tages)summe`);
const BALANCE = anyOf(`saldos? sdo balance solde kontostand s\\sa\\sl\\sd\\so
  (?:anfangs|end|schluss|begin|eind|start|tages|eroffnungs)saldo`);
const EDGE = anyOf(`beginning opening starting previous ending closing final finale anterior inicial
  initial iniziale precedent precedente ancien nouveau alter neuer letzter forward brought carried
  b/f c/f b/d c/d`);
const FILLER = anyOf("do da del de du des di al a au em en am vom per as of on at for the in this");
const PERIOD = anyOf(`day daily week weekly month monthly quarter year period statement dia diario
  semana mes mensual mensal trimestre ano anual periodo extracto extrato jour mois tag monat jahr q`);
const STATE = anyOf(`current available new actual atual dispon[a-z]+ contable contabilistico total
  bloqueado parcial cta/apl automaticas conta cuenta account crediteur debiteur end euros? eur actuel`);
const SCOPE = anyOf(`grand? gen?eral geral final net neto valor importe suma amount debits? credits?
  debitos? creditos? cargos abonos debe haber deposits withdrawals payments purchases charges
  expenses income gastos ingresos despesas receitas entradas salidas saidas movimientos movimentos
  lancamentos transactions operations`);
/** These speak for a summary only beside arithmetic, or at the foot of a table. */
const FIGURE = anyOf(`due pagar payer ytd date net neto liquido cumulative acumulad[oa] cumul fatura
  average avg mean media promedio moyenne durchschnitt budget presupuesto orcamento remaining restante
  difference diferencia diferenca minim(?:um|o) maxim(?:um|o) limite? available ${PERIOD}`);

/** Tested first, on text as it is, since every row goes through it. */
const MAY_BE_LABEL = /tota|s[uo]m|s[ao]ld|sdo|balance|kontostand|gesamt|s a l/i;
const WHOLE = `(?:${SUBTOTAL}|${TOTAL}|${BALANCE})`;
const MENTION = new RegExp(`^\\W*${WHOLE}\\b|\\b${WHOLE}\\W*$`);
const EDGE_BALANCE = new RegExp(`^\\W*(?:${EDGE} ${BALANCE}|${BALANCE} ${EDGE})(?![a-z])`);
const IS_BALANCE = new RegExp(`^${BALANCE}$`);
const HAS_BALANCE = new RegExp(`\\b${BALANCE}\\b`);
const IS_TOTAL = new RegExp(`^${TOTAL}$`);
const STARTS_SUBTOTAL = new RegExp(`^\\W*${SUBTOTAL}\\b`);
const ABOUT_BALANCE = new RegExp(`^(?:${EDGE}|${FILLER}|${PERIOD}|${STATE})$`);
const ABOUT_TOTAL = new RegExp(`^(?:${FILLER}|${PERIOD}|${SCOPE})$`);
const IS_FIGURE = new RegExp(`^${FIGURE}$`);
const ABOUT_FIGURE = new RegExp(`^(?:${FILLER}|${SCOPE}|to|change|payment|pago|pagamento)$`);
const DATES = /\b\d{1,4}([-/.])\d{1,4}(?:\1\d{2,4})?\b|\b(?:19|20)\d\d\b|(?<![#\d])\d\d?(?!\d)/g;

/** A shop's name comes again and again, and is slow to read. */
const remembered = new Map<string, Label | undefined>();
const LABELS_REMEMBERED = 2000;

export function readLabel(text: string): Label | undefined {
  if (text.length > 80 || !MAY_BE_LABEL.test(text)) return undefined;
  if (remembered.size > LABELS_REMEMBERED) remembered.clear();
  if (!remembered.has(text)) remembered.set(text, classify(text));
  return remembered.get(text);
}

function classify(text: string): Label | undefined {
  const plain = folded(text).replace("s a l d o", "saldo");
  if (EDGE_BALANCE.test(plain)) return "balance";
  if (STARTS_SUBTOTAL.test(plain)) return "subtotal";
  const words = splitWords(plain);
  if (isAll(words, IS_BALANCE, ABOUT_BALANCE)) {
    // `NEW BALANCE 12` is a branch of the shop.
    return /^new balance \d+$/.test(plain) ? "mention" : "balance";
  }
  if (isAll(words, IS_TOTAL, ABOUT_TOTAL)) {
    const isDated = /\d[-/.]\d|\b20\d\d\b/.test(plain);
    return words.length > 1 || isDated ? "subtotal" : "total";
  }
  return MENTION.test(plain) ? "mention" : undefined;
}

/** Whether a text is like `Amount due`, `Average` or `Week 3`. */
export function namesFigure(text: string): boolean {
  return isAll(splitWords(folded(text)), IS_FIGURE, ABOUT_FIGURE);
}

export function namesPayment(text: string): boolean {
  return /\b(payment|autopay|pago|pagamento|pagto|paiement|transfer\w*)\b/i.test(text);
}

function splitWords(plain: string): string[] {
  return plain.replace(DATES, " ").match(/[a-z]+(?:\/[a-z]+)?|\d+/g) ?? [];
}

function isAll(words: string[], head: RegExp, about: RegExp): boolean {
  return words.some((word) => head.test(word)) &&
    words.every((word) => head.test(word) || about.test(word) || monthNumber(word) > 0);
}

/** Whether a balance's label is as likely the name of a shop, or of a way to pay. */
export function mayNameShop(text: string): boolean {
  return /^(new )?balance$/i.test(text);
}

export function mentionsBalance(text: string): boolean {
  return HAS_BALANCE.test(folded(text));
}
