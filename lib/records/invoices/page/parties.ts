/** Who issued an invoice, and to whom. */
import { overlap } from "../../../layout/tables/lines.ts";
import { type Cell, type Cells, cutAfter } from "../../paper/cells.ts";
import { anyPhrase } from "../../paper/phrases.ts";
import { nameKey } from "../names.ts";
import { findTaxId, type TaxId } from "../tax_ids.ts";
import { type Block, chooseIssuer, HEAD_LINES } from "./issuer.ts";
import { hasLegalForm, hasPostcode, isAddress, readName, SOLD_BY } from "./name_cells.ts";

export interface Party {
  name?: string;
  taxId?: TaxId;
  /** Recognition was not sure of a word of its name. */
  isUnsure?: boolean;
}

const LEAD =
  "^\\W*(?:(?:datos|dados|dati|identificacao|informacion|informationen|angaben|nombre|nome|razon social) (?:fiscales )?(?:del?|d[oa]|zum) )?";
const TAIL =
  "(?![a-z])(?: d(?:el?|e la|os?) servi[cs]+i?os?| da nfs?-?e| (?:n\\S{0,2} )?\\d{3,}| de bens[a-z ]*| details| address| \\(.*?\\)|\\W*/\\W*[a-z]+)?\\s*(?::|$)";

function labelFor(words: string): RegExp {
  return new RegExp(`${LEAD}${anyPhrase(words)}${TAIL}`);
}

const ISSUER = labelFor(`
  from, bill(?:ed)? from, seller, ${SOLD_BY}, supplier, vendor, issued by, issuer, service provider, emisor,
  proveedor, expedido por, de, emitente, prestador, fornecedor, beneficiario, cedente, verkaufer, lieferant,
  rechnungs(?:er)?steller, vendeur, fournisseur, emetteur, fornitore, mittente, leverancier, afzender, van,
  landlord, arrendador(?:a)?, locador, senhorio, vermieter, bailleur, transmitente, prestataire`);
const CUSTOMER = labelFor(`
  (?:bill|billed|invoice|invoiced|sold|issued) to, to, billing, customer(?: name)?, client, buyer, recipient,
  cliente, receptor, facturar a, facturado a, factura a, para, comprador, titular(?: del contrato)?,
  datos de facturacion, direccion de facturacion, senor(?:es)?, sr(?:es|a)?\\.?, destinatario, tomador,
  adquirente, consumidor, pagador, sacado, exmo\\W*s?\\W* sr\\W*s?\\W*, kaufer, kunde,
  rechnungs(?:empfanger|adresse|anschrift), acheteur, facture a, adresse de facturation, spett(?:\\.?le|abile),
  cessionario, intestatario, klant, factuuradres, aan, tenant, arrendatari[oa], locatario, inquilino,
  mieter, locataire`);
const THIRD_PARTY = labelFor(`
  ship(?:ping)?(?: to)?, deliver(?:y| to), enviar a, direccion de (?:envio|entrega|suministro), transportador,
  warenempfanger, liefer(?:adresse|anschrift), adresse de livraison, afleveradres, contact[a-z ]*,
  vendedor, cashier, salesperson, atendido por, le atendio, bank, banco, entidad, account holder`);
const NAME =
  /^\W*(?:(?:nombre|nome|name|razon social|razao social|denominacion|nom|naam|empresa|company|firmenname)\W*(?:o |empresarial|fiscal)?)+\s*(?::|$)/;
const RECEIVED_FROM = /^recebemos de (.+?) os produtos/i;
const OF_CUSTOMER =
  /\b(client|customer|receptor|tomador|destinat|consumidor|kunde|klant|pagador|your)/;
const JOURNEY = /\b(flight|passenger|vuelo|pasajero|voo|passageiro|passager|reiziger)\b/;
const BLOCK_LINES = 7;
/** In heights of the font: a line that is this far below another begins a block. */
const APART = 1.7;
/** The odds under which a recognised word is as likely wrong as right. */
const SURE = 0.5;

export function findParties(cells: Cells): { issuer: Party; customer: Party } {
  const isTicket = cells.lines.some(({ plain }) => JOURNEY.test(plain));
  const [sellers, buyers, thirds] = [ISSUER, CUSTOMER, THIRD_PARTY].map((label) =>
    cells.all.filter(({ plain }) => label.test(plain)).map((cell) => readBlock(cell, label, cells))
      .filter((block) => isCredible(block, isTicket))
  ) as [Block[], Block[], Block[]];
  const buyer = buyers.find(({ name }) => name);
  const foreign = new Set([...buyers, ...thirds].flatMap((block) => block.cells));
  const foreignNames = new Set(
    [...buyers, ...thirds].flatMap(({ name }) => name ? nameKey(name) : []),
  );
  const loose = listLoose(cells, foreign).filter(({ name }) => !foreignNames.has(nameKey(name!)));
  const seller = findStub(cells, loose) ?? sellers.find(({ name }) => name) ??
    chooseIssuer(loose, cells);
  const addressee = buyer ?? findAddressee(loose, cells, seller);

  const ids = cells.all.flatMap((cell) => {
    const taxId = readTaxId(cell, cells);
    return taxId ? [{ cell, taxId }] : [];
  });
  const isIn = (blocks: (Block | undefined)[], cell: Cell): boolean =>
    blocks.some((block) => block?.cells.includes(cell));
  const ofBuyer = ids.filter(({ cell }) =>
    OF_CUSTOMER.test(cell.plain) || isIn([...buyers, addressee], cell) && !isIn([seller], cell)
  );
  const others = ids.filter(({ cell, taxId }) =>
    !ofBuyer.some((one) => one.taxId.id === taxId.id) && !isIn(thirds, cell)
  );
  const ofSeller = others.find(({ cell }) => isIn([seller, ...sellers], cell)) ?? others[0];
  return {
    issuer: { name: seller?.name, taxId: ofSeller?.taxId, isUnsure: seller && isUnsure(seller) },
    customer: { name: addressee?.name, taxId: ofBuyer[0]?.taxId },
  };
}

function isUnsure({ name, cells }: Block): boolean {
  const parts = name!.split(" ").map(nameKey).filter(Boolean);
  const words = cells.flatMap(({ words }) => words);
  return parts.some((part) => {
    const readings = words.filter(({ text }) => nameKey(text) === part);
    return readings.length > 0 && readings.every(({ confidence = 1 }) => confidence < SURE);
  });
}

/** With its label, which may be in the cell before it or above it. */
function readTaxId(cell: Cell, { byLine }: Cells): TaxId | undefined {
  if (!/\d[\d .-]{5}/.test(cell.text)) return undefined;
  const before = byLine[cell.at]!.findLast(({ left, text }) =>
    left < cell.left && /\p{L}/u.test(text)
  );
  const above = byLine[cell.at - 1]?.find((other) => overlap(other, cell) > 0);
  const labels = [before, above].filter((label) => label && !/\d{4}/.test(label.text));
  return findTaxId(cell.text) ??
    labels.values().map((label) => findTaxId(`${label!.text} ${cell.text}`)).find(Boolean);
}

/** `De` or `To` may be a piece of another word, or an end of a journey, unless a party's details follow. */
function isCredible({ cells: [label, ...under] }: Block, isTicket: boolean): boolean {
  const isShort = /^\W*([a-z]{2,3}|from|para)\b(?! to\b)/.test(label!.plain);
  const mayMislead = isTicket ||
    (label!.line.page.isRecognised && !/^\W*[a-z]{4}/.test(label!.plain));
  return !(isShort && mayMislead) ||
    under.some(({ plain, text }) => isAddress(plain) || findTaxId(text));
}

function isPartyLabel({ plain }: Cell): boolean {
  return ISSUER.test(plain) || CUSTOMER.test(plain) || THIRD_PARTY.test(plain);
}

function listUntilLabel(cell: Cell, cells: Cells): Cell[] {
  const under = cells.listUnder(cell, BLOCK_LINES);
  const end = under.findIndex(isPartyLabel);
  return end < 0 ? under : under.slice(0, end);
}

function readBlock(label: Cell, pattern: RegExp, cells: Cells): Block {
  const rest = cutAfter(label, pattern.exec(label.plain)![0].length);
  const under = listUntilLabel(label, cells);
  // In a form, each line's value is beside its own label.
  const values = under.filter(({ text }) =>
    /^\D*$/.test(text) && (/:$/.test(text) || NAME.test(text.toLowerCase()))
  )
    .flatMap((cell) => cells.findBeside(cell) ?? []).filter((cell) => !isPartyLabel(cell));
  const row = under.some(({ plain }) => NAME.test(plain))
    ? under.slice(0, 2).flatMap(({ at }) => cells.byLine[at]!.length > 2 ? cells.byLine[at]! : [])
    : [];
  const own = [label, ...under, ...values, ...row];
  if (rest) return { name: readName(rest), cells: readName(rest) ? own : [label] };

  const named = under.find(({ plain }) => NAME.test(plain));
  if (named) return { name: readLabelled(named, cells), cells: own };
  const beside = cells.findBeside(label);
  const first = under.slice(0, 3).map(({ text }) => readName(text)).find(Boolean);
  const isOnlyWord = /^\W*\w{2,4}$/.test(label.plain);
  const isBeside = beside && !isOnlyWord && !isPartyLabel(beside) &&
    beside.left - label.right < label.line.height * 9 &&
    (!under[0] || !readName(under[0].text));
  const name = isBeside && readName(beside.text);
  if (name) return { name, cells: [label, beside, ...listUntilLabel(beside, cells), ...under] };
  return isBeside && /^\W*\w*\d/.test(beside.text) && !findTaxId(beside.text)
    ? { cells: [label] }
    : { name: first, cells: beside && isBeside ? [...own, beside] : own };
}

function readLabelled(label: Cell, cells: Cells): string | undefined {
  const rest = cutAfter(label, NAME.exec(label.plain)![0].length);
  const [beside, under] = [cells.findBeside(label), cells.listUnder(label, 1)[0]];
  const places = label.text.endsWith(":") ? [beside, under] : [under, beside];
  return rest ? readName(rest) : places.map((cell) => cell && readName(cell.text)).find(Boolean);
}

/** The names that no party's label claims. */
function listLoose(cells: Cells, foreign: Set<Cell>): Block[] {
  const page = cells.lines[0]?.page;
  return cells.all.flatMap((cell) => {
    const isInHead = cell.line.page === page && cell.at < HEAD_LINES;
    if (
      foreign.has(cell) || isPartyLabel(cell) || (!isInHead && !/[A-Z].*\s.*[A-Z]/.test(cell.text))
    ) return [];
    if (isDateline(cell)) return [];
    const name = NAME.test(cell.plain) ? readLabelled(cell, cells) : readName(cell.text);
    if (!name || (!isInHead && !hasLegalForm(name) && !findTaxId(cell.text))) return [];
    if (isInHead && cell.line.tokens.some(({ figure }) => figure?.isMoney) && !hasLegalForm(name)) {
      return [];
    }
    return [{
      name: joinWrapped(name, cell, cells),
      cells: [cell, ...listUntilLabel(cell, cells)],
    }];
  });
}

/** As `São Paulo, 15 de abril de 2025`. */
function isDateline({ line, words, text }: Cell): boolean {
  return /^[^,\d]+, /.test(text) && !hasLegalForm(text.split(",")[0]!) &&
    line.tokens.some((token) => token.date?.hasYear && token.words.at(-1) === words.at(-1));
}

/** A long name may leave little more than its legal form for a second line. */
function joinWrapped(name: string, cell: Cell, { byLine }: Cells): string {
  const above = byLine[cell.at - 1]?.find((other) => overlap(other, cell) > 0);
  if (!above || !hasLegalForm(name) || cell.line.dropFrom(above.line) > 2) return name;
  const start = readName(above.text);
  const isShort = name.split(" ").length <= 3 && above.text.length > cell.text.length &&
    above.words.length > 2;
  const isCut = /(&|\b(de|y|e|and))$/i.test(above.text) || /^&|^[^(]*\)/.test(name);
  const isAlike = Math.abs(above.line.height - cell.line.height) < cell.line.height * 0.2;
  return start && !hasLegalForm(start) && isAlike && (isShort || isCut) ? `${start} ${name}` : name;
}

/** A DANFE begins with a stub that says whose goods were received. */
function findStub({ all }: Cells, loose: Block[]): Block | undefined {
  const name = all.slice(0, 10).values().map(({ text }) => RECEIVED_FROM.exec(text)?.[1]).find(
    Boolean,
  );
  if (!name) return undefined;
  return {
    name,
    cells: loose.find((block) => nameKey(block.name!) === nameKey(name))?.cells ?? [],
  };
}

/** With no label, the customer is the one other name that heads an address. */
function findAddressee(blocks: Block[], { byLine }: Cells, seller?: Block): Block | undefined {
  if (!seller) return undefined;
  const key = nameKey(seller.name!);
  const others = blocks.filter(({ name, cells: [first, ...under] }) => {
    const { at, line } = first!;
    const above = byLine.slice(Math.max(0, at - 2), at).flat().findLast((cell) =>
      overlap(cell, first!) > 0
    );
    const isApart = !above || line.dropFrom(above.line) > APART ||
      above.line.height > line.height * 1.4 ||
      nameKey(above.text).startsWith(key) && above.text.length > seller.name!.length + 10;
    const isSellers = nameKey(name!) === key || under.slice(0, 2).includes(seller.cells[0]!);
    return at < HEAD_LINES && isApart && !isSellers && !seller.cells.slice(0, 3).includes(first!) &&
      under.slice(0, 4).some(({ plain, text }) => hasPostcode(plain) || findTaxId(text));
  });
  return others.length === 1 ? others[0] : undefined;
}
