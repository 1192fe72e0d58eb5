/** What an invoice calls each of its amounts, in seven languages, without case or accents. */
import { containing } from "../../paper/phrases.ts";

export type Role =
  | "total"
  | "due"
  | "net"
  | "tax"
  | "withheld"
  | "discount"
  | "charge"
  | "rounding"
  | "paid"
  | "change"
  | "earlier"
  | "other";

export interface Meaning {
  role: Role;
  /** How surely it is the total, from 0 to 3. */
  weight: number;
}

const TOTAL_WORD =
  `t[o0]ta[l1!i]?(?:s|e|es|al)?, totaal[a-z]*, [a-z]*summe, gesamt[a-z]*, jumlah, somme`;
const AMOUNT_WORD =
  "amount, a[mn]t, importe, importo, valor, monto, montant, [a-z]*betrag, [a-z]*bedrag";

const TOTAL = containing(TOTAL_WORD);
const SUM = containing(`${TOTAL_WORD}, ${AMOUNT_WORD}`);

const OTHER = containing(`
  qty, [@go0]ty, quantity, qtde?, quantidade, cantidad, total (?:de )?(?:h?[il]?tems?|itens|articulos),
  (?:item|no of items) count, unidades, peso, weight, points?, puntos, pontos, sav(?:ed|ings?), ahorr[a-z]+,
  economi[a-z]+, aprox[a-z]*, tributos, capital, kwh, average, promedio, medi[oa], limite?, unit[a-z]*,
  tipo (?:de )?cambio, exchange, aliquota, skonto, acumulad[oa]s?, anual, [a-z]*preis, per, deducoes, indemnite,
  (?:due|paid|pay) after, after (?:the )?due, (?:apos|despues del?) (?:o )?venc[a-z]+`);
const EARLIER = containing(`
  anterior(?:es)?, previous, prior, last bill, outstanding, past due, overdue, (?:brought|balance) forward,
  arrears, adeudo, deuda, saldo vencido, precedente?, anterieure?, ruckstand, vorige?`);
/** A bill that carries a balance over calls its own total so. */
const OF_PERIOD = containing(`
  (?:current|new) charges, charges (?:for )?this (?:bill|period|month), cargos del (?:mes|periodo)`);
/** A duty is a part of the price, on which the tax is then charged. */
const DUTY = containing(`
  imp(?:uesto|osto)?\\.? (?:[a-z]+ ){0,3}(?:electric[a-z]+|eletric[a-z]+|hidrocarburos), accis[ae]s?,
  (?:strom|energie|erdgas)steuer`);
const CHANGE = containing(`
  change, cambio, vuelt[oa], troco, a devolver, devuelto, ruckgeld, zuruck, rendu, monnaie, resto, wisselgeld`);
const ROUNDED = containing("rounded, after (?:round|adj)[a-z]*, gerundet");
const ROUNDING = containing(`
  round[a-z]*, rnd, redondeo, arredond[a-z]+, rundung, arrondi, arrotond[a-z]+, afronding`);
const WITHHELD = containing(`
  i\\.?r\\.?p\\.?f, retenc[a-z]+, reten?id[oa]s?, ret, withh[a-z]+, ritenuta, retenue, irrf, irs, isr,
  csll, cofins, pis, inss`);
const TAX_WORD =
  `vat, [g6]st, g5t, sst, hst, [pq]st, tps, tvq, [cs]gst, igst, tax(?:es)?, i\\.?v\\.?a, igic, ipsi, igv, ieps, icms, ipi,
  iss(?:qn)?, mwst, ust, [a-z]*steuer[a-z]*, t\\.?v\\.?a, btw, impost[ao]s?, impuestos?, cuota,
  trasladados?, recargo (?:de )?equiv[a-z]*, r\\.e`;
const TAX = containing(TAX_WORD);
const HAS_TAX = containing(`
  [il]nc(?:l|lu[a-z]+)?, clusive, inkl[a-z]*, ttc, (?:con|com|c/|with|mit|met|after) ?(?:iva|tax|vat|gst|mwst|btw), ivato`);
const IS_INCLUDED = containing(
  "includes, (?:included|incluido) (?:in|en|no), enthalt[a-z]*, davon, dont, di cui, waarvan",
);
const LACKS_TAX = containing(`
  exc?l?(?:u[a-z]+)?, exkl[a-z]*, h\\.?t, hors, (?:sin|sem|s/|ohne|without|before|antes de|pre) ?(?:${
  TAX_WORD.split(/,\s+/).join("|")
}), base[s]?, bc, basis[a-z]*, imponib[a-z]+, incidencia, taxable, gravad[oa], grondslag, iliquido`);
const SUBTOTAL = containing(`
  sub\\W{0,3}t[o0]ta[a-z!1]*, zwischensumme, sous.total, positionssumme, warenwert, suma, parziale, bruto,
  (?:total|valor) (?:d[oe]s? )?(?:produtos|servicos?|mercadorias?|articulos|conceptos), valor da operacao,
  before discount, untaxed, total (?:professional )?fees`);
const NET = containing("nett?, neto, netto[a-z]*, gross, liquido");
const DISCOUNT = containing(`
  disc(?:ount)?s?, descuentos?, dto, descontos?, [a-z]*rabatt, abschlage?, remise, sconto, korting, coupon,
  bonificacion, voucher`);
const CHARGE = containing(`
  shipping, delivery, postage, freight, handling, (?:service|svc|serv|svr)\\.? ?(?:charge|chg|fee), surcharges?,
  tip, gratuity, envio, portes?, transporte, suplidos, propina, recargo, frete, seguro, acrescimos?,
  despesas, (?:taxa de )?servico \\d+, gorjeta, versand[a-z]*, zuschlage?, fracht[a-z]*, livraison,
  frais, disbursements, auslagen, spedizione, bollo, verzend[a-z]+`);
const DUE = containing(`
  due, payable, to pay, a (?:pagar|cargar|cobrar|ingresar|abonar|percibir|receber|payer|regler),
  pendiente, cobrado, zahlbetrag, falliger, (?:zu )?zahlen(?:der)?, da pagare, te (?:betalen|voldoen), reste`);
const PAID = containing(`
  cash, tender(?:ed)?, paid, payments?, prepa[a-z]+, received, deposit, advance, visa, master ?card, amex, card,
  efectivo, entrega(?:do)?, pagado, pagos?, anticipos?, a cuenta, provision, tarjeta, recibido, dinheiro,
  numerario, recebido, pagamento, adiantamento, cartao, pix, multibanco, bar, gegeben, [a-z]*zahlung(?:en)?,
  bezahlt, acomptes?, especes, paye, regle, carte, contanti, acconto, pagato, betaald, contant, pin(?:nen)?,
  cb, bancomat, girocard, contactless`);
const GRAND = containing(`
  grand, invoice, factura, fatura, nota, nfs?-?e, document[oe]?, facture, fattura, general, geral, bill,
  (?:rechnungs|gutschrifts?)(?:betrag|summe), gesamt(?:betrag|summe), end(?:betrag|summe), brutto(?:betrag|summe),
  factuur(?:bedrag|totaal), totaalbedrag, total amount, (?:importe|valor|montant|importo) totale?`);
const ONLY_AMOUNT =
  /^\W*(amount|importe|importo|valor|monto|montant|betrag|bedrag)\W*(\w{1,3}\W*)?$/;

/** A label is short. More words than this are a description, or a sentence. */
const MOST_WORDS = 9;

export function readMeaning(caption: string): Meaning | undefined {
  if (caption === "") return undefined;
  const label = caption.split(" ").slice(-MOST_WORDS).join(" ");
  const says = (pattern: RegExp): boolean => pattern.test(label);
  const as = (role: Role, weight = 0): Meaning => ({ role, weight });
  if (says(OTHER)) return as("other");
  if (says(EARLIER)) return as("earlier");
  if (says(OF_PERIOD) && !says(TAX)) return as("total", 3);
  if (says(DUTY)) return as("charge");
  if (says(CHANGE)) return as("change");
  if (says(ROUNDED)) return as("total", 3);
  if (says(ROUNDING)) return says(TOTAL) ? as("total", 1.5) : as("rounding");
  if (says(WITHHELD) && !says(DUE)) return as("withheld");
  if (says(IS_INCLUDED)) return as("tax");
  if (says(HAS_TAX) && says(SUBTOTAL)) return as("net", 1.5);
  if (says(HAS_TAX) && says(DUE)) return as("due", 3);
  if (says(HAS_TAX) && (says(SUM) || says(GRAND))) return as("total", 3);
  if (says(/\bbrutto\b/) && says(TOTAL)) return as("total", 3);
  if (says(LACKS_TAX)) return as("net");
  if (says(SUBTOTAL)) return as("net", 0.5);
  if (says(DISCOUNT)) return as(/\b(after|con|com)\b/.test(label) ? "net" : "discount");
  if (says(TAX) && !/tax invoice/.test(label)) return as("tax");
  if (says(DUE)) return as("due", 3);
  if (says(CHARGE)) return as("charge");
  if (says(PAID)) return as("paid", says(TOTAL) ? 1 : 0);
  // In Brazil and Asia the net amount is the one to pay, and elsewhere it is the one before tax.
  if (says(NET)) return as("net", /liquido da|nett\b|net (amt|total)/.test(label) ? 2 : 1.5);
  if (says(SUM)) {
    return says(GRAND) ? as("total", 3) : says(TOTAL) ? as("total", 2) : findBare(label);
  }
  return undefined;
}

function findBare(label: string): Meaning | undefined {
  return ONLY_AMOUNT.test(label) ? { role: "total", weight: 1 } : undefined;
}

export function speaksOfTax(text: string): boolean {
  return TAX.test(text);
}
