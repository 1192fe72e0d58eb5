/** The day that an invoice was issued, and the day that it is due. */
import type { Conventions } from "../../../tables/finding/columns.ts";
import type { Cells } from "../../paper/cells.ts";
import { type DateOrder, proveOrder } from "../../paper/conventions.ts";
import { containing } from "../../paper/phrases.ts";
import { type PaperWord, type PrintedDate, readPrinted } from "../../paper/tokens.ts";
import { type Captioned, listCaptioned } from "./captions.ts";
import { mentionsInvoice } from "./titles.ts";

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
  dps, rps, ley, lei, decreto, liefer[a-z]*, leistungs?[a-z]*, bestell[a-z]*, auftrag[a-z]*, zeitraum, bis,
  livraison, commande, au, consegna, ordine, lever[a-z]+, tot, rectifica[a-z]*, original`);
const ISSUED = containing(`
  issued?, emi[st]+[a-z]+, expedi[a-z]+, facturacion, facturation, ausgestellt, rechnungsdatum,
  factuurdatum, belegdatum, ausstellungsdatum`);
const DATE = containing("dated?, fecha, data, [a-z]*datum, f, le");
const OF_DOCUMENT = containing("doc[a-z]*, beleg, rechnungs?, fra, billing");

/** A date with this much is the one, whatever others there are. */
const LABELLED = 3;
/** The odds above which a recognised date is taken as read. */
const SURE = 0.6;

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
    rank === best.rank && rank < LABELLED && day !== best.day
  );
  const others = [...rivals.map(({ day }) => day), ...listMisreadings(best, ranked, read)];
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
  return [DUE, OTHER, ISSUED, DATE].some((pattern) => pattern.test(caption)) ||
    mentionsInvoice(caption);
}

/** The last words before it, or else its heading. */
function chooseCaption({ beside, above, token }: Captioned): string {
  const own = beside.split(" ").slice(-9).join(" ");
  return isTelling(own) || (own !== "" && !token.isAlone) ? own : above.length < 60 ? above : "";
}

function rank(one: Captioned, { lines }: Cells): number {
  const caption = chooseCaption(one);
  const isOwn = mentionsInvoice(caption) || OF_DOCUMENT.test(caption);
  const isOfDps = /\b[dr]ps\b/.test(caption);
  if (ISSUED.test(caption) && !isOfDps && !/\b(original|rectifica)/.test(caption)) return 5;
  if (DUE.test(caption) && !/\bamount due\b/.test(caption)) return 0;
  if (OTHER.test(caption)) {
    return DATE.test(caption) && !/period|lei[st]|lect/.test(caption) ? 0.5 : 0.2;
  }
  if (isOwn) return DATE.test(caption) ? 5 : 4;
  if (DATE.test(caption)) return one.isInColumn || isOnItem(one, lines) ? 1.5 : LABELLED;
  const line = lines[one.at]!;
  if (/\d:\d\d/.test(line.text)) return 2;
  return isOnItem(one, lines) || line.words.length > 10 ? 0.8 : 1;
}

function isOnItem({ at }: Captioned, lines: Cells["lines"]): boolean {
  return lines[at]!.tokens.some(({ figure, date }) => figure?.isMoney && !date?.hasYear) &&
    lines[at]!.tokens.length > 2 && !/total/.test(lines[at - 1]?.plain ?? "");
}
