/** What statements call things, without case or accents. */
import type { Sign } from "../../tables/loading/signs.ts";
import { anyOf, folded } from "../../tables/vocabulary.ts";
import { containing } from "../paper/phrases.ts";

export const OPENING: RegExp = containing(`
  (?:opening|beginning|starting|start|previous|prior|old|last)(?: statement| account| month'?s)? ?balance,
  balance (?:from (?:your )?(?:last|previous) statement|at (?:the )?(?:start|beginning)),
  saldo (?:[a-z]+ ){0,3}(?:anterior|inicial|iniziale|precedente), sdo (?:anterior|inicial),
  (?:fatura|extra[ct]+o) anterior, (?:adeudo|deuda|divida) (?:[a-z]+ ){0,2}anterior,
  (?:alter|anfangs) ?(?:kontostand|saldo|bestand), (?:begin|eroffnungs|start)saldo,
  (?:vorige?|oud) (?:[a-z]+ )?saldo, saldo (?:der )?(?:letzte[rn]?|vormonat), (?:letzter|alter) saldo,
  ancien solde, solde (?:precedent|initial|anterieur), solde de depart, solde d.ouverture`);

export const CLOSING: RegExp = containing(`
  (?:closing|ending|end|new|final|statement)(?: account)? ?balance, balance at (?:the )?end,
  saldo (?:[a-z]+ ){0,3}(?:final|finale|al corte|nuevo), (?:nuevo|nuovo|novo|nieuw(?: [a-z]+)?) saldo,
  saldo deudor total, total (?:da|desta|de|da sua) fatura(?! anterior), (?:valor da|esta) fatura,
  neuer (?:kontostand|saldo), (?:end|eind|schluss)saldo, nouveau solde, solde (?:final|de cloture)`);

/** These may as well be the balance on the day of printing, or only a part of the debt. */
export const MAYBE_CLOSING: RegExp = containing(`
  (?:current|total|outstanding) balance, (?:total )?amount due, total (?:a pagar|a cargar|due),
  solde actuel, saldo (?:actual|atual|total|pendiente|dispuesto|deudor|devedor|em divida|contabilistico),
  pago para no generar intereses, importe (?:total|a pagar|del recibo), valor total, total`);

export const CARRIED: RegExp = containing(`
  (?:brought|carried) ?(?:forward|fwd|over), balance (?:forward|[bc]/?f(?:wd)?), suma y sigue,
  a transportar, (?:saldo )?(?:transportado|de transporte), ubertrag, a reporter, riporto`);

export const DAY_BALANCE: RegExp = containing("do dia, del dia, daily, end of day, tagessaldo");

/** A balance that takes in an overdraft or leaves out what is blocked. */
export const OTHER_BALANCE: RegExp = containing(`
  available, disponi[bv][a-z]+, bloque[a-z]+, limite?, promedio, medio, average, minim[a-z]+, points,
  puntos, pontos, aplic[a-z]*, invest[a-z]*`);

export const STATEMENT: RegExp = containing(`
  statements?, extractos?, extratos?, estado de cuenta, movimientos, movimentos, movimentac[a-z]+,
  lancamentos, transactions?, account activity, kontoauszug, umsatze, releve, estratto,
  [a-z]*afschrift, fatura d[oe] cartao, sua fatura, resumo da fatura, cartola, liquidacion,
  resumen de cuenta, extraits?, rekeningoverzicht, [a-z]*kartenabrechnung, kontoutdrag, kontoudtog,
  kontoutskrift, tiliote, wyciag, vypis`);

export const BANK: RegExp = containing(`
  [a-z]*bank[a-z]*, banc[a-z]+, banque, caixa, caja, sparkasse, building society, credit union, iban,
  clabe, sort code, agencia, account, cuenta, conta, [a-z]*konto[a-z]*, compte, conto, card, tarjeta, cartao,
  rekening, carte, carta, [a-z]{2}\\d\\d(?: ?[a-z\\d]{4}){3}`);

export const CARD: RegExp = containing(`
  minimum (?:amount|payment), pago minimo, pagamento minimo, credit card statement,
  kreditkartenabrechnung, paiement minimum,
  fatura d[oe] cartao, (?:total|valor|resumo) (?:da|desta) (?:sua )?fatura, sua fatura,
  (?:extra[ct]+o|estado de cuenta|liquidacion) (?:[a-z]+ ){0,2}(?:tarjeta|cartao) de credito`);

/** An account with an overdraft may say these too. */
export const MAYBE_CARD: RegExp = containing(`
  credit (?:limit|line|card), limite (?:de|total de) credito, (?:tarjeta|cartao) de credito,
  card ?(?:member|holder|no|number), (?:numero|final) d[eo] (?:la )?(?:tarjeta|cartao), fatura,
  visa, mastercard, amex, kreditkarte`);

/** What pays a card's debt off. */
export const REPAYMENT: RegExp = containing(`
  payments?\\W+(?:[a-z]+\\W+){0,2}(?:thank|thankyou|received), (?:online|automatic|mobile|debit) payment,
  autopay, directpay, payments and credits, su (?:pago|abono), pago\\W+(?:[a-z]+\\W+){0,3}(?:gracias|recibido), pago (?:de )?tarjeta,
  (?:pagamento|pagto|pgto)\\W+(?:recebido|efetuado|em|(?:d[ae] )?fatura|deb[a-z]*)`);

const INCOME = containing(`
  salary, payroll, deposit, interest, refund, received, from, credit, nomina, abono, ingreso, deposito,
  recibid[oa], a su favor, devolucion, salario, recebid[oa], credito, rendimentos?, estorno, resgate`);

const IN = anyOf(
  `deposits? additions credits? income incoming in received refunds? abonos? depositos?
  ingresos entradas creditos recebimentos estornos devoluciones gutschriften`,
);
const OUT = anyOf(
  `withdrawals? debits? subtractions checks cheques purchases? fees? charges? charged
  outgoing out advances cargos? retiros compras comisiones gastos salidas saidas debitos despesas
  tarifas encargos saques belastungen`,
);
const PAYMENTS = anyOf("payments? pagos? pagamentos?");
const FILLER = anyOf(
  `total totals totales and other others y e otros otras outros outras de del da do
  atm card debit electronic service bank banking online paid money cash interest adjustments new
  standard continued cont for this period transfers? disposiciones efectivo nacionais internacionais
  lancamentos your account to from or`,
);
const [IS_IN, IS_OUT, IS_PAYMENTS, IS_FILLER] = [IN, OUT, PAYMENTS, FILLER]
  .map((words) => new RegExp(`^${words}$`)) as [RegExp, RegExp, RegExp, RegExp];

export const ASIDE: RegExp = containing(`
  daily (?:[a-z]+ ){0,2}balances?, balance summary, pending, upcoming, scheduled, year.to.date,
  proximas? faturas?, lancamentos futuros, agendad[oa]s, ultimos lancamentos, pendientes, retenciones,
  proximos (?:recibos|cargos|pagos), a meses sin intereses, saldos por dia, scalare`);

/** The schedule of a loan has dates, payments and a balance too. */
export const SCHEDULE: RegExp = containing(`
  amorti[sz]a[a-z]+, principal, capital (?:pendiente|vivo|em divida), tilgung`);

export const SCHEDULE_TITLE: RegExp = containing(`
  (?:cuadro|tabla|plan|plano|tableau|piano) d[ei'] ?am+ort[a-z]+, (?:amorti[sz]ation|repayment) schedule,
  tilgungsplan, aflos[a-z]*schema`);

/** Which way the money went under a title such as `Deposits and other credits`. */
export function readWay(title: string, isCard: boolean): Sign | undefined {
  const words = folded(title).match(/[a-z]+/g) ?? [];
  const ways = new Set<Sign>();
  for (const word of words) {
    if (IS_PAYMENTS.test(word)) ways.add(isCard ? 1 : -1);
    else if (IS_FILLER.test(word)) continue;
    else if (IS_IN.test(word)) ways.add(1);
    else if (IS_OUT.test(word)) ways.add(-1);
    else return undefined;
  }
  return ways.size === 1 ? [...ways][0] : undefined;
}

/** For an amount that nothing else gives a sign. */
export function guessWay(description: string): Sign {
  return INCOME.test(folded(description)) ? 1 : -1;
}
