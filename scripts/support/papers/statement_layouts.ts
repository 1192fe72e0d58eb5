/** Ways in which banks of six countries lay a statement out. None copies a real bank's. */

export type Country = "ES" | "BR" | "MX" | "PT" | "GB" | "US";

export interface StatementLayout {
  country: Country;
  /**
   * Each column's kind and heading. `posted` is a second date, `mark` is D or C, and `ref` a number.
   * A `/` in a heading breaks its line.
   */
  columns: string;
  /** With d, dd, m, mm, mon, MON, Mon, yy and yyyy. */
  date: string;
  /** How the sign is shown, where one column has both ways. */
  sign?: "minus" | "after" | "DC" | "CR" | "brackets" | "plus" | "none";
  unit?: "before" | "after";
  /** Titles for money in and for money out, each with a list of its own. */
  sections?: [string, string];
  traits?: (
    | "card"
    | "newest first"
    | "date once a day"
    | "date as a title"
    | "balance once a day"
    | "day's balance line"
    | "carried forward"
    | "amount last"
    | "centred"
    | "header once"
    | "no header"
    | "no summary"
    | "boxed summary"
    | "two accounts"
    | "watermark"
    | "ruled"
    | "left headings"
  )[];
}

export const STATEMENT_LAYOUTS: StatementLayout[] = [
  {
    country: "ES",
    columns: "date:F. Operación|posted:F. Valor|text:Concepto|amount:Importe|balance:Saldo",
    date: "dd/mm/yyyy",
    traits: ["newest first", "no summary"],
  },
  {
    country: "ES",
    columns: "date:F.Oper.|posted:F.Valor|text:Concepto|amount:Importe|balance:Saldo",
    date: "dd/mm",
    traits: ["carried forward"],
  },
  {
    country: "ES",
    columns: "text:Concepto|date:Fecha|amount:Importe|balance:Saldo",
    date: "dd/mm/yyyy",
    sign: "plus",
    unit: "after",
    traits: ["newest first", "ruled", "no summary"],
  },
  {
    country: "ES",
    columns: "date:Fecha|text:Descripción|debit:Debe|credit:Haber|balance:Saldo",
    date: "dd-mm-yy",
    traits: ["two accounts", "ruled"],
  },
  {
    country: "ES",
    columns: "date:Fecha/operación|text:Operación|amount:Importe|balance:Saldo",
    date: "dd mon yyyy",
    unit: "after",
    traits: ["newest first", "centred", "header once"],
  },
  {
    country: "ES",
    columns: "date:Fecha|text:Comercio|amount:Importe",
    date: "dd.mm.yyyy",
    traits: ["card", "boxed summary"],
  },
  {
    country: "BR",
    columns: "date:data|text:lançamentos|amount:valor (R$)|balance:saldo (R$)",
    date: "dd/mm/yyyy",
    traits: ["newest first", "day's balance line"],
  },
  {
    country: "BR",
    columns: "date:Dia|text:Histórico|ref:Documento|amount:Valor|balance:Saldo",
    date: "dd/mm/yyyy",
    sign: "DC",
    traits: ["balance once a day"],
  },
  {
    country: "BR",
    columns:
      "date:Data|text:Histórico|ref:Docto.|credit:Crédito (R$)|debit:Débito (R$)|balance:Saldo (R$)",
    date: "dd/mm/yy",
    traits: ["date once a day", "centred", "ruled"],
  },
  {
    country: "BR",
    columns: "text:Descrição|amount:Valor|balance:Saldo/por transação",
    date: "d de mon de yyyy",
    unit: "before",
    traits: ["date as a title", "boxed summary"],
  },
  {
    country: "BR",
    columns: "date:Data|text:Descrição|amount:Valores em R$",
    date: "dd MON",
    traits: ["card", "no header"],
  },
  {
    country: "BR",
    columns: "date:Data|text:Descrição|ref:Nº Documento|amount:Movimento (R$)|balance:Saldo (R$)",
    date: "dd/mm",
    sign: "after",
    traits: ["date once a day", "balance once a day", "watermark"],
  },
  {
    country: "MX",
    columns:
      "date:Fecha/OPER|posted:Fecha/LIQ|text:Descripción|debit:Cargos|credit:Abonos|balance:Saldo",
    date: "dd/MON",
    traits: ["balance once a day", "left headings"],
  },
  {
    country: "MX",
    columns: "date:Fecha|text:Concepto|debit:Retiros|credit:Depósitos|balance:Saldo",
    date: "dd MON",
    traits: ["amount last"],
  },
  {
    country: "MX",
    columns: "date:Fecha|ref:Folio|text:Descripción|credit:Depósito|debit:Retiro|balance:Saldo",
    date: "dd-MON-yyyy",
    unit: "before",
    traits: ["two accounts"],
  },
  {
    country: "MX",
    columns:
      "date:Día|text:Descripción|ref:Referencia|debit:Retiro o Cargo|credit:Depósito o Abono|balance:Saldo",
    date: "dd",
    unit: "before",
  },
  {
    country: "MX",
    columns:
      "date:Fecha de la/operación|posted:Fecha de/cargo|text:Descripción del movimiento|amount:Monto",
    date: "dd-mon-yyyy",
    sign: "plus",
    unit: "before",
    traits: ["card", "ruled"],
  },
  {
    country: "PT",
    columns:
      "date:Data/Lanc.|posted:Data/Valor|text:Descritivo|debit:Débito|credit:Crédito|balance:Saldo",
    date: "m.dd",
    traits: ["carried forward"],
  },
  {
    country: "PT",
    columns:
      "date:Data Mov.|posted:Data Valor|text:Descrição|amount:Valor|balance:Saldo Contabilístico",
    date: "yyyy-mm-dd",
    traits: ["watermark"],
  },
  {
    country: "PT",
    columns: "date:Data|text:Descrição|amount:Montante|mark:|balance:Saldo",
    date: "dd-mm-yyyy",
    sign: "none",
    traits: ["newest first", "ruled"],
  },
  {
    country: "PT",
    columns: "date:Mov|text:Descritivo do Movimento|amount:Valor|balance:Saldo",
    date: "dd-mm",
    sign: "none",
    traits: ["header once"],
  },
  {
    country: "PT",
    columns: "date:Data|text:Descrição|debit:Débito|credit:Crédito",
    date: "yyyy/mm/dd",
    traits: ["card"],
  },
  {
    country: "GB",
    columns: "date:Date|text:Description|debit:Money out|credit:Money in|balance:Balance",
    date: "d Mon",
    traits: ["date once a day", "balance once a day"],
  },
  {
    country: "GB",
    columns:
      "date:Date|text:Payment type and details|debit:Paid out|credit:Paid in|balance:Balance",
    date: "dd Mon yy",
    traits: ["date once a day", "amount last", "balance once a day", "carried forward"],
  },
  {
    country: "GB",
    columns:
      "date:Date|text:Description|credit:Paid In (£)|debit:Withdrawn (£)|balance:Balance (£)",
    date: "dd MON yyyy",
    traits: ["left headings", "two accounts"],
  },
  {
    country: "GB",
    columns: "date:Date|text:Description|amount:(GBP) Amount|balance:(GBP) Balance",
    date: "dd/mm/yyyy",
    traits: ["newest first", "centred", "no summary"],
  },
  {
    country: "GB",
    columns: "date:Transaction/date|posted:Process/date|text:Transaction details|amount:Amount £",
    date: "Mon d",
    sign: "CR",
    traits: ["card", "boxed summary"],
  },
  {
    country: "GB",
    columns: "date:Date|text:Details|debit:Payments|credit:Receipts|balance:Balance",
    date: "dd Mon yyyy",
    unit: "before",
    traits: ["no header", "watermark"],
  },
  {
    country: "US",
    columns: "date:Date|text:Description|amount:Amount|balance:Balance",
    date: "mm/dd",
  },
  {
    country: "US",
    columns: "date:Date|text:Description|amount:Amount",
    date: "mm/dd",
    sign: "none",
    unit: "before",
    sections: ["DEPOSITS AND ADDITIONS", "ELECTRONIC WITHDRAWALS"],
  },
  {
    country: "US",
    columns: "date:Date|text:Description|amount:Amount",
    date: "mm/dd/yy",
    sections: ["Deposits and other credits", "Withdrawals and other debits"],
    traits: ["ruled"],
  },
  {
    country: "US",
    columns:
      "date:Date|ref:Check/Number|text:Description|credit:Deposits/Additions|debit:Withdrawals/Subtractions|balance:Ending daily/balance",
    date: "m/d",
    traits: ["balance once a day"],
  },
  {
    country: "US",
    columns: "date:Trans Date|posted:Post Date|text:Description|amount:Amount",
    date: "Mon d",
    unit: "before",
    sections: ["Payments and Other Credits", "Purchases"],
    traits: ["card"],
  },
  {
    country: "US",
    columns: "posted:Post Date|date:Trans Date|text:Merchant|amount:Amount",
    date: "mm/dd",
    sign: "brackets",
    traits: ["card", "watermark", "header once"],
  },
  {
    country: "US",
    columns: "date:Date|text:Description|amount:Amount|balance:Balance",
    date: "Mon d, yyyy",
    sign: "brackets",
    unit: "before",
    traits: ["boxed summary", "two accounts"],
  },
  {
    country: "ES",
    columns: "date:Fecha|text:Concepto|amount:Importe|balance:Saldo",
    date: "dd/mm/yy",
    sign: "after",
    traits: ["no header", "no summary"],
  },
];
