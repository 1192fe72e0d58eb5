/** An invoice's own number, among those of its order, its customer and its till. */
import { type Cell, type Cells, cutAfter } from "../../paper/cells.ts";
import { anyPhrase } from "../../paper/phrases.ts";
import { readPrinted } from "../../paper/tokens.ts";
import { isAddress } from "./name_cells.ts";
import { mentionsCreditNote, PAPER, type Title } from "./titles.ts";

const NUMBER = anyPhrase(
  "numero, number, nummer, n[uú]m, nro, n\\.? ?(?:[oº°ª*?%]|0(?!\\d)), nr, n[e9](?= \\d), n(?=\\.|:), no, #, id, ref(?:erence)?",
);
const OWN =
  `(?:${PAPER}|inv|fra|fact|doc(?:umento?)?|beleg|rechnungs|credit|comp(?:robante)?|nota|nf|cb)`;
const QUALIFIER =
  "(?:\\W*(?:electronica|eletronica|rectificativa|ordinaria|de (?:venta|servicos?)|\\(.*?\\)))*";

/** Each is followed by the number. The surest is first. */
const LABELS = [
  `(?<![a-z])${OWN}${QUALIFIER}[\\s.:-]*${NUMBER}(?![a-z]{2})`,
  `(?<![a-z])${NUMBER}[\\s.]*(?:(?:d[aeio]|de la|della|of) )?(?:${PAPER}|documento?|nota|fra|nf)(?![a-z])${QUALIFIER}`,
  `(?<![a-z])(?:serie ?(?:y|/|-) ?)?folio(?: interno| ${NUMBER})?(?! ?(?:fiscal|sat))(?![a-z])`,
  `^\\W*(?:(?:tax|your|ihre) )?${PAPER}(?![a-z])${QUALIFIER}`,
  `^\\W*${NUMBER}(?![a-z])`,
].map((source) => new RegExp(source));

/** Before a label, these make it that of another paper. */
const OF_ANOTHER =
  /\b(rectifica\w*|corrige|original|anterior|previous|related|relacionad\w+|against|liee|zu|sustituye|ref\w*)\b/;
const VALUE =
  /^[\s:;.#©º°=-]*((?:[A-Z]{1,4}[- ]{1,3}(?=\d|[A-Z][A-Z\d]*\/))?[\p{L}\d][\p{L}\d/._'-]*(?: ?\/ ?\d[\w/-]*)?)/u;
/** A long number may be printed in groups. */
const GROUPED = /^[\s:.#]*(\d{1,4}(?: \d{3,4}){2,}(?: \d\d?)?)$/;
const MOST_CHARS = 40;

export function findNumber(cells: Cells, title?: Title): string | undefined {
  const page = cells.lines[0]?.page;
  const own = cells.all.filter(({ line, plain }) => line.page === page && plain.length < 120);
  // A credit note gives the number of the invoice that it corrects too.
  const ofCredit = title?.kind === "credit_note"
    ? own.filter(({ plain }) => mentionsCreditNote(plain))
    : [];
  return findLabelled(ofCredit, cells, title) ?? findLabelled(own, cells, title);
}

function findLabelled(own: Cell[], cells: Cells, title?: Title): string | undefined {
  for (const [rank, label] of LABELS.entries()) {
    for (const cell of own) {
      const match = label.exec(cell.plain);
      if (!match || OF_ANOTHER.test(cell.plain.slice(0, match.index))) continue;
      const rest = cutAfter(cell, match.index + match[0].length);
      const isBare = rank === LABELS.length - 1;
      if (isBare && mayBeHouseNumber(cell, rest)) continue;
      const number = /[\p{L}\d]/u.test(rest)
        ? readValue(rest)
        : findApart(cell, cells, cell === title?.cell);
      if (number) return number;
    }
  }
  return undefined;
}

/** `rest` is what follows a bare `No.`. */
function mayBeHouseNumber({ plain }: Cell, rest: string): boolean {
  if (isAddress(plain) && /\p{L}{4}/u.test(rest)) return true;
  const hasWordsAfter = /^\W*\S+\W+\p{L}{3,}.*\p{L}{3}/u.test(rest);
  return hasWordsAfter && !/\b(s.rie|fecha|date|data)\b/i.test(rest);
}

function findApart(label: Cell, cells: Cells, isTitle: boolean): string | undefined {
  const near = [cells.findBeside(label), ...cells.listUnder(label, 1)];
  return near.values()
    .filter((cell) => cell !== undefined && cell.words.length <= (isTitle ? 2 : 4))
    .map((cell) => readValue(cell!.text)).find(Boolean);
}

/** Recognition takes `#` for a 4 or an H. */
function readValue(written: string): string | undefined {
  const text = written.replace(/^N\.? ?[º°]|^[4H] (?=\d{4})/i, "");
  const value = (GROUPED.exec(text) ?? VALUE.exec(text))?.[1]?.replace(/[./'-]+$/, "");
  if (!value || !/\d/.test(value) || value.length > MOST_CHARS) return undefined;
  const isDate = /^\d{1,4}([-/.])\d\d?\1\d{2,4}$/.test(value) && readPrinted(value);
  if (isDate || /^[\s:]*[\d.]+(,\d\d\b|\s+(de )?\p{L}+,? (de )?\d{4})/u.test(text)) {
    return undefined;
  }
  // A Brazilian note prints 46 as 000.000.046.
  return /^\d{3}(\.\d{3}){1,2}$|^0{3}\d{6}$/.test(value)
    ? String(Number(value.replaceAll(".", "")))
    : value;
}
