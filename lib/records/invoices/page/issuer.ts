/** Which of the names that have no label is the issuer's. */
import type { Cell, Cells } from "../../paper/cells.ts";
import type { PaperLine } from "../../paper/lines.ts";
import { nameKey } from "../names.ts";
import { findTaxId } from "../tax_ids.ts";
import { hasLegalForm, isAddress, readName } from "./name_cells.ts";

/** A name, and the cells that belong with it. */
export interface Block {
  name?: string;
  cells: Cell[];
}

/** Only the one that a letter goes to has such a line. */
const ATTENTION =
  /^\W*(t\.? ?a\.? ?v|attn|attention|f\.?a\.?o|z\.? ?hd|herrn|a l.attention|a la atencion)\b/;
const PAYEE = /\b(?:pay(?:able|ment)? to|a l.ordre de|t\.n\.v\.?|ten name van|favorecido):? (.+)/;
const HOLDER = /\b(?:account name|kontoinhaber(?:in)?|titular de la cuenta|intestato a):? (.+)/;
/** A firm's own small print. */
const REGISTERED =
  /\b(registro mercantil|registered (in|office)|r\.?c\.?s|au capital|amtsgericht|capital social|copyright)\b/;
const ACCOUNT = /\b(iban|sort code|routing)\b/;
const DIRECT_DEBIT = /direct debit|lastschrift|mandat|abgebucht|domicilia|addebit/;
const DOMAIN = /(?:@|www\.|\/\/(?!www))([a-z\d-]{4,})\./g;
const BANK = /\b(bank|banco|banque|banca|caixa|sparkasse)|bank\b/;

/** What speaks for a name's being the issuer's. */
const POINTS = {
  trader: 3,
  top: 3,
  large: 1.5,
  domain: 3,
  address: 1.5,
  sender: 4,
  repeat: 1,
  taxId: 1,
  alone: -1.5,
  addressed: -4,
  payee: 8,
  registered: 5,
};
const LEAST_POINTS = 1.5;
/** The lines at each end of a page in which a name with no label may be. */
export const HEAD_LINES = 25;

export function chooseIssuer(blocks: Block[], { lines }: Cells): Block | undefined {
  const domains = lines.flatMap(({ plain }) =>
    Array.from(plain.matchAll(DOMAIN), ([, domain]) => domain!.replaceAll("-", ""))
  );
  const heights = lines.map(({ height }) => height).sort((a, b) => a - b);
  const usualHeight = heights[heights.length >> 1]!;
  const payees = listPayees(lines);
  const keys = blocks.map(({ name }) => nameKey(name!));
  const score = ({ name, cells: [cell, ...under] }: Block, index: number): number => {
    const key = keys[index]!;
    const { line, plain, at } = cell!;
    const isBank = BANK.test(plain) && at >= HEAD_LINES / 3;
    const isNoise = line.page.isRecognised &&
      cell!.words.every(({ confidence = 1 }) => confidence < 0.5);
    if (isBank || isNoise || key.length < 3) return 0;
    const points: [boolean, number][] = [
      [hasLegalForm(name!) || (index === 0 && isSoleTrader(under)), POINTS.trader],
      [under.slice(0, 1).some(({ plain }) => ATTENTION.test(plain)), POINTS.addressed],
      [payees.includes(key), POINTS.payee],
      [REGISTERED.test(plain), POINTS.registered],
      [at < HEAD_LINES, POINTS.top / (1 + index / 2)],
      [line.height > usualHeight * 1.2 && at < HEAD_LINES / 2, POINTS.large],
      [
        domains.some((domain) => key.length > 3 && (key.includes(domain) || domain.includes(key))),
        POINTS.domain,
      ],
      [under.slice(0, 3).some(({ plain }) => isAddress(plain)), POINTS.address],
      [cell!.text.length > name!.length + 10 && isAddress(line.plain), POINTS.sender],
      [keys.filter((other) => other === key).length > 1, POINTS.repeat],
      [[cell!, ...under.slice(0, 4)].some(({ text }) => findTaxId(text)), POINTS.taxId],
      [line.page.isRecognised && !name!.includes(" ") && key.length < 6, POINTS.alone],
    ];
    return points.reduce((sum, [holds, gain]) => holds ? sum + gain : sum, 0);
  };
  const [best] = blocks.map((block, index) => ({ block, points: score(block, index) }))
    .sort((a, b) => b.points - a.points);
  if (!best || best.points < LEAST_POINTS) return undefined;
  // The same name may have its legal form, or its tax id, in another place.
  const same = blocks.filter(({ name }) => nameKey(name!) === nameKey(best.block.name!));
  const name = same.map(({ name }) => name!).find(hasLegalForm) ?? best.block.name;
  return { name, cells: same.flatMap((block) => cutAtName(block, blocks)) };
}

/** The keys of those who are to be paid. With a direct debit, the account is the customer's. */
function listPayees(lines: PaperLine[]): string[] {
  const isDebited = lines.some(({ plain }) => DIRECT_DEBIT.test(plain));
  return lines.flatMap(({ plain }, at) => {
    const isByAccount = lines.slice(Math.max(0, at - 2), at + 3).some(({ plain }) =>
      ACCOUNT.test(plain)
    );
    const match = PAYEE.exec(plain) ?? (isByAccount && !isDebited ? HOLDER.exec(plain) : null);
    return match ? nameKey(match[1]!) : [];
  });
}

/** By what is under a name: a tax id that is no firm's. */
function isSoleTrader(under: Cell[]): boolean {
  const own = under.slice(0, 4);
  const hasFirm = own.some(({ text }) => hasLegalForm(readName(text) ?? ""));
  // In a picture, its last letter is easily misread.
  return !hasFirm && own.some(({ text, line }) => {
    const taxId = findTaxId(text);
    return taxId && (taxId.isValid || line.page.isRecognised);
  });
}

/** A block ends where the next name with an address begins. */
function cutAtName({ cells }: Block, blocks: Block[]): Cell[] {
  const starts = new Set(blocks.filter(hasAddress).map((block) => block.cells[0]));
  const end = cells.findIndex((cell, at) =>
    at > 1 && starts.has(cell) && cells.slice(0, at).some(({ plain }) => isAddress(plain))
  );
  return end < 0 ? cells : cells.slice(0, end);
}

function hasAddress({ cells }: Block): boolean {
  return cells.slice(1, 4).filter(({ plain }) => isAddress(plain)).length > 0;
}
