/** Finds a column of marks, such as `D` and `H`, that says which way each amount went. */
import type { Column } from "../finding/columns.ts";
import type { ParsedRow } from "../finding/layout.ts";
import { anyOf, folded, namesMoney, naming } from "../vocabulary.ts";

export type Sign = 1 | -1;

export interface Signs {
  /** The column's place in the grid. */
  index: number;
  /** `C` is a cargo and `A` an abono. */
  isCargoAbono: boolean;
  /** What no mark means, where only one side has any. */
  unmarked?: Sign;
  /** The marks tell purchases or sales from their refunds, which are taken off. */
  hasRefunds?: boolean;
}

const DEBIT = anyOf(
  `debit[os]? debitos debet dr db deb dbit debe af soll cargos? withdraw(?:als?|n) out
  outflow saidas? salidas? gastos? expenses? despesas? egresos? retiros? addebit[oi] dare uscit[ae]
  ausgaben? belastung depenses?`,
);
const CREDIT = anyOf(
  `credit[os]? creditos cr cred crdt haber haben bij abonos? deposit[os]? depositos
  in inflow entradas? ingresos? income receitas? accredit[oi] avere entrat[ae] einnahmen? gutschrift
  recettes?`,
);
const IS_DEBIT = new RegExp(`^(?:${DEBIT}|[ds]|[-−–])\\.?$`);
const IS_CREDIT = new RegExp(`^(?:${CREDIT}|[ch+])\\.?$`);
const IS_TRADE = /^(purchase|sale|charge|order|fee|compra|venta|venda|achat|vente|kauf)s?$/;
const IS_REFUND = /^(refund|return|reversal|reembolso|devolucion|devolucao|estorno|erstattung)s?$/;
/** The letters of the two sides, in alphabetical order. */
const LETTER_PAIRS = ["c,d", "d,h", "h,s", "+,-"];
const MIN_KNOWN_SHARE = 0.6;

export const namesDebit: (heading: string) => boolean = naming(DEBIT);
export const namesCredit: (heading: string) => boolean = naming(CREDIT);
const namesSign = naming(
  `(?:${
    anyOf("signo? sinal sens natureza naturaleza indicator kennzeichen type tipo")
  }|[cdhsa]\\W?[cdhsa])`,
);
/** Under such a heading, `Debit` and `Credit` are cards. */
const namesMethod = naming(anyOf("card tarjeta cartao method metodo payment paid pago pagamento"));

export function signOf(
  mark: string,
  { isCargoAbono, unmarked, hasRefunds }: Omit<Signs, "index">,
): Sign | undefined {
  const plain = folded(mark);
  if (plain === "") return unmarked;
  if (hasRefunds) return IS_REFUND.test(plain) ? -1 : IS_TRADE.test(plain) ? 1 : undefined;
  if (isCargoAbono && /^[ac]$/.test(plain)) return plain === "c" ? -1 : 1;
  if (IS_DEBIT.test(plain)) return -1;
  return IS_CREDIT.test(plain) ? 1 : undefined;
}

/** The column of marks that is nearest to the amounts, unless these have their own signs. */
export function findSigns(columns: Column[], amount: Column, rows: ParsedRow[]): Signs | undefined {
  const distance = ({ index }: Column): number => Math.abs(index - amount.index - 0.1);
  const paid = rows.filter(({ entries }) => entries[amount.index]?.kind === "number");
  const isMoney = namesMoney(amount.name) ||
    amount.type === "number" && columns.some(({ type }) => type === "date");
  const signs = columns.filter(({ type, name }) => type === "text" && !namesMethod(name))
    .sort((a, b) => distance(a) - distance(b))
    .values().map((column) => readSigns(column, paid, isMoney)).find(Boolean);
  if (!signs) return undefined;
  const sides = Map.groupBy(paid, ({ entries }) => signOf(entries[signs.index]?.text ?? "", signs));
  const isNegative = ({ entries }: ParsedRow): boolean => {
    const { usual, other } = entries[amount.index]!;
    return Number(usual ?? other) < 0;
  };
  const isSigned = sides.values().some((side) => side.filter(isNegative).length > side.length / 2);
  return isSigned ? undefined : signs;
}

/** Beside anything but money, `C` and `D` with no telling heading may be grades. */
function readSigns(
  { index, name }: Column,
  rows: ParsedRow[],
  isMoney: boolean,
): Signs | undefined {
  const marks = rows.map(({ entries }) => entries[index]?.text ?? "").filter(Boolean);
  // A long text is no mark, and most columns are ruled out by that.
  const short = marks.filter(({ length }) => length <= 12);
  if (short.length < marks.length * MIN_KNOWN_SHARE) return undefined;
  const distinct = [...new Set(short)].map(folded);
  const isCargoAbono = /^\W*(c\W?a|a\W?c)\W*$|cargo/.test(folded(name)) && !distinct.includes("d");
  const known = short.filter((mark) => signOf(mark, { isCargoAbono }));
  if (known.length === 0 || known.length < marks.length * MIN_KNOWN_SHARE) {
    const hasRefunds = [IS_TRADE, IS_REFUND].every((side) =>
      distinct.some((mark) => side.test(mark))
    );
    return hasRefunds ? { index, isCargoAbono, hasRefunds } : undefined;
  }
  const isHeaded = namesSign(name) || (namesDebit(name) && namesCredit(name));
  const isPair = isMoney && LETTER_PAIRS.includes([...new Set(distinct)].sort().join());
  if (!isHeaded && !isPair && known.every(({ length }) => length === 1)) return undefined;
  const sides = new Set(known.map((mark) => signOf(mark, { isCargoAbono })));
  const isOneSided = sides.size === 1 && known.length === marks.length;
  if (!isOneSided) return { index, isCargoAbono };
  return { index, isCargoAbono, unmarked: sides.has(1) ? -1 : 1 };
}
