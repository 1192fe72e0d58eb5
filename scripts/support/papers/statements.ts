/** A made-up statement in one of the layouts, with the rows that it has. */
import { addDays, addMonths } from "../../../lib/math/calendar.ts";
import { seeded } from "../random.ts";
import { FONTS, Sheets } from "./sheet.ts";
import type { Country, StatementLayout } from "./statement_layouts.ts";

export interface MadeRow {
  date: string;
  cents: number;
  lines: string[];
  /** In cents, after it. */
  balance: number;
}

export interface MadeStatement {
  pdf: Uint8Array;
  rows: MadeRow[];
}

interface Wording {
  locale: string;
  unit: string;
  /** A title, a card's title, and the labels of the period's link, the account and the balances. */
  labels: string;
  shops: string;
  incomes: string;
  repayment: string;
}

const SPANISH =
  "Extracto de cuenta|Extracto de tarjeta de crédito|al|Cuenta|Saldo anterior|Saldo final|Suma y sigue|Pago mínimo|Saldo del día|Página";
const PORTUGUESE =
  "Extrato de conta|Fatura do cartão|a|Conta|Saldo anterior|Saldo final|A transportar|Pagamento mínimo|SALDO DO DIA|Página";
const ENGLISH =
  "Account statement|Credit card statement|to|Account number|Opening balance|Closing balance|Balance carried forward|Minimum payment|Daily balance|Page";
const WORDINGS: Record<Country, Wording> = {
  ES: {
    locale: "es-ES",
    unit: "€",
    labels: SPANISH,
    shops:
      "COMPRA SUPERMERCADO 24|RECIBO LUZ|Gasolinera km 12|TOTAL ENERGIA|Bizum enviado|Farmacia 24 h",
    incomes: "NÓMINA|Transferencia recibida",
    repayment: "SU PAGO GRACIAS",
  },
  BR: {
    locale: "pt-BR",
    unit: "R$",
    labels: PORTUGUESE,
    shops: "PIX ENVIADO 12/01|Padaria São João|POSTO 3 IRMÃOS|Loja Parcela 03/10|TARIFA PACOTE",
    incomes: "PIX RECEBIDO|SALÁRIO",
    repayment: "Pagamento recebido",
  },
  MX: {
    locale: "es-MX",
    unit: "$",
    labels: SPANISH.replace("Extracto de cuenta", "Estado de cuenta").replace(
      "Cuenta",
      "CLABE y Cuenta",
    ),
    shops: "SPEI ENVIADO|TIENDA 1204|RETIRO CAJERO|Pago de servicio",
    incomes: "DEPÓSITO NÓMINA|SPEI RECIBIDO",
    repayment: "SU PAGO GRACIAS",
  },
  PT: {
    locale: "pt-PT",
    unit: "€",
    labels: PORTUGUESE,
    shops: "COMPRA 4412 MERCADO|LEV ATM 20|DD ÁGUAS|PAG SERV 10297",
    incomes: "TRF DE CLIENTE|ORDENADO",
    repayment: "PAGAMENTO EFETUADO",
  },
  GB: {
    locale: "en-GB",
    unit: "£",
    labels: ENGLISH,
    shops:
      "Card Payment to Grocer On 12 Jan|DD COUNCIL TAX|NEW BALANCE SHOP|Cash Withdrawal|Total Fitness",
    incomes: "Salary|Received From Tenant",
    repayment: "PAYMENT RECEIVED - THANK YOU",
  },
  US: {
    locale: "en-US",
    unit: "$",
    labels: ENGLISH.replace("Opening", "Beginning").replace("Closing", "Ending"),
    shops:
      "Card Purchase 01/05 Grocer #123|FUEL 76 STATION|Online Transfer To Sav|TOTAL WINE 45|7-ELEVEN 3301",
    incomes: "Payroll Direct Dep|Mobile Deposit",
    repayment: "Payment Thank You",
  },
};
const DETAILS = [
  "REF 0012345678",
  "USD 12.50 RATE 1.0832",
  "4111 **** 1234",
  "ES76 2100 0418 4502 0005 1332",
];
const WIDTHS: Record<string, number> = {
  date: 66,
  posted: 66,
  ref: 52,
  mark: 14,
  amount: 78,
  debit: 76,
  credit: 76,
  balance: 82,
};
const [LEFT, RIGHT, FOOT] = [36, 560, 770];

export async function makeStatement(
  layout: StatementLayout,
  seed: number,
  month?: string,
): Promise<MadeStatement> {
  const random = seeded(seed * 7919 + 13);
  random();
  const font = FONTS[seed % FONTS.length]!;
  const sheets = await Sheets.open(font, font === "Courier" ? 7 : 8 + seed % 2);
  const start = month ??
    addMonths(
      layout.date === "dd" || random() < 0.5 ? "2024-10-01" : "2024-10-16",
      Math.floor(random() * 5),
    );
  const writer = new StatementWriter(layout, sheets, random, start);
  const accounts = layout.traits?.includes("two accounts") ? 2 : 1;
  const rows = Array.from({ length: accounts }, (_, account) => writer.write(account)).flat();
  return { pdf: await sheets.save(), rows };
}

class StatementWriter {
  #words: Wording;
  #labels: string[];
  #columns: { kind: string; heading: string; left: number; right: number }[] = [];
  #end: string;
  #y = 0;
  #page = 0;

  constructor(
    private layout: StatementLayout,
    private sheets: Sheets,
    private random: () => number,
    private start: string,
  ) {
    this.#words = WORDINGS[layout.country];
    this.#labels = this.#words.labels.split("|");
    this.#end = addDays(addMonths(start, 1), -1);
    const columns = layout.columns.split("|").map((column) =>
      column.split(":") as [string, string]
    );
    const spare = RIGHT - LEFT - columns.reduce((sum, [kind]) => sum + (WIDTHS[kind] ?? 0), 0);
    let left = LEFT;
    for (const [kind, heading] of columns) {
      const width = WIDTHS[kind] ?? spare;
      this.#columns.push({
        kind,
        heading,
        left: kind === "mark" ? left + 4 : left,
        right: left + width - 6,
      });
      left += width;
    }
  }

  write(account: number): MadeRow[] {
    const opening = this.#has("card") ? -this.#pick(300_000) : this.#pick(900_000) - 50_000;
    const rows = this.#makeRows(opening);
    if (account === 0 || this.#y > 500) this.#startPage();
    this.#writeHead(account, opening, rows.at(-1)!.balance);
    const { sections } = this.layout;
    if (!sections) this.#writeRows(this.#has("newest first") ? rows.toReversed() : rows);
    for (const [side, title] of sections?.entries() ?? []) {
      const own = rows.filter(({ cents }) => (cents < 0) === (side === 1));
      if (this.#y > FOOT - 80) this.#startPage();
      this.#line(title, 20);
      this.#writeRows(own);
      this.#putFigure(
        "amount",
        this.#spellAmount(own.reduce((sum, { cents }) => sum + cents, 0)),
        this.#line(`Total ${title}`),
      );
    }
    this.#y += 30;
    return rows;
  }

  #has(trait: NonNullable<StatementLayout["traits"]>[number]): boolean {
    return this.layout.traits?.includes(trait) ?? false;
  }

  #pick(below: number): number {
    return Math.floor(this.random() * below);
  }

  #choose(list: string): string {
    const items = list.split("|");
    return items[this.#pick(items.length)]!;
  }

  #makeRows(opening: number): MadeRow[] {
    const { shops, incomes, repayment } = this.#words;
    const days = Array.from({ length: 8 + this.#pick(55) }, () => this.#pick(28)).sort((a, b) =>
      a - b
    );
    let balance = opening;
    return days.map((day, at) => {
      const isIncome = at === 3 || this.random() < (this.#has("card") ? 0.03 : 0.15);
      const cents = isIncome ? 1 + this.#pick(250_000) : -1 - this.#pick(10 ** (3 + this.#pick(3)));
      const name = !isIncome
        ? this.#choose(shops)
        : this.#has("card")
        ? repayment
        : this.#choose(incomes);
      const lines = this.random() < 0.35 ? [name, this.#choose(DETAILS.join("|"))] : [name];
      balance += cents;
      return { date: addDays(this.start, day), cents, lines, balance };
    });
  }

  #startPage(): void {
    this.sheets.addPage();
    if (this.#has("watermark")) this.sheets.watermark("DUPLICATE 2025 - COPY ONLY");
    this.sheets.put("Example Bank", LEFT, 40, "left", 15);
    this.sheets.put(`${this.#labels[9]} ${++this.#page}`, RIGHT, 810, "right");
    this.sheets.put(
      "Example Bank, 1.000.000,00 - Tel. 900 123 456 - 01/03/2019",
      LEFT,
      810,
      "left",
      6,
    );
    this.#y = 60;
  }

  #line(text: string, drop = this.sheets.size * 1.7, x = LEFT): number {
    this.#y += drop;
    this.sheets.put(text, x, this.#y);
    return this.#y;
  }

  #writeHead(account: number, opening: number, closing: number): void {
    const [title, cardTitle, link, number, first, last, , least] = this.#labels as [
      string,
      ...string[],
    ];
    const full = this.layout.country === "US" ? "mm/dd/yyyy" : "dd/mm/yyyy";
    this.#line(this.#has("card") ? cardTitle! : title);
    this.#line(`${this.#spellDate(this.start, full)} ${link} ${this.#spellDate(this.#end, full)}`);
    this.#line(`${number}: 0123 4567 ${8901 + account * 37}`);
    const figures = [[first!, this.#spellBalance(opening)], [last!, this.#spellBalance(closing)]];
    if (this.#has("card")) figures.push([least!, this.#spellNumber(2500)]);
    for (const [at, [label, figure]] of this.#has("no summary") ? [] : figures.entries()) {
      if (this.#has("boxed summary")) {
        this.sheets.put(label!, LEFT + at * 150, this.#y + 22);
        this.sheets.put(figure!, LEFT + at * 150, this.#y + 37, "left", 11);
      } else this.sheets.put(figure!, 300, this.#line(label!), "right");
    }
    this.#y += this.#has("boxed summary") ? 50 : 12;
  }

  #writeHeader(): void {
    if (this.#has("no header")) return;
    const { size } = this.sheets;
    this.#y += size * 3;
    for (const { kind, heading, left, right } of this.#columns) {
      const isRight = WIDTHS[kind]! > 70 && !this.#has("left headings");
      for (const [line, text] of heading.split("/").reverse().entries()) {
        this.sheets.put(
          text,
          isRight ? right : left,
          this.#y - line * size * 1.15,
          isRight ? "right" : "left",
        );
      }
    }
    this.sheets.rule(LEFT, RIGHT, this.#y + 4);
    this.#y += 3;
  }

  #writeRows(rows: MadeRow[]): void {
    this.#writeHeader();
    const textLeft = this.#columns.find(({ kind }) => kind === "text")!.left;
    const balanceLine = (label: string, cents: number): number =>
      this.#putFigure("balance", this.#spellBalance(cents), this.#line(label, undefined, textLeft));
    for (const [at, row] of rows.entries()) {
      const [before, after] = [rows[at - 1], rows[at + 1]];
      if (this.#y > FOOT - 40) {
        if (this.#has("carried forward")) balanceLine(this.#labels[6]!, before!.balance);
        this.#startPage();
        if (!this.#has("header once")) this.#writeHeader();
        if (this.#has("carried forward")) {
          balanceLine(this.#labels[6]!.replace("carried", "brought"), before!.balance);
        }
      }
      const startsDay = before?.date !== row.date;
      if (startsDay && this.#has("date as a title")) this.#line(this.#spellDate(row.date), 20);
      if (startsDay && this.#has("day's balance line")) {
        this.sheets.put(
          this.#spellDate(row.date),
          LEFT,
          balanceLine(this.#labels[8]!, row.balance),
        );
      }
      const hasBalance = !this.#has("day's balance line") &&
        (!this.#has("balance once a day") || after?.date !== row.date);
      this.#writeRow(row, startsDay || !this.#has("date once a day"), hasBalance);
    }
  }

  #writeRow({ date, cents, lines, balance }: MadeRow, hasDate: boolean, hasBalance: boolean): void {
    const { size } = this.sheets;
    const top = this.#y + size * 1.8;
    const bottom = this.#y = top + (lines.length - 1) * size * 1.2;
    const level = this.#has("centred") ? (top + bottom) / 2 : top;
    const figureLevel = this.#has("amount last") ? bottom : level;
    const texts: Record<string, string | false> = {
      date: hasDate && this.#spellDate(date),
      posted: hasDate && this.#spellDate(addDays(date, this.#pick(3))),
      ref: String(100_000 + this.#pick(900_000)),
      mark: cents < 0 ? "D" : "C",
    };
    for (const { kind, left } of this.#columns) {
      if (texts[kind]) this.sheets.put(texts[kind], left, level);
      if (kind === "text") {
        lines.forEach((line, at) => this.sheets.put(line, left, top + at * size * 1.2));
      }
    }
    this.#putFigure("amount", this.#spellAmount(cents), figureLevel);
    this.#putFigure(cents < 0 ? "debit" : "credit", this.#spellNumber(cents), figureLevel);
    if (hasBalance) this.#putFigure("balance", this.#spellBalance(balance), figureLevel);
    if (this.#has("ruled")) this.sheets.rule(LEFT, RIGHT, bottom + size * 0.55);
  }

  #putFigure(kind: string, text: string, y: number): number {
    const column = this.#columns.find((column) => column.kind === kind);
    if (column) this.sheets.put(text, column.right, y, "right");
    return y;
  }

  #spellNumber(cents: number): string {
    const { locale, unit } = this.#words;
    const options = { minimumFractionDigits: 2, useGrouping: "always" } as const;
    const digits = (Math.abs(cents) / 100).toLocaleString(locale, options).replace(/\s/g, " ");
    const before = unit.length > 1 ? `${unit} ` : unit;
    return {
      before: before + digits,
      after: `${digits} ${unit}`,
      none: digits,
    }[this.layout.unit ?? "none"];
  }

  #spellAmount(cents: number): string {
    const { sign = "minus" } = this.layout;
    const isNegative = this.#has("card") ? cents > 0 : cents < 0;
    return sign === "none" ? this.#spellNumber(cents) : this.#sign(cents, isNegative, sign);
  }

  #spellBalance(cents: number): string {
    const { sign = "minus" } = this.layout;
    const isNegative = this.#has("card") ? cents > 0 : cents < 0;
    return this.#sign(cents, isNegative, sign === "none" || sign === "plus" ? "minus" : sign);
  }

  #sign(cents: number, isNegative: boolean, style: NonNullable<StatementLayout["sign"]>): string {
    const patterns = {
      minus: ["#", "-#"],
      after: ["#", "#-"],
      DC: ["# C", "# D"],
      CR: ["#", "# CR"],
      brackets: ["#", "(#)"],
      plus: ["+#", "-#"],
      none: ["#", "#"],
    };
    return patterns[style][Number(isNegative)]!.replace("#", () => this.#spellNumber(cents));
  }

  #spellDate(date: string, pattern = this.layout.date): string {
    const [yyyy, mm, dd] = date.split("-") as [string, string, string];
    const long = new Date(date).toLocaleString(this.#words.locale, {
      month: "long",
      timeZone: "UTC",
    });
    const mon = pattern.includes(" de ") ? long : long.slice(0, 3);
    const parts: Record<string, string> = {
      yyyy,
      yy: yyyy.slice(2),
      mm,
      dd,
      m: `${+mm}`,
      d: `${+dd}`,
      mon,
      Mon: mon,
      MON: mon.toUpperCase(),
    };
    return pattern.replace(/\w+/g, (part) => parts[part] ?? part);
  }
}
