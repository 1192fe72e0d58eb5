/** Made-up layouts of invoices and receipts, after those of Spain, Brazil and Mexico. */

export interface InvoiceLayout {
  country: "ES" | "BR" | "MX";
  /** A `till` prints a narrow slip, and a `form` has each value in a box under its label. */
  shape: "letter" | "right" | "columns" | "footer" | "form" | "till";
  title: string;
  /** The labels of the number, the date and the due date. An empty one is not printed. */
  head: [string, string, string?];
  /** The labels of the issuer and of the customer. */
  parties?: [string, string];
  /** The labels of the net, the tax and the total. Without the first two, prices include the tax. */
  sums: [string, string, string];
  /** With `d`, `m` and `y`. `month` is its name, and `mon` the short one. */
  date: string;
  /** `N` is the number's digits, and `Y` the year. */
  number: string;
  traits?: Trait[];
}

export type Trait =
  | "withholding"
  | "discount"
  | "shipping"
  | "prepaid"
  | "credit"
  | "sums in a row"
  | "head in a row"
  | "person"
  | "cash"
  | "long";

function layouts(
  country: InvoiceLayout["country"],
  table: string,
): InvoiceLayout[] {
  return table.trim().split("\n").map((row) => {
    const [shape, title, head, parties, sums, date, number, traits] = row.split("|").map((cell) =>
      cell.trim()
    );
    return {
      country,
      shape,
      title,
      head: head!.split(";"),
      parties: parties ? parties.split(";") : undefined,
      sums: sums!.split(";"),
      date,
      number,
      traits: traits?.split(";"),
    } as InvoiceLayout;
  });
}

export const INVOICE_LAYOUTS: InvoiceLayout[] = [
  ...layouts(
    "ES",
    `
    letter | FACTURA | Nº de factura:;Fecha:;Vencimiento: | ;Cliente | Base imponible;IVA 21%;TOTAL | dd/mm/yyyy | Y-N
    right | Factura | Número;Fecha de emisión | ;Facturar a: | Subtotal;I.V.A. (21 %);Total factura | dd-mm-yyyy | F/Y/N | person;withholding
    columns | FACTURA | Factura nº;Fecha factura;Fecha de vencimiento | Emisor;Receptor | Base Imponible;Cuota IVA;Total a pagar | d de month de yyyy | AN | head in a row
    footer | FACTURA | FACTURA;FECHA | | BASE;IVA;TOTAL FACTURA | dd/mm/yy | N | head in a row;sums in a row;discount
    letter | Factura rectificativa | Núm. factura;Fecha | ;Datos del cliente | Base imponible;IVA 21 %;Total | dd.mm.yyyy | RY-N | credit
    right | Tu factura | N.º factura:;Fecha de factura:;Fecha de cargo: | ;Titular: | Total sin IVA;Impuestos (21%);Importe total | dd mon yyyy | TA5N | long
    columns | Minuta de honorarios | Nº;Fecha | De;Para | Honorarios;IVA (21%);Líquido a percibir | d de month de yyyy | N/Y | person;withholding
    letter | FACTURA | Número de factura;Fecha de expedición | | Suma;21% IVA;TOTAL EUR | yyyy-mm-dd | ES-Y-N | shipping;prepaid
    form | FACTURA | NÚMERO;FECHA;VTO. | ;CLIENTE | BASE IMPONIBLE;IMPORTE IVA;TOTAL | dd/mm/yyyy | 1-N | sums in a row
    till | FACTURA SIMPLIFICADA | FACTURA SIMPLIFICADA:; | | ;;TOTAL (€) | dd/mm/yyyy | 2345-012-N
    till | | Ticket:;Fecha: | | ;;TOTAL A PAGAR | dd-mm-yy | T001/N | cash
    till | Factura simplificada | Nº Fra.;Fecha | | Base;IVA 21%;TOTAL | dd/mm/yyyy | BN | cash;person`,
  ),
  ...layouts(
    "BR",
    `
    form | DANFE | Nº;DATA DA EMISSÃO | ;DESTINATÁRIO / REMETENTE | VALOR TOTAL DOS PRODUTOS;VALOR DO IPI;VALOR TOTAL DA NOTA | dd/mm/yyyy | N | sums in a row;shipping
    form | NOTA FISCAL DE SERVIÇOS ELETRÔNICA | Número da Nota;Data e Hora de Emissão | PRESTADOR DE SERVIÇOS;TOMADOR DE SERVIÇOS | ;;VALOR TOTAL DO SERVIÇO = | dd/mm/yyyy | 000N
    columns | NFS-e | Número da NFS-e;Emissão | Prestador;Tomador | Valor dos serviços;;Valor líquido | dd/mm/yyyy | N | withholding;head in a row
    letter | FATURA | Fatura nº;Data de emissão;Vencimento | ;Cliente: | Subtotal;Impostos;Total a pagar | dd/mm/yyyy | Y.N | discount
    right | RECIBO | Recibo nº;Data | ;Pagador | ;;Valor total | d de month de yyyy | N/Y | person
    footer | Fatura | Nº do documento;Data do documento;Data de vencimento | | ;;Valor do documento | dd/mm/yyyy | N | head in a row
    letter | Nota de débito | Número:;Emitida em: | Emitente;Destinatário | Subtotal;;TOTAL GERAL | dd/mon/yyyy | ND-N | shipping;long
    columns | Nota de crédito | Nº;Data | Fornecedor;Cliente | ;;Total | dd.mm.yyyy | NC N | credit
    till | Documento Auxiliar da NFC-e | NFC-e nº; | | ;;VALOR A PAGAR R$ | dd/mm/yyyy | N | cash;discount
    till | CUPOM FISCAL ELETRÔNICO - SAT | Extrato No.; | | ;;TOTAL R$ | dd/mm/yyyy | 0N | cash
    till | | Cupom:;Data: | | ;;Total | dd/mm/yy | N`,
  ),
  ...layouts(
    "MX",
    `
    letter | Factura | Folio:;Fecha y hora de emisión: | Emisor;Receptor | Subtotal;IVA 16%;Total | yyyy-mm-ddT10:15:00 | N
    right | CFDI de Ingreso | Serie y folio;Fecha de expedición | ;Cliente | Subtotal;Impuestos trasladados;Total | dd/mm/yyyy | A-N | discount
    columns | Recibo de honorarios | Folio;Fecha | Datos del emisor;Datos del receptor | Subtotal;IVA trasladado;Total | dd/mon/yyyy | N | person;withholding
    form | FACTURA | FOLIO;FECHA DE EMISIÓN | ;RECEPTOR | SUBTOTAL;I.V.A.;TOTAL M.N. | dd/mm/yyyy | FAN | long
    footer | Factura electrónica | No. de factura;Fecha;Fecha límite de pago | ;Facturado a | Importe;IVA (16%);Total a pagar | dd mon yyyy | MXN | head in a row;sums in a row
    right | Nota de crédito | Folio interno:;Fecha de emisión: | ;Receptor: | Sub-total;IVA 16.00%;Total | yyyy-mm-dd | NC-N | credit
    letter | Comprobante Fiscal Digital | Factura No.;Fecha | | Subtotal;IVA;Total | d de month de yyyy | N | shipping;prepaid
    till | | Folio:; | | ;;TOTAL | dd/mm/yyyy | N | cash
    till | TICKET DE VENTA | Ticket #;Fecha | | SUBTOTAL;IVA 16%;TOTAL | dd/mm/yy | 00N | cash
    till | Nota de venta | No.;Fecha: | | ;;Total: | dd-mon-yyyy | N | person`,
  ),
];
