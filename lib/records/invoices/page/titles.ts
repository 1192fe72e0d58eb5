/** What a paper calls itself. */
import type { Cell, Cells } from "../../paper/cells.ts";
import { anyPhrase, containing } from "../../paper/phrases.ts";
import type { Kind } from "../invoice.ts";

export interface Title {
  /** `other` is a paper that is no invoice, though it may have a total. */
  kind: Kind | "other";
  cell: Cell;
}

const CREDIT_NOTE = `credit (?:note|memo|invoice), nota d[ei] (?:credito|abono|devolucao), abono,
  factura (?:de )?abono, (?:facture d.)?avoir, gutschrift(?!.*(?:selbst|verfahren)), stornorechnung,
  rechnungskorrektur, credit(?:nota|factuur), refund(?: receipt)?`;
const RECEIPT =
  `(?:sales |cash |official |payment )?receipt, simplified (?:tax )?invoice, cash (?:bill|sales?),
  recibo(?: de pago)?, ticket(?: de (?:compra|venta))?, tique, nota de (?:venta|consumo),
  fac?tura simplificada, (?:fra|fact)\\.? ?simp[a-z]*, cupom(?: fiscal)?, nfc-?e, nota fiscal de consumidor, extrato no,
  kassen(?:bon|beleg|zettel), quittung, recu, scontrino, ricevuta, documento commerciale, kassabon`;
const INVOICE =
  `[il1]n[vw]o?[il1]ce, bill(?! to), fac?tur[a/](?:-recibo)?, nota fiscal, danfs?e, nfs?-e, boleto,
  nota de (?:debito|honorarios), recibo de honorarios, minuta, cfdi, comprobante fiscal,
  conta de (?:luz|agua|gas|energia), (?!ab|be)[a-z]*(?<!ab|be|ver|an|um)rechnung, gutschrift, facture,
  (?:utility|energy|electric(?:ity)?|gas|water) statement, (?:guest|hotel) folio,
  note d.honoraires, fattura, parcella, [a-z]*factuur`;
const QUOTE = `quot(?:e|ation), estimate, presupuesto, cotizacion, orcamento, cotacao, angebot,
  kostenvoranschlag, devis, preventivo, offerte`;
/** These list invoices, or their payments. */
const LIST = `remittance advice, zahlungsavis, avis de (?:paiement|virement),
  expenses? (?:report|claim), (?:nota|hoja|liquidacion) de gastos, note de frais, nota spese,
  relatorio de despesas, reisekosten[a-z]*, (?:invoice|sales|purchase) (?:list|register|report|ledger),
  (?:libro|listado|relacion|registro|resumen) (?:[a-z]+ ){0,2}facturas, rechnungs(?:liste|[a-z]+buch),
  (?:livro|lista|listagem|relacao|relatorio) de (?:faturas|notas), (?:liste|journal) des (?:factures|ventes)`;
const TAX_RETURN = `(?:vat|tax) return, agencia tributaria, (?:modelo \\d{3}.*)?autoliquidacion,
  declaracion (?:anual|de la renta|provisional), declaracao (?:periodica|de ajuste), [a-z]*.?voranmeldung,
  [a-z]*steuer(?:bescheid|erklarung), btw.?aangifte`;
const DRAFT =
  `draft invoice, borrador de factura, factura borrador, rechnungsentwurf, facture brouillon,
  budget (?:20\\d\\d|plan), (?:monthly|household|annual) budget, nota de encomenda`;
const OTHER = `${QUOTE}, ${LIST}, ${TAX_RETURN}, ${DRAFT},
  pro.?forma(?: invoice)?, (?:factura|fatura|facture|fattura) pro.?forma,
  proposal, oferta, proposta, offerta, contract, agreement, contrato, [a-z]*vertrag, contrat, contratto,
  [a-z]*overeenkomst, pay ?(?:slip|stub), (?:recibo de )?nomina, holerite, contra.?cheque,
  recibo (?:individual )?de (?:salarios?|vencimentos?|ordenado|pagamento de salario|sueldo),
  demonstrativo de pagamento, (?:lohn|gehalts|entgelt)abrechnung, bulletin de (?:paie|salaire),
  busta paga, loonstrook, purchase order, order confirmation, (?:orden|ordem) de compra,
  (?:confirmacion de )?pedido, auftragsbestatigung, bon de (?:commande|livraison), delivery note,
  packing (?:slip|list), albaran, guia de (?:remessa|transporte), lieferschein, pakbon,
  (?:account |bank )?statement(?: of account)?, extra[ct]+o(?! no), estado de cuenta, kontoauszug,
  (?:payment )?reminder, [a-z]*mahnung, zahlungserinnerung, price list, lista de precios, tarifas,
  comprovante de (?:transferencia|pagamento|pix), justificante de transferencia,
  (?:complemento|recibo electronico) de pagos?`;

/** Any word for an invoice, as it stands before the number or the date. */
export const PAPER: string = anyPhrase(`${CREDIT_NOTE}, ${RECEIPT}, ${INVOICE}`);

const LEAD =
  `(?:\\W*(?:here(?:.s| is)|electronic|td\\d\\d|your|ihre|uw|votre|su|tu|sua|ta[xk]|commercial|vat|sales|final|original|copia(?: de)?|
duplicado(?: de)?|documento auxiliar d[ae]|detalle de (?:la|tu|su)|datos de (?:la|tu|su)) )*`
    .replace("\n", "");
const KINDS: [Title["kind"], RegExp][] = ([
  ["other", OTHER],
  ["credit_note", CREDIT_NOTE],
  ["receipt", RECEIPT],
  ["invoice", INVOICE],
] as const).map(([kind, words]) => [kind, new RegExp(`^${LEAD}\\W*${anyPhrase(words)}(?![a-z])`)]);

const MENTION = new RegExp(`(?<![a-z])(?:${PAPER}(?:s?(?:nummer|nr|datum))?(?![a-z])|fra\\.)`);
const CREDIT_MENTION = containing(CREDIT_NOTE);
const PAYSLIP = new RegExp(
  containing(`
  total devengado, devengos, liquido a percibir, salario (?:base|bruto|liquido), (?:gross|net) pay,
  contingencias comunes, fgts, total de (?:vencimentos|proventos), percepciones, sueldo base,
  subsidio de (?:alimentacao|refeicao), lohnsteuer, salaire (?:brut|de base), national insurance, cbo,
  admissao, basic pay, ni number, steuerklasse, loonheffing, retribuzione, net imposable`),
  "g",
);
const NUMBERED_QUOTE = new RegExp(`^\\W*${anyPhrase(QUOTE)}(?![a-z]).{0,10}:`);
/** A title has no more words than this, with its number and its date. */
const MOST_WORDS = 11;
/** A title's font is larger than another's if it is by this much. */
const LARGER = 1.15;
/** In lines from the top of a page. */
const TITLE_LINES = 45;

/** The largest on the first page, and of those the first. */
export function findTitle(cells: Cells): Title | undefined {
  const first = cells.lines[0]?.page;
  const titles = cells.all.flatMap((cell): Title[] => {
    if (cell.line.page !== first || cell.at > TITLE_LINES) return [];
    const plain = closeUp(cell.plain);
    if (plain.split(" ").length > MOST_WORDS) return [];
    const [kind, pattern] = KINDS.find(([, pattern]) => pattern.test(plain)) ?? [];
    // An invoice names its order and its contract.
    const isReference = kind === "other" &&
      /^\W*(\S{0,8}:|\W*$)/.test(plain.replace(pattern!, "")) && plain.includes(":");
    return kind && !isReference ? [{ kind, cell }] : [];
  });
  const tallest = Math.max(...titles.map(({ cell }) => cell.line.height));
  const large = titles.filter(({ cell }) => cell.line.height * LARGER > tallest);
  const isNumbered = ({ kind, cell }: Title): boolean => kind === "other" && /\d/.test(cell.text);
  const isBare = ({ kind, cell }: Title): boolean =>
    kind !== "other" && cell.words.length <= 2 && !cell.text.includes(":");
  const best = large.some(isBare) ? large.find((title) => !isNumbered(title)) : large[0];
  // A receipt's title may stand under the label of its number.
  const finer = best?.kind === "invoice" &&
    titles.find(({ kind, cell }) =>
      kind === "receipt" && /simpli|nfc|consumidor|cupom/.test(cell.plain)
    );
  return finer || best;
}

export function mentionsInvoice(plain: string): boolean {
  return MENTION.test(closeUp(plain));
}

/** An invoice may refer to its quote in this way too, but has a title or a number besides. */
export function namesQuote({ all }: Cells): boolean {
  return all.some(({ plain, at }) => at < TITLE_LINES && NUMBERED_QUOTE.test(plain));
}

export function mentionsCreditNote(plain: string): boolean {
  return CREDIT_MENTION.test(plain);
}

export function isPayslip(plain: string): boolean {
  return new Set(plain.match(PAYSLIP)).size > 1;
}

/** `F A C T U R A` is one word. */
function closeUp(plain: string): string {
  return plain.replace(
    /(?<![a-z])(?:[a-z] ){4,}[a-z](?![a-z])/g,
    (word) => word.replaceAll(" ", ""),
  );
}
