/** The statements in a CSV file, a sheet or a document's table. */
import { count } from "../../base/words.ts";
import type { Interruptible } from "../../fs/source.ts";
import { currencyKey, currencyNamedIn } from "../../math/currency.ts";
import { type Column, type Conventions, readValue } from "../../tables/finding/columns.ts";
import { mentionsBalance, readLabel } from "../../tables/finding/labels.ts";
import { listFilled, type ParsedRow } from "../../tables/finding/layout.ts";
import { asNumber } from "../../tables/finding/roles.ts";
import type { Grid } from "../../tables/grid.ts";
import { currencyColumnFor, currencyInName } from "../../tables/loading/currencies.ts";
import { type Sign, signOf } from "../../tables/loading/signs.ts";
import { listAssumptions, listRemarks } from "../../tables/remarks.ts";
import { typedRows, type TypedTable } from "../../tables/typed_rows.ts";
import { folded } from "../../tables/vocabulary.ts";
import { wordAssumption } from "../../tables/wording.ts";
import type { Figure } from "../paper/tokens.ts";
import type { Draft, DraftRow, Stated } from "./draft.ts";
import { joinTexts } from "./exports/fields.ts";
import { namesCategory } from "./page/headings.ts";
import { rankDate } from "./page/cells.ts";
import { settle } from "./settle.ts";
import {
  namesFee,
  namesGoods,
  namesHolder,
  namesProduct,
  namesState,
  namesStock,
  namesWords,
  NOT_BOOKED,
  PURCHASE,
} from "./export_words.ts";
import type { Statement } from "./statement.ts";
import {
  BANK,
  CLOSING,
  DAY_BALANCE,
  MAYBE_CARD,
  OPENING,
  OTHER_BALANCE,
  REPAYMENT,
  STATEMENT,
} from "./words.ts";

export interface SheetRequest extends Conventions {
  /** The file's, which may say that it is a card's, or in which currency. */
  name: string;
}

/** `unsure`: it has dated amounts, and nothing shows that they are a bank's. */
export type SheetResult = Statement[] | "unsure";

/** The amounts of a bank account are mostly money out. */
const MAX_SHARE_IN = 0.75;

export async function readSheet(
  grid: Grid,
  request: SheetRequest,
  work: Interruptible,
): Promise<SheetResult> {
  const table = await typedRows(grid, request, { work, isWanted: mayBeStatement });
  if (!table) return [];
  const sheet = new Sheet(table, request);
  if (sheet.isOfStock()) return [];
  const settled = sheet.listAccounts().map((rows) => settle(sheet.listDrafts(rows)));
  const statements = settled.map(({ statement }) => statement)
    .filter(({ rows }) => rows.length > 0)
    .map((statement) => sheet.addDoubts(statement));
  if (statements.length === 0 || settled.some(({ held }) => held > 0)) return statements;
  if (table.columns.some(({ name }) => namesGoods(name))) return [];
  return sheet.seemsOfBank() ? statements : table.roles.description === undefined ? [] : "unsure";
}

/** A table that FileClerk made of statements is no further one. */
function mayBeStatement(
  { roles, profile: { headings } }: Pick<TypedTable, "roles" | "profile">,
): boolean {
  const isOwn = headings.includes("file") && headings.includes("place");
  return roles.date !== undefined && roles.amount !== undefined && !isOwn;
}

class Sheet {
  #columns: Map<number | undefined, Column>;
  #dates: Column[];
  #words: Column[];
  /** What stands above the table, its header and the file's name. */
  #about: string;
  /** The place of the column that says whose each row is. */
  #accountAt?: number;

  constructor(private table: TypedTable, private request: SheetRequest) {
    const { columns, roles, setAside, profile } = table;
    this.#columns = new Map(columns.map((column) => [column.index, column]));
    this.#dates = columns.filter(({ type, index }) => type === "date" || index === roles.date)
      .sort((a, b) => rankDate(b.name) - rankDate(a.name));
    const taken = [roles.id, roles.account, roles.signs?.index];
    this.#words = columns.filter(({ type, index, name }) =>
      index === roles.description ||
      (type === "text" && namesWords(name) && !namesHolder(name) && !taken.includes(index))
    );
    this.#accountAt = this.#listsOtherParties() ? undefined : roles.account;
    const above = setAside.filter(({ reason }) => reason === "above the table").map(({ row }) =>
      spell(row)
    );
    this.#about = folded([...above, ...profile.headings, request.name].join(" ")).replaceAll(
      "_",
      " ",
    );
  }

  /** The rows of each account and currency, with the balances among them. */
  listAccounts(): ParsedRow[][] {
    const { kept, setAside, columns, roles } = this.table;
    const states = columns.filter(({ name }) => namesState(name));
    const product = roles.balance === undefined
      ? undefined
      : columns.find(({ name }) => namesProduct(name));
    const booked = kept.filter((row) =>
      !states.some(({ index }) => NOT_BOOKED.test(folded(this.#readText(row, index) ?? "")))
    );
    const keyOf = (row: ParsedRow): string =>
      [
        this.#readAccount(row),
        roles.balance !== undefined && this.#readCurrency(row),
        this.#readText(row, product?.index),
      ].join();
    const accounts = [...Map.groupBy(booked, keyOf).values()];
    const balances = setAside.filter(({ reason }) => reason !== "repeated header").map(({ row }) =>
      row
    )
      .filter((row) => mentionsBalance(spell(row)));
    return accounts.map((rows) => {
      const account = this.#findTitle(rows[0]!, "account");
      const own = balances.filter((row) =>
        accounts.length === 1 || (account && this.#findTitle(row, "account") === account)
      );
      return [...rows, ...own].sort((a, b) => a.number - b.number);
    });
  }

  /** The likeliest first. A fee may be part of what the balance moves by. */
  listDrafts(rows: ParsedRow[]): Draft[] {
    const { roles, columns, kept, profile } = this.table;
    const isKept = new Set(kept);
    const first = rows.find((row) => isKept.has(row))!;
    const stated = rows.filter((row) => !isKept.has(row));
    const heading = {
      account: this.#readAccount(first)?.toUpperCase(),
      currency: this.#readCurrency(first),
      layout: folded(profile.headings.join()),
      doubts: this.#listDoubts(),
      isCard: this.#isOfCard(),
      openings: stated.flatMap((row) => this.#readStated(row, OPENING, CLOSING)),
      closings: stated.flatMap((row) => this.#readStated(row, CLOSING, OPENING)),
    };
    const fee = columns.find(({ name, index }) => namesFee(name) && roles.numbers.includes(index));
    const others = roles.numbers.filter((index) => index !== roles.amount && !roles.credit).slice(
      -4,
    );
    const ways: [amount?: number, fee?: number][] = roles.balance === undefined
      ? [[roles.amount]]
      : [
        [roles.amount],
        ...others.map((index): [number] => [index]),
        ...fee ? [[roles.amount, fee.index] as [number, number]] : [],
      ];
    return ways.map(([amount, fee]) => {
      let date: string | undefined;
      const drafted = rows.flatMap((row) => {
        const own = isKept.has(row) ? this.#readRow(row, amount, fee) : this.#readBalanceRow(row);
        // A date may be written once a day.
        if (own) date = own.date ??= date;
        return own ?? [];
      });
      return { ...heading, sections: [{ rows: drafted }] };
    });
  }

  /** With no balance to prove it. A list of expenses that someone keeps has amounts of one sign. */
  seemsOfBank(): boolean {
    const { roles, profile, titles } = this.table;
    const isSigned = profile.tallies[roles.amount!]?.hasNegatives || roles.credit || roles.signs;
    const isCalled = STATEMENT.test(this.#about) || MAYBE_CARD.test(this.#about) ||
      titles.some(({ account }) => account);
    const hasWords = roles.description !== undefined;
    return hasWords &&
      Boolean(isSigned || isCalled || (roles.balance !== undefined && BANK.test(this.#about)));
  }

  isOfStock(): boolean {
    const { columns, roles } = this.table;
    return this.#columns.get(roles.amount)!.type === "integer" && !BANK.test(this.#about) &&
      columns.some(({ name }) => namesStock(name)) && roles.currencies.length === 0;
  }

  /** Those that the arithmetic settles, in a statement that balances. */
  addDoubts(statement: Statement): Statement {
    const { rows, status, doubts = [] } = statement;
    if (status === "balanced") return statement;
    const unsure = this.table.unsure.map(({ row }) => row);
    const income = rows.filter(({ amount }) => amount > 0);
    const mayBeCard = this.#hasOnlySigns() && !this.#isOfCard() && income.length < rows.length &&
      income.length > rows.length * MAX_SHARE_IN;
    const more = [
      ...unsure.length > 0 ? [`Row ${listRows(unsure)} may be a total or a payment`] : [],
      ...mayBeCard ? ["Most amounts are positive: if it is a card's, they may be money out"] : [],
    ];
    return { ...statement, doubts: [...doubts, ...more] };
  }

  /** A column called `IBAN` may have the account that each payment went to. */
  #listsOtherParties(): boolean {
    const { kept, roles, titles } = this.table;
    const listed = new Set(kept.flatMap((row) => this.#readText(row, roles.account) ?? []));
    const titled = titles.flatMap(({ account }) => account?.replaceAll(" ", "") ?? []);
    const isTitledOther = titled.length > 0 &&
      !listed.values().some((account) => titled.includes(account.replaceAll(" ", "")));
    const areIbans = listed.values().every((account) => /^[A-Z]{2}\d\d/.test(account));
    return areIbans && (isTitledOther || listed.size > Math.max(2, kept.length / 2));
  }

  /** Nothing but an amount's own sign says which way it went. */
  #hasOnlySigns(): boolean {
    const { balance, credit, signs } = this.table.roles;
    return balance === undefined && !credit && !signs;
  }

  #isOfCard(): boolean {
    if (!this.#hasOnlySigns()) return false;
    const { roles, kept } = this.table;
    const { negative = [], positive = [] } = Object.groupBy(
      kept,
      (row) => (this.#readFigure(row, roles.amount)?.value ?? 0) < 0 ? "negative" : "positive",
    );
    if (negative.length >= positive.length) return false;
    const isRepaid = negative.some((row) => REPAYMENT.test(folded(spell(row))));
    const isNamed = MAYBE_CARD.test(this.#about) || /\b(card|tarjeta|cartao)\b/.test(this.#about);
    const purchases = positive.filter((row) =>
      listFilled(row).some(({ text }) => PURCHASE.test(folded(text)))
    );
    return isRepaid || isNamed || purchases.length * 2 > positive.length;
  }

  #listDoubts(): string[] {
    const { roles, strays } = this.table;
    const used = [
      ...this.#dates.slice(0, 1),
      ...[roles.amount, roles.credit?.index].flatMap((index) => this.#columns.get(index) ?? []),
    ];
    const reading = { ...this.table, columns: used };
    const unread = this.table.kept.filter((row) =>
      used.some((column) => readValue(row.entries[column.index], column) === undefined)
    );
    return [
      ...listAssumptions([reading]).map((assumption) => wordAssumption(assumption)),
      ...listRemarks([reading]).filter(({ isCheck }) => isCheck).map(({ text }) => text),
      ...unread.length > 0
        ? [`The date or the amount cannot be read in row ${listRows(unread)}`]
        : [],
      ...strays.rows > 0
        ? [`${count(strays.rows, "dated row")} under another header did not count`]
        : [],
    ];
  }

  #readRow(row: ParsedRow, amountAt?: number, feeAt?: number): DraftRow | undefined {
    const { roles, columns } = this.table;
    const own = this.#readFigure(row, amountAt);
    const income = this.#readFigure(row, roles.credit?.index);
    const fee = Math.abs(this.#readFigure(row, feeAt)?.value ?? 0);
    const mark = roles.signs && signOf(this.#readText(row, roles.signs.index) ?? "", roles.signs);
    let amount = own && { ...own, value: own.value - fee };
    if (roles.credit && (own || income)) {
      const { creditSign, debitSign } = roles.credit;
      const value = creditSign * (income?.value ?? 0) + debitSign * (own?.value ?? 0);
      amount = { value: Number(value.toFixed(4)), side: value < 0 ? "debit" : "credit" };
    }
    // Purchases are money out, and their refunds money in.
    const column = mark && (roles.signs!.hasRefunds ? -mark as Sign : mark);
    const balance = this.#readFigure(row, roles.balance);
    if (!amount && !balance) return undefined;
    const id = this.#readText(row, roles.id);
    const hasIds = !/^0*1$/.test(this.#readText(this.table.kept[0]!, roles.id) ?? "");
    return {
      ...this.#readPlace(row),
      amount,
      column,
      balance,
      currency: this.#readCurrency(row),
      category: this.#readText(row, columns.find(({ name }) => namesCategory(name))?.index),
      id: hasIds && /[1-9]/.test(id ?? "") ? id : undefined,
    };
  }

  #readBalanceRow(row: ParsedRow): DraftRow | undefined {
    const plain = folded(spell(row));
    const place = this.#readPlace(row);
    const endsDay = DAY_BALANCE.test(plain);
    const isInTable = row.number > (this.table.header?.number ?? 0) && place.date !== undefined;
    const isEnd = !endsDay && (OPENING.test(plain) || CLOSING.test(plain));
    if (!isInTable || isEnd || OTHER_BALANCE.test(plain)) return undefined;
    const { balance, amount } = this.table.roles;
    return {
      ...place,
      endsDay,
      balance: this.#readFigure(row, balance) ?? this.#readFigure(row, amount),
    };
  }

  #readPlace(row: ParsedRow): Pick<DraftRow, "date" | "otherDate" | "description" | "place"> {
    const [date, otherDate] = this.#dates.flatMap((column) => {
      const day = String(readValue(row.entries[column.index], column) ?? "");
      return /^\d{4}-?\d\d-?\d\d/.test(day)
        ? day.replace(/^(\d{4})-?(\d\d)-?(\d\d).*/, "$1-$2-$3")
        : [];
    });
    const { sheet } = this.table.grid;
    const place = `${sheet ? `${sheet} ` : ""}row ${row.number}`;
    return { date, otherDate, description: this.#describe(row), place };
  }

  #describe(row: ParsedRow): string {
    return joinTexts(this.#words.map(({ index }) => this.#readText(row, index)));
  }

  /** The figure after each label of a row that is a balance, and not called by the `other` name. */
  #readStated(row: ParsedRow, pattern: RegExp, other: RegExp): Stated[] {
    const column = this.#columns.get(this.table.roles.balance ?? this.table.roles.amount)!;
    const cells = listFilled(row);
    return cells.flatMap(({ text }, at) => {
      const plain = folded(text);
      const isSure = pattern.test(plain) && !DAY_BALANCE.test(plain);
      if (!isSure && (other.test(plain) || readLabel(text) !== "balance")) return [];
      const rest = cells.slice(at + 1).filter(({ kind }) => kind !== "date" && kind !== "code");
      const end = rest.findIndex((cell, index) =>
        index > 0 && cell.kind !== "number" && rest[index - 1]!.kind === "number"
      );
      return rest.slice(0, end < 0 ? undefined : end).reverse().flatMap((cell) => {
        const value = cell.kind === "number" &&
          asNumber(readValue(cell, { ...column, isDebitUnmarked: false }));
        return typeof value === "number" ? [{ figure: { value, side: cell.side }, isSure }] : [];
      });
    });
  }

  #readFigure({ entries }: ParsedRow, index?: number): Figure | undefined {
    const column = this.#columns.get(index);
    const cell = entries[index ?? -1];
    const value = column && asNumber(readValue(cell, { ...column, isDebitUnmarked: false }));
    return value === undefined
      ? undefined
      : { value, side: cell!.side, hasPlus: cell!.text.includes("+") };
  }

  #readText({ entries }: ParsedRow, index?: number): string | undefined {
    return entries[index ?? -1]?.text || undefined;
  }

  #readAccount(row: ParsedRow): string | undefined {
    // An apostrophe keeps a spreadsheet from taking it for a number.
    const written = this.#readText(row, this.#accountAt)?.replace(/^'/, "");
    return written ?? this.#findTitle(row, "account");
  }

  #readCurrency(row: ParsedRow): string | undefined {
    const { roles } = this.table;
    const inCell = row.entries[roles.amount!]?.unit ?? row.entries[roles.credit?.index ?? -1]?.unit;
    const written = [
      currencyNamedIn(this.#columns.get(roles.amount)!.name),
      inCell === "$" ? undefined : inCell,
      this.#readText(row, currencyColumnFor(this.#columns.get(roles.amount)!, this.table)),
      this.#findTitle(row, "currency"),
      inCell,
      currencyInName(this.request.name),
    ].find(Boolean);
    return written && currencyKey(written);
  }

  #findTitle({ number }: ParsedRow, kind: "account" | "currency"): string | undefined {
    return this.table.titles.findLast((title) => title.number <= number && title[kind])?.[kind];
  }
}

function spell(row: ParsedRow): string {
  return listFilled(row).map(({ text }) => text).join(" ");
}

function listRows(rows: ParsedRow[]): string {
  return rows.slice(0, 4).map(({ number }) => number).join(", ");
}
