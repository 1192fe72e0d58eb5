/** Tells a name from an address, a label or a slogan. */
import { folded } from "../../../tables/vocabulary.ts";
import { anyPhrase, containing } from "../../paper/phrases.ts";
import { LEGAL_FORM } from "../names.ts";
import { readMeaning } from "./roles.ts";
import { mentionsInvoice, PAPER } from "./titles.ts";

export const SOLD_BY = "sold by, vendido por, vendu par, verkauft von, venduto da, verkocht door";

const STREET =
  `calle, c/, avda?, av, avenida, plaza, pza, paseo, camino, ctra, carretera, poligono, pol, ronda,
  rambla, carrer, col, colonia, blvd, calz(?:ada)?, rua, r(?=\\.), travessa, alameda, rodovia, rod, estrada, praca,
  largo, bairro, cep, c\\.?p, street, st, road, rd, avenue, ave, lane, drive, way, suite, floor, level, lot, box,
  jalan, jln?, taman, rue, chemin, boulevard, cedex, via, viale, piazza, corso, postfach, postbus`;
const HAS_STREET = containing(STREET);
const STARTS_STREET = new RegExp(`^${anyPhrase(STREET)}(?![a-z])`);
const STREET_ENDING =
  /[a-z](str(asse|aat)?|weg|platz|allee|gasse|laan|plein|gracht|street)\b\.? ?\d/;
const POSTCODE =
  /(?<![\d/-])(\d{5}(-\d{3,4})?|\d{4}(-\d{3}| ?[a-z]{2}))(?![\d/-])\W{1,3}[a-z]{3}|[a-z]\W{1,3}\d{5}(-\d{3,4})?\W*$|\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b/;
const CONTACT =
  /@|www\.|https?:|\.(com|net|org|es|br|mx|pt|de|fr|it|nl)\b|\b(tel[ef]*|tlf|fax|phone|fone|e-?mail|iban|bic|swift)\b/;
const NO_NAME = containing(`
  page, pagina, pag, seite, folha, hoja, original, cop(?:y|ia), duplicado, via do, thank[a-z]*, gracias, obrigad[oa],
  danke, merci, grazie, welcome, bienvenid[oa]s?, bem.vind[oa]s?, fecha, date, data, datum, numero, number, nummer,
  description, descripcion, descricao, beschreibung, concepto, cantidad, quantity, precio, price, address,
  direccion, domicilio, endereco, anschrift, adresse, contact[a-z]*, cashier, cajer[oa], operador, regimen,
  [nc]\\.?i\\.?f, r\\.?f\\.?c, cnpj, cpf, gln, reg, inscricao, documento?, prefeitura, secretaria, municipio,
  chave de acesso, serie, folio, datos, dados, details, detalle, summary, resumen, resumo, terms, payment,
  forma de pago, attn, licensee, formerly, logo, eletronica, electronica, paid, pagad[oa]`);
const COUNTRY =
  /^\W*((the )?united (states|kingdom)|usa|espana|spain|mexico|brasil|portugal|deutschland|germany|france|italia|nederland|malaysia)\W*$/;
/** What ends a name that is followed by more on its line. */
const AFTER_NAME = new RegExp(
  `\\s[-–|·•●*]\\s|\\s?[|·•●]|\\s?\\((?=[^)]*\\d)|[\\s,-]+(?:[NC]\\.?I\\.?F|R\\.?F\\.?C|CNPJ|CPF|NIPC|DNI|Co\\.? ?(?:No|Reg))\\b|,\\s(?=[^,]*\\d)|,\\s(?=(?:con|inscrita|C/|Calle|Rua|Av))`,
);
const ENDS_IN_TITLE = new RegExp(`(?<! d[aeo]| of| der) (tax )?${PAPER}\\W*$`);
const BEFORE_NAME = new RegExp(
  `^(copyright\\W*|©\\W*)(\\d{4}\\W*)?|^\\S{1,2} [~_=] |^[^\\p{L}\\d]+|^(attn|att|a/c|c/o)[.:] |^${
    anyPhrase(SOLD_BY)
  }:? `,
  "iu",
);
/** In Brazil a sole trader's registered name has a tax number before it or after it. */
const OWN_NUMBER = /^\d\d\.\d{3}\.\d{3} (?=\p{L})|(?<=^\p{Lu}{2,}( \p{Lu}+)+) \d{11}$/u;
/** A shop may be called by its domain. */
const BRAND = /^\p{Lu}\p{Ll}+\.[a-z]{2,3}(\.[a-z]{2})?$/u;
const MOST_WORDS = 9;

export function hasPostcode(plain: string): boolean {
  return POSTCODE.test(plain);
}

export function isAddress(plain: string): boolean {
  return STARTS_STREET.test(plain) || STREET_ENDING.test(plain) || POSTCODE.test(plain) ||
    (/\d/.test(plain) && HAS_STREET.test(plain));
}

/** The name that some text begins with. */
export function readName(text: string): string | undefined {
  const name = cutName(text.replace(OWN_NUMBER, "").replace(BEFORE_NAME, ""));
  if (BRAND.test(name)) return name;
  const plain = folded(name);
  const letters = plain.replace(/[^a-z]/g, "").length;
  const words = plain.split(" ");
  if (letters < 3 || letters < plain.length / 2 || words.length > MOST_WORDS) return undefined;
  if (plain.includes(":") || CONTACT.test(plain) && !hasLegalForm(name)) return undefined;
  if (hasLegalForm(name)) return isSentence(name) ? undefined : mendForm(name);
  const isLabel = NO_NAME.test(plain) || mentionsInvoice(plain) ||
    (words.length < 3 && readMeaning(plain));
  const isCode = /\d{4}|\d\S*\s+\S*\d/.test(plain);
  return isLabel || isCode || isAddress(plain) || COUNTRY.test(plain) || isSentence(name)
    ? undefined
    : name;
}

/** Two letters in lower case, such as `me` or `sa`, are as likely a word. */
export function hasLegalForm(name: string): boolean {
  const form = findForm(name);
  return form !== undefined && !/^\p{Ll}{2}$/u.test(form.printed) && form.rest.length < 15;
}

/** What follows it may be a branch's name, or the address. */
function findForm(text: string): { printed: string; rest: string } | undefined {
  const plain = folded(text);
  const form = LEGAL_FORM.exec(plain);
  if (!form) return undefined;
  // Folding changes the length only of the name before it, as in Straße.
  const end = text.length - (plain.length - form.index - form[0].length);
  return { printed: text.slice(end - form[0].length, end), rest: text.slice(end) };
}

function cutName(text: string): string {
  const parted = text.split(AFTER_NAME)[0]!;
  const { rest } = findForm(text) ?? {};
  const formed = rest === undefined ? "" : text.slice(0, text.length - rest.length);
  const isBranch = /^( \p{Lu}[\p{L}.]+| \d{1,3}){1,2}$/u.test(parted.slice(formed.length)) &&
    !isAddress(folded(parted));
  const name = formed && !isBranch && formed.length <= parted.length + 8 ? formed : parted;
  const title = ENDS_IN_TITLE.exec(folded(name))?.[0] ?? "";
  return name.slice(0, name.length - title.length).replace(/[\s,;_~'"‘|—-]+$/, "");
}

function isSentence(name: string): boolean {
  const lower = name.split(" ").filter((word) =>
    /^\p{Ll}{3,}/u.test(word) && !/^(del|das|dos|los|las|and|und|van|der)$/.test(word)
  );
  return lower.length > 2 || /[!?]/.test(name.at(-1)!) ||
    (lower.length > 0 && /^\p{Ll}.* .* /u.test(name));
}

/** Recognition takes a D for an O. */
function mendForm(name: string): string {
  return name.replace(/\bS[DO0]N([.,]? ?)[B8][HN-][DO0]/, "SDN$1BHD");
}
