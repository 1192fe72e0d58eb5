/** The day that an invoice was issued, and the day that it is due. */
import type { Conventions } from "../../../tables/finding/columns.ts";
import type { Cells } from "../../paper/cells.ts";
import { type DateOrder, proveOrder } from "../../paper/conventions.ts";
import { containing } from "../../paper/phrases.ts";
import { type PaperWord, type PrintedDate, readPrinted } from "../../paper/tokens.ts";
import { type Captioned, listCaptioned } from "./captions.ts";
import { mentionsCreditNote, mentionsInvoice, PAPER } from "./titles.ts";

export interface Dates {
  date?: string;
  due?: string;
  doubt?: string;
}

const DUE = containing(`
  due, pay(?:able)? (?:by|before), remit, venc[a-z]*, vto, limite, pagar (?:antes|ate), fall[a-z]+, zahlbar,
  zahlungsziel, echeance, scadenza, verval[a-z]*, betalen voor`);
const OTHER = containing(`
  deliver[a-z]*, ship[a-z]*, order[a-z]*, period[a-z]*, from, to, until, service, expir[a-z]+, valid[a-z]*, birth,
  check.?(?:in|out), arrival, departure, entry, since, next, previous, entrega, pedido, desde, hasta, al, ate,
  operacion, albaran, cargo, cobro, alta, contrato, lectura, leitura, proxim[oa], anterior, certificacion,
  timbrado, nacimiento, entrada, sa[il]+da, competencia, recebimento, autorizacao, protocolo, processamento,
  ley, lei, decreto, liefer[a-z]*, leistungs?[a-z]*, bestell[a-z]*, auftrag[a-z]*, zeitraum, bis,
  livraison, commande, au, consegna, ordine, lever[a-z]+, tot, a[nb]reise, nac, nasc[a-z]*, naissance, geburts[a-z]*`);
/** The date is that of another paper, or of a stretch of time, though its label speaks of billing. */
const OF_ANOTHER = containing(`
  period[a-z]*, [a-z]*zeitraum, cycle, ciclo, next, previous, last, proxim[oa], anterior, prochaine?,
  precedente?, prossima, nachste, volgende, (?:fac?tura|fecha|data) original, original (?:invoice|date), origine, rectifica(?!tiva)[a-z]*, corrige,
  (?:sur|sobre|against|zur?|op) (?:la )?${PAPER}, abzgl, quote, quotation, presupuesto, orcamento, devis,
  angebot, preventivo, offerte, [dr]ps`);
const ISSUED = containing(`
  issued?, emi[st]+[a-z]+, expedi[a-z]+, facturacion, facturation, ausgestellt, rechnungsdatum,
  factuurdatum, belegdatum, ausstellungsdatum`);
const DATE = containing("dated?, fecha, data, [a-z]*datum, f, le, tax point");
const ONLY_DATE = /^(date|fecha|data|datum)\W*$/;
const OF_DOCUMENT = containing("doc[a-z]*, beleg, rechnungs?, fra, billing");
/** As in `Invoice date / Delivery date`, where one date is both. */
const INVOICE_DATE = containing(`${PAPER} date, (?:fecha|data|date) (?:d[aei] )?(?:la )?${PAPER}`);
/** A letter is dated `Köln, 5.6.2025`, and a web shop's receipt by its order. */
const DATELINE = /^[a-z][a-z .'-]{2,30},(?: (?:a|am|den|em|il|li))?$|^order placed/;

/** A mail's own header says when it was sent, which may be after the sale. */
const SENT = /^Date: .*\d\d:\d\d(:\d\d)? ([+-]\d{4}|GMT|UTC)/;

/** How surely a date is the paper's own. One that is `labelled` is, whatever others there are. */
const RANK = {
  ofCreditNote: 6,
  issued: 5,
  afterTitle: 4,
  onlyDate: 3.5,
  labelled: 3,
  dateline: 2.5,
  timed: 2,
  alone: 1.8,
  ofItems: 1.5,
  bare: 1,
  inText: 0.8,
  ofEvent: 0.5,
  foreign: 0.2,
  due: 0,
};
/** The odds above which a recognised date is taken as read. */
const SURE = 0.8;

/** `usual` is the order of the paper's country, if anything shows which that is. */
export function findDates(cells: Cells, { dateOrder }: Conventions, usual?: DateOrder): Dates {
  const all = listCaptioned(cells, ({ date }) => date?.hasYear ?? false);
  const printed = all.map(({ token }) => token.date!);
  const told = dateOrder && (dateOrder === "dmy" ? "dayFirst" : "monthFirst");
  const order = proveOrder(printed) ?? told ?? usual;
  const read = (date: PrintedDate): string =>
    date[order ?? "dayFirst"] ?? date.dayFirst ?? date.monthFirst!;
  const ranked = all.map((one) => ({ ...one, day: read(one.token.date!), rank: rank(one, cells) }))
    .filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank);
  const dueAt = all.find((one) => DUE.test(chooseCaption(one)));
  const due = dueAt && read(dueAt.token.date!);
  const [best] = ranked;
  if (!best) return { due };

  const { dayFirst, monthFirst } = best.token.date!;
  const isOpen = !order && dayFirst && monthFirst && dayFirst !== monthFirst;
  const rivals = ranked.filter(({ rank, day }) =>
    rank === best.rank && rank < RANK.labelled && day !== best.day
  );
  const rivalDays = new Set(rivals.map(({ day }) => day));
  const others = [...rivalDays, ...listMisreadings(best, ranked, read)];
  const doubt = isOpen
    ? `Nothing shows whether the date is ${dayFirst} or ${monthFirst}`
    : others.length > 0
    ? `The date may be ${[best.day, ...others.slice(0, 3)].join(" or ")}`
    : undefined;
  return { date: best.day, due, doubt };
}

/** The other days that recognition thought of, if it was unsure and the date is printed once. */
function listMisreadings(
  { token, day }: Captioned & { day: string },
  all: { day: string }[],
  read: (date: PrintedDate) => string,
): string[] {
  const [{ confidence = 1, rivals = [] }] = token.words as [PaperWord];
  if (confidence > SURE || all.filter((other) => other.day === day).length > 1) return [];
  const dates = rivals.flatMap((text) => readPrinted(text) ?? []).filter(({ hasYear }) => hasYear);
  return [...new Set(dates.map(read))].filter((other) => other !== day);
}

function isTelling(caption: string): boolean {
  return [DUE, OTHER, OF_ANOTHER, ISSUED, DATE].some((pattern) => pattern.test(caption)) ||
    mentionsInvoice(caption);
}

/** The last words before it, or else its heading. */
function chooseCaption({ beside, above, token }: Captioned): string {
  const own = beside.split(" ").slice(-9).join(" ");
  return isTelling(own) || (own !== "" && !token.isAlone) ? own : above.length < 60 ? above : "";
}

function rank(one: Captioned, { lines }: Cells): number {
  const caption = chooseCaption(one);
  const says = (pattern: RegExp): boolean => pattern.test(caption);
  if (SENT.test(lines[one.at]!.text)) return RANK.dateline;
  if (says(OF_ANOTHER)) return says(DUE) ? RANK.due : RANK.foreign;
  if (mentionsCreditNote(caption) && !says(DUE)) return RANK.ofCreditNote;
  if (says(ISSUED)) return RANK.issued;
  if (says(DUE) && !says(/\bamount due\b/)) return RANK.due;
  if (says(INVOICE_DATE)) return RANK.issued;
  if (DATELINE.test(one.beside) && !says(DATE) && !mentionsInvoice(caption)) return RANK.dateline;
  if (says(OTHER)) return says(DATE) && !says(/lei[st]|lect/) ? RANK.ofEvent : RANK.foreign;
  if (mentionsInvoice(caption) || says(OF_DOCUMENT)) {
    return says(DATE) ? RANK.issued : RANK.afterTitle;
  }
  const isUnderOthers = one.isInColumn && caption === one.above;
  if (says(DATE) && (isUnderOthers || isOnItem(one, lines))) return RANK.ofItems;
  if (says(DATE)) return ONLY_DATE.test(one.beside) ? RANK.onlyDate : RANK.labelled;
  const line = lines[one.at]!;
  if (/\d:\d\d/.test(line.text)) return RANK.timed;
  if (line.tokens.length === 1 && !one.isInColumn) return RANK.alone;
  return isOnItem(one, lines) || line.words.length > 10 ? RANK.inText : RANK.bare;
}

function isOnItem({ at }: Captioned, lines: Cells["lines"]): boolean {
  return lines[at]!.tokens.some(({ figure, date }) => figure?.isMoney && !date?.hasYear) &&
    lines[at]!.tokens.length > 2 && !/total/.test(lines[at - 1]?.plain ?? "");
}
