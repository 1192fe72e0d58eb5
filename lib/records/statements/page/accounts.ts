/** The accounts that a statement's lines name. */
import { findNumberedAccount, mayBeSameAccount } from "../../../tables/finding/titles.ts";
import { findLabels, listUnder } from "../../paper/labels.ts";
import type { PaperLine } from "../../paper/lines.ts";

export interface NamedAccount {
  line: PaperLine;
  number: string;
}

const LABEL =
  /^(n\S* (de |da )?)?(account|cuenta|conta|iban|clabe|card|tarjeta|cartao)( (number|no|corrente))?\W*$/;
const MIN_DIGITS = 4;

/** In the order of the lines. */
export function findAccounts(lines: PaperLine[]): NamedAccount[] {
  const under = new Map(
    findLabels(lines, LABEL).map((label) => [label.at, listUnder(lines, label)[0]]),
  );
  return lines.flatMap((line, at) => {
    const said = line.tokens.filter(({ date, figure }) => !date?.hasYear && !figure?.isMoney);
    const cells = said.map((token, index) => {
      const isApart = token.words[0]!.cell !== said[index - 1]?.words.at(-1)?.cell;
      return (isApart ? "|" : " ") + token.text;
    });
    const below = under.get(at);
    const isBelow = below && !below.date && !below.figure?.isMoney &&
      /^[\dA-Z*x]{2}[\d\W]/.test(below.text);
    const number = findNumberedAccount(cells.join("")) ??
      (isBelow ? spellCell(lines, below) : undefined);
    const isLong = (number?.match(/\d/g) ?? []).length >= MIN_DIGITS;
    return isLong ? [{ line, number: number!.toUpperCase() }] : [];
  });
}

function spellCell(lines: PaperLine[], { words: [first] }: PaperLine["tokens"][number]): string {
  const { words } = lines.find((line) => line.words.includes(first!))!;
  return words.filter(({ cell }) => cell === first!.cell).map(({ text }) => text).join(" ");
}

export function shareAccount(some: NamedAccount[], others: NamedAccount[]): boolean {
  return some.some((one) => others.some((other) => mayBeSameAccount(one.number, other.number)));
}
