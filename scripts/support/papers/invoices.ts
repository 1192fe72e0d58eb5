/** Draws a made-up invoice or receipt in a layout, and knows what it says. */
import { addDays } from "../../../lib/math/calendar.ts";
import { seeded } from "../random.ts";
import type { InvoiceLayout, Trait } from "./invoice_layouts.ts";
import { type MadeParty, makeParty } from "./parties.ts";
import { FONTS, Sheets } from "./sheet.ts";

export interface MadeInvoice {
  pdf: Uint8Array;
  date: string;
  number: string;
  issuer: string;
  issuerTaxId: string;
  customer?: string;
  total: number;
  currency: string;
}

/** A label, and an amount in cents. */
type Sum = [string, number];

const COUNTRIES = {
  ES: {
    locale: "es-ES",
    currency: "EUR",
    rate: 21,
    columns: ["Concepto", "Cantidad", "Precio", "Importe"],
    words: [
      "Descuento",
      "Portes",
      "Retención IRPF 15%",
      "Entregado a cuenta",
      "Pendiente de pago",
      "EFECTIVO",
      "CAMBIO",
      "TARJETA",
    ],
    goods:
      "Cable de red 5 m,Mano de obra,Papel A4 80 g,Café molido,Revisión anual,Pan de molde,Tóner negro",
    footer: "Forma de pago: transferencia a ES91 2100 0418 4502 0005 1332",
  },
  BR: {
    locale: "pt-BR",
    currency: "BRL",
    rate: 10,
    columns: ["Descrição", "Qtde", "Vl. unit.", "Vl. total"],
    words: [
      "Desconto",
      "Valor do frete",
      "IRRF retido",
      "Adiantamento",
      "Saldo a pagar",
      "Dinheiro",
      "Troco",
      "Cartão de débito",
    ],
    goods:
      "Arroz tipo 1 5 kg,Serviço de manutenção,Caderno 96 folhas,Filtro de óleo,Pão francês,Sabão em pó",
    footer: "Tributos aproximados conforme a Lei 12.741/2012",
  },
  MX: {
    locale: "es-MX",
    currency: "MXN",
    rate: 16,
    columns: ["Descripción", "Cantidad", "Valor unitario", "Importe"],
    words: [
      "Descuento",
      "Envío",
      "Retención ISR",
      "Anticipo",
      "Saldo por pagar",
      "EFECTIVO",
      "CAMBIO",
      "TARJETA",
    ],
    goods:
      "Refresco 600 ml,Asesoría contable,Tortillas 1 kg,Cemento gris,Balatas delanteras,Hojas carta",
    footer: "Este documento es una representación impresa de un CFDI",
  },
};

export async function makeInvoice(layout: InvoiceLayout, seed: number): Promise<MadeInvoice> {
  const random = seeded(seed * 104_729 + 7);
  random();
  const font = layout.shape === "till" && seed % 3 > 0 ? FONTS[2]! : FONTS[seed % 2]!;
  const sheets = await Sheets.open(font, 8 + seed % 3 * (layout.shape === "till" ? 0 : 1));
  const truth = new InvoiceWriter(layout, sheets, random).write();
  return { pdf: await sheets.save(), ...truth };
}

class InvoiceWriter {
  #country: typeof COUNTRIES.ES;
  #issuer: MadeParty;
  #customer: MadeParty;
  #date: string;
  #number: string;
  #items: [string, number, number][];
  #y = 0;

  constructor(private layout: InvoiceLayout, private sheets: Sheets, private random: () => number) {
    this.#country = COUNTRIES[layout.country];
    this.#issuer = makeParty(layout.country, this.#has("person"), random);
    this.#customer = makeParty(layout.country, !this.#has("person") && random() < 0.5, random);
    this.#date = addDays("2024-06-01", this.#draw(500));
    this.#number = layout.number.replace(/N(?=$|\W+Y)/, `${100 + this.#draw(90_000)}`).replace(
      "Y",
      this.#date.slice(0, 4),
    );
    const goods = this.#country.goods.split(",");
    const most = layout.shape === "till" ? 2000 : 60_000;
    this.#items = Array.from({ length: this.#has("long") ? 48 : 1 + this.#draw(6) }, () => {
      return [goods[this.#draw(goods.length)]!, 1 + this.#draw(4), 50 + this.#draw(most)];
    });
  }

  write(): Omit<MadeInvoice, "pdf"> {
    const { sums, total } = this.#addUp();
    const isTill = this.layout.shape === "till";
    if (isTill) this.#writeSlip(sums, total);
    else this.#writePages(sums);
    return {
      date: this.#date,
      number: this.#number,
      issuer: this.#issuer.name,
      issuerTaxId: this.#issuer.taxId.replace(/^\w+|\W/g, ""),
      customer: isTill ? undefined : this.#customer.name,
      total: total / (this.#has("credit") ? -100 : 100),
      currency: this.#country.currency,
    };
  }

  #has(trait: Trait): boolean {
    return this.layout.traits?.includes(trait) ?? false;
  }

  #draw(below: number): number {
    return Math.floor(this.random() * below);
  }

  #addUp(): { sums: Sum[]; total: number } {
    const [netLabel, taxLabel, totalLabel] = this.layout.sums;
    const [discount, shipping, withholding, prepaid, rest] = this.#country.words as [
      string,
      string,
      string,
      string,
      string,
    ];
    const goods = this.#items.reduce((sum, [, count, price]) => sum + count * price, 0);
    const less = this.#has("discount") ? Math.round(goods * 0.05) : 0;
    const more = this.#has("shipping") ? 495 + this.#draw(2000) : 0;
    const net = goods - less + more;
    const tax = taxLabel ? Math.round(net * this.#country.rate / 100) : 0;
    const withheld = this.#has("withholding") ? Math.round(net * 0.15) : 0;
    const total = net + tax - withheld;
    const paid = this.#has("prepaid") ? Math.round(total / 300) * 100 : 0;
    const sums: Sum[] = [
      [netLabel, goods],
      [discount, this.random() < 0.5 ? less : -less],
      [shipping, more],
      [taxLabel, tax],
      [withholding, this.random() < 0.5 ? withheld : -withheld],
      [totalLabel, total],
      [prepaid, paid],
      [rest, paid && total - paid],
    ];
    return { sums: sums.filter(([label, cents]) => label && cents), total };
  }

  #money(cents: number, hasSign = false): string {
    const { locale, currency } = this.#country;
    const isFlipped = this.#has("credit") && this.layout.country === "ES";
    const style = hasSign ? { style: "currency", currency } as const : { minimumFractionDigits: 2 };
    return (cents / (isFlipped ? -100 : 100)).toLocaleString(locale, {
      ...style,
      useGrouping: true,
    });
  }

  #day(iso: string): string {
    const name = (month: "long" | "short"): string =>
      new Date(iso).toLocaleDateString(this.#country.locale, { month, timeZone: "UTC" }).replace(
        ".",
        "",
      );
    const [yyyy, mm, dd] = iso.split("-") as [string, string, string];
    const parts = {
      month: name("long"),
      mon: name("short"),
      yyyy,
      yy: yyyy.slice(2),
      mm,
      dd,
      d: `${+dd}`,
    };
    return this.layout.date.replace(/month|mon|yyyy|yy|mm|dd|^d\b/g, (part) => parts[part as "d"]);
  }

  #listHead(): [string, string][] {
    const [number, date, due] = this.layout.head;
    const head: [string, string][] = [[number, this.#number], [date, this.#day(this.#date)]];
    return due ? [...head, [due, this.#day(addDays(this.#date, 30))]] : head;
  }

  #putParty(
    { name, taxId, address }: MadeParty,
    label: string | undefined,
    x: number,
    y: number,
  ): void {
    const isForm = this.layout.shape === "form" && label;
    const nameLabel = this.layout.country === "BR" ? "Nome/Razão Social: " : "Nombre: ";
    const lines = [label, isForm ? nameLabel + name : name, ...address, taxId].filter(Boolean);
    for (const [at, line] of lines.entries()) this.sheets.put(line!, x, y + at * 13);
  }

  #putRow(pairs: [string, string][], left: number, width: number, y: number): void {
    const isBoxed = this.layout.shape === "form";
    for (const [at, [label, value]] of pairs.entries()) {
      const x = left + at * width;
      this.sheets.put(label, x, y, "left", isBoxed ? 6.5 : this.sheets.size);
      this.sheets.put(value, isBoxed ? x + width - 12 : x, y + 14, isBoxed ? "right" : "left");
    }
    this.sheets.rule(left, left + width * pairs.length, y + 19);
  }

  #writePages(sums: Sum[]): void {
    const { sheets, layout: { shape, title, parties } } = this;
    sheets.addPage();
    sheets.put(
      title,
      shape === "right" ? 50 : 545,
      50,
      shape === "right" ? "left" : "right",
      title.length > 25 ? 12 : 18,
    );
    if (shape === "footer") {
      const { name, taxId, address } = this.#issuer;
      sheets.put([name, ...address, taxId].join(" · "), 297, 810, "centre", 7.5);
    } else {
      this.#putParty(this.#issuer, parties?.[0], shape === "right" ? 350 : 50, 80);
    }
    const isBeside = shape === "columns";
    this.#putParty(
      this.#customer,
      parties?.[1],
      isBeside || !parties ? 330 : 50,
      isBeside ? 80 : 170,
    );
    if (this.#has("head in a row") || shape === "form") {
      this.#putRow(this.#listHead(), 50, 160, 255);
    } else {
      for (const [at, [label, value]] of this.#listHead().entries()) {
        sheets.put(label, 50, 250 + at * 13);
        sheets.put(value, 180, 250 + at * 13);
      }
    }
    this.#y = 315;
    this.#putItems();
    this.#y += 25;
    const spelled = sums.map((
      [label, cents],
    ): [string, string] => [label, this.#money(cents, shape !== "form")]);
    if (this.#has("sums in a row")) this.#putRow(spelled, 50, 500 / sums.length, this.#y);
    else {
      for (const [at, [label, value]] of spelled.entries()) {
        sheets.put(label, 330, this.#y + at * 15);
        sheets.put(value, 545, this.#y + at * 15, "right");
      }
    }
    sheets.put(this.#country.footer, 50, 780, "left", 7.5);
  }

  #putItems(): void {
    const putLine = (cells: string[]): void => {
      for (const [at, text] of cells.entries()) {
        this.sheets.put(text, [50, 350, 450, 545][at]!, this.#y, at > 0 ? "right" : "left");
      }
      this.#y += 15;
    };
    putLine(this.#country.columns);
    this.sheets.rule(50, 545, this.#y - 11);
    for (const [name, count, price] of this.#items) {
      if (this.#y > 740) {
        this.sheets.addPage();
        this.#y = 60;
        putLine(this.#country.columns);
      }
      putLine([name, `${count}`, this.#money(price), this.#money(count * price)]);
    }
  }

  #writeSlip(sums: Sum[], total: number): void {
    const { sheets, layout: { title, sums: [, , totalLabel] } } = this;
    const [cash, change, card] = this.#country.words.slice(5) as [string, string, string];
    const handed = Math.ceil((total + 1) / 1000) * 1000;
    const payments: Sum[] = this.#has("cash")
      ? [[cash, handed], [change, handed - total]]
      : [[card, total]];
    const { name, taxId, address } = this.#issuer;
    const [[numberLabel, number], [dateLabel, date]] = this.#listHead() as [
      [string, string],
      [string, string],
    ];
    sheets.addPage([250, 240 + (this.#items.length + sums.length) * 12]);
    this.#y = 20;
    const centred = [
      name.toUpperCase(),
      taxId,
      ...address,
      title,
      `${numberLabel} ${number}`,
      `${dateLabel} ${date} 18:42`,
      "",
    ];
    for (const line of centred) sheets.put(line, 125, this.#y += 12, "centre");
    const items = this.#items.map((
      [name, count, price],
    ): Sum => [`${count} ${name.toUpperCase()}`, count * price]);
    for (const [label, cents] of [...items, ...sums, ...payments]) {
      const size = label === totalLabel ? 13 : sheets.size;
      this.#y += size + 4;
      sheets.put(label, 15, this.#y, "left", size);
      sheets.put(this.#money(cents), 235, this.#y, "right", size);
    }
  }
}
