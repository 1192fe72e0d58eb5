/** The words that statements use for headings, totals and balances, without case or accents. */
import { compose, stripAccents, unify } from "../text/fold.ts";

/** Text as it is compared: in lower case, with no accents and plain spaces. */
export function folded(text: string): string {
  return /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : stripAccents(unify(compose(text))).toLowerCase();
}

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const DATE = anyOf("date fecha data datum buchungstag valuta wertstellung dia day");
const HEADING = anyOf(`${DATE} description descripcion descricao descritivo concepto historico
  lancamento movimiento detalle details memo payee buchungstext verwendungszweck amount importe monto
  valor montante betrag umsatz debit debito credit credito cargos? abonos? debe haber soll haben
  balance saldo category categoria name nombre nome price precio preco quantity qty cantidad
  quantidade type tipo item product producto produto currency moneda moeda divisa id`);
const IDENTIFIER = anyOf(`tel telefono telefone telefon phone mobile movil celular telemovel fax
  whatsapp iban cpf cnpj nif dni ssn cep zip postal plz kontonummer`);
const MONEY = anyOf(`amounts? amt importes? montos? valor(?:es)? montante montant importo betrag
  bedrag umsatz value sum total subtotal net gross price precio preco prix preis costs? coste costo
  custo fees? tax paid payments? pagos? pagado debit[os]? credit[os]? cargos? abonos? debe haber soll
  haben withdrawals? deposits? income expenses? ingresos? gastos? despesas? receitas? rent salary
  salario sueldo balance saldo solde eur usd gbp brl mxn`);
const CODE = anyOf(`codes? cod codigo ref reference referencia id sku version versao section seccion
  secao apartado clause clausula articulo artigo item partida capitulo chapter wbs pos flat apt
  apartment piso puerta andar seat asiento ip`);
const DURATION = anyOf(`hours hrs horas heures stunden std ore uren duration duracion duracao duree
  dauer durata tiempo tempo overtime worked trabajad[oa]s? trabalhad[oa]s? elapsed spent arbeitszeit`);
const TIME_OF_DAY = anyOf(`start end from to in out opening closing inicio fin fim entrada salida
  saida desde hasta beginn ende debut`);
const BIRTH = anyOf(`birth\\w* born dob nacimiento nac nacid[oa] cumpleanos nascimento nasc
  aniversario geburts\\w+ geboren naissance nascita`);
const TOTAL = anyOf(
  `(?:sub-?\\s?)?tota(?:l|ls|les|is) sum sumas? soma somatorio (?:zwischen|gesamt|end)?summe
  gesamt(?:betrag)? insgesamt`,
);
const BALANCE = anyOf("saldos? sdo balance kontostand (?:anfangs|end|schluss)saldo");
const MOMENT = anyOf(`beginning opening starting previous ending closing final current available
  new alter neuer letzter anterior inicial actual atual dispon\\S+ contable contabilistico
  total bloqueado parcial forward brought carried dia day periodo do del de al a em en am vom per as
  of on cta/apl automaticas conta`);

const NAMES_DATE = new RegExp(`(?<![a-z])${DATE}(?![a-z])`);
const IS_HEADING = new RegExp(`^${HEADING}\\b`);
const NAMES_IDENTIFIER = new RegExp(`\\b${IDENTIFIER}\\b`);
const NAMES_ACCOUNT =
  /^(n\S* (de )?)?(account|acct|cuenta|conta|konto|card|tarjeta|cartao)([ _](number|no|nr))?\W*$/;
const IS_TOTAL = new RegExp(
  `^(?:grand? |suma |valor |importe )?${TOTAL}(?: gen?eral| geral| final)?\\W*$`,
);
const HAS_TOTAL = new RegExp(`^\\W*(?:${TOTAL}|${BALANCE})\\b|\\b(?:${TOTAL}|${BALANCE})\\W*$`);
const IS_BALANCE = new RegExp(`^(?:${MOMENT} )?(?:${BALANCE}|s a l d o)(?:\\W+${MOMENT})*[^a-z]*$`);
/** Tested first, on text as it is, since every row's cells go through it. */
const MAY_BE_SUMMARY = /tota|s[uo]m|sald|sdo|balance|kontostand|gesamt|s a l/i;

/** Tests whether a heading has one of some words. */
function naming(words: string): (heading: string) => boolean {
  const pattern = new RegExp(`(?<![a-z])${words}(?![a-z])`);
  return (heading) => pattern.test(folded(heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")));
}

export const namesMoney: (heading: string) => boolean = naming(MONEY);
export const namesCode: (heading: string) => boolean = naming(CODE);
export const namesBirth: (heading: string) => boolean = naming(BIRTH);
const namesLength = naming(DURATION);
const namesTimeOfDay = naming(TIME_OF_DAY);
export const namesDuration = (heading: string): boolean =>
  namesLength(heading) && !namesTimeOfDay(heading);
export const namesDate = (heading: string): boolean => NAMES_DATE.test(folded(heading));
/** Unlike `Data` or `Day`, which may stand above plain numbers. */
export const surelyNamesDate = (heading: string): boolean =>
  /\b(date|fecha|datum)\b/.test(folded(heading));
export const isHeading = (text: string): boolean => IS_HEADING.test(folded(text));
export const namesAccount = (heading: string): boolean => NAMES_ACCOUNT.test(folded(heading));
export const namesIdentifier = (heading: string): boolean => NAMES_IDENTIFIER.test(folded(heading));

/** `Saldo anterior` is a balance and `Total:` a total. `Total Wine` only mentions one. */
export function summaryIn(text: string): "balance" | "total" | "mention" | undefined {
  if (text.length > 80 || !MAY_BE_SUMMARY.test(text)) return undefined;
  const plain = folded(text);
  if (IS_BALANCE.test(plain)) return "balance";
  if (IS_TOTAL.test(plain)) return "total";
  return HAS_TOTAL.test(plain) ? "mention" : undefined;
}
