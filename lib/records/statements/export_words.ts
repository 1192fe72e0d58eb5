/** What the columns of an exported statement are called, and the marks in them. */
import { anyOf, folded, naming } from "../../tables/vocabulary.ts";

type HeadingTest = (heading: string) => boolean;

export const namesWords: HeadingTest = naming(
  anyOf(
    `descri[a-z]+ concepto historico lancamento payee merchant memo details? detalles? movimiento
    title titulo name naam beneficiar[a-z]+ counterparty party reference observaciones detalhes?
    estabelecimento comercio favorecido narrative particulars verwendungszweck buchungstext
    auftraggeber [a-z]*empfanger begue?nstigter zahlungspflichtiger? omschrijving mededelingen
    libelle communication causale dettagli`,
  ),
);

export const namesState: HeadingTest = naming(
  anyOf("state status estado situacao situacion stato statut etat info contabilizzazione"),
);
export const namesHolder: HeadingTest = naming(anyOf("account holder titular"));
export const namesProduct: HeadingTest = naming(anyOf("product producto produto"));
export const namesFee: HeadingTest = naming(anyOf("fees? comision tarifa taxa"));

/** A table of sales, of work or of a loan. */
export const namesGoods: HeadingTest = naming(
  anyOf(
    `qty quantity cantidad quantidade price precio preco units unidades hours horas invoice factura
    customer cliente iva vat sku amorti[sz]a[a-z]+ principal capital`,
  ),
);

/** A stock book has entries, exits and a balance too. */
export const namesStock: HeadingTest = naming(
  anyOf("product producto produto articulo artigo item sku stock estoque existencias unidades"),
);

export const NOT_BOOKED: RegExp = new RegExp(`^${
  anyOf(
    `pending reverted declined denied failed cancel+ed pendiente pendente revertid[oa] rechazad[oa]
    recusad[oa] cancelad[oa] (?:umsatz\\W)?vorgemerkt en\\Wattente non\\Wcontabilizzato
    in\\Wbehandeling`,
  )
}$`);

export const PURCHASE: RegExp = /^(purchase|compra|achat|acquisto|kauf)s?$/;

/** The whole of its description is the name of a balance. */
export function isBalanceLine(description: string): boolean {
  return /^(saldo( anterior| inicial| final|( total)?( do| del)? dia)?|s a l d o)$/
    .test(folded(description));
}
