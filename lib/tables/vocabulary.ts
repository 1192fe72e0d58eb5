/** The words that statements use for headings, without case or accents. */
import { compose, stripAccents, unify } from "../text/fold.ts";

/** Text as it is compared: in lower case, with no accents and plain spaces. */
export function folded(text: string): string {
  return /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : stripAccents(unify(compose(text))).toLowerCase();
}

/** A pattern for any of some words or patterns, which have spaces between them. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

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
const HOUR = anyOf("hours hrs horas heures stunden std ore uren");
const DURATION = anyOf(`${HOUR} duration duracion duracao duree
  dauer durata tiempo tempo overtime worked trabajad[oa]s? trabalhad[oa]s? elapsed spent arbeitszeit`);
const TIME_OF_DAY = anyOf(`start end from to in out opening closing inicio fin fim entrada salida
  saida desde hasta beginn ende debut`);
const BIRTH = anyOf(`birth\\w* born dob nacimiento nac nacid[oa] cumpleanos nascimento nasc
  aniversario geburts\\w+ geboren naissance nascita`);

const NAMES_DATE = new RegExp(`(?<![a-z])${DATE}(?![a-z])`);
const IS_HEADING = new RegExp(`^${HEADING}\\b`);
const NAMES_IDENTIFIER = new RegExp(`\\b${IDENTIFIER}\\d?\\b`);
const NAMES_ACCOUNT =
  /^(n\S* (de )?)?(account|acct|cuenta|conta|konto|card|tarjeta|cartao)([ _](number|no|nr))?\W*$/;

/** Tests whether a heading has one of some words. */
export function naming(words: string): (heading: string) => boolean {
  const pattern = new RegExp(`(?<![a-z])${words}(?![a-z])`);
  return (heading) => pattern.test(folded(heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")));
}

export const namesMoney: (heading: string) => boolean = naming(MONEY);
export const namesCode: (heading: string) => boolean = naming(CODE);
export const namesBirth: (heading: string) => boolean = naming(BIRTH);
export const namesHours: (heading: string) => boolean = naming(HOUR);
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
