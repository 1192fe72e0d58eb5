/** Recognition loses the small marks of a date or an amount. Its column still says which it is. */
import { runsOf } from "../../../base/runs.ts";
import { enclose, overlap } from "../../../layout/tables/lines.ts";
import type { PaperLine } from "../../paper/lines.ts";
import { type Figure, readPrinted, type Token } from "../../paper/tokens.ts";
import { findColumn, type Heading, holdsMoney } from "./headings.ts";

/** An `e` after it is a euro sign. */
const BARE_AMOUNT = /^\W*?([-(]?)\W*(\d[\d .,:;']*\d)[\s.,~]*([-)]|[DC]R?)?\W*e?$/;
/** A mark that was read as a space or a dash: `-176 63 €`, `2 -357,55`. */
const IN_PIECES = /^\W*[\d.,]+ \d\d ?\p{Sc}|^\W*\d{1,3} ?- ?\d{3}[.,]\d\d\b/u;
/** Three decimals, of which one was read twice: `2.160,559`. */
const DOUBLED_CENT = /(?<=\.\d{3},|,\d{3}\.)\d{3}(?!\d)/;

/** The tokens of a recognised line, with each cell that is in pieces as one. */
export function mendCells({ tokens, height }: PaperLine, headings: Heading[]): Token[] {
  const isRow = tokens.some(({ date, figure }) => date || figure?.isMoney);
  const columnOf = (token: Token): number => findColumn(token, headings, height);
  const cells = runsOf(
    tokens,
    (token, run) =>
      columnOf(token) === columnOf(run[0]!) && token.left - run.at(-1)!.right < height,
  );
  return cells.flatMap((cell) => {
    const heading = headings[columnOf(cell[0]!)]!;
    const text = cell.map((token) => token.text).join(" ");
    const whole = {
      ...enclose(cell),
      text,
      words: cell.flatMap(({ words }) => words),
      isAlone: true,
    };
    const isWhole = cell.length === 1 && cell[0]!.date;
    if (heading.role === "date" && overlap(heading, whole) > 0 && !isWhole) {
      const spelt = spellDate(text);
      // A stroke may be read twice, the second time as a 1 or a 7.
      const date = readPrinted(spelt) ?? readPrinted(spelt.replace(/\/[17](?=\d)/, "/"));
      const isDay = /^\d\d$/.test(spelt);
      return date || isDay ? [{ ...whole, text: spelt, date }] : cell;
    }
    const undoubled = text.replace(DOUBLED_CENT, (cents) => cents.replace(/(\d)\1/, "$1"));
    const mended = holdsMoney(heading) && undoubled !== text &&
      readCents(undoubled.replace("€", ""));
    if (mended) return [{ ...whole, figure: { ...mended, unit: cell[0]!.figure?.unit } }];
    const isLost = !cell.some(({ figure }) => figure?.isMoney) ||
      (cell.length > 1 && IN_PIECES.test(text));
    const bare = text.replace(/(?<=\d) ?- ?(?=\d{3})/, " ");
    const figure = isRow && holdsMoney(heading) && isLost && readCents(bare);
    const unit = cell.find(({ figure }) => figure?.unit)?.figure?.unit;
    return figure ? [{ ...whole, figure: { ...figure, unit } }] : cell;
  });
}

function spellDate(text: string): string {
  const tight = text.replace(/^\W+|\W+$/g, "").replace(/ ?([-/.,]) ?/g, "$1").replaceAll(",", ".")
    .replace(/^[\dOoIlSsA]{2}(?![a-z])|(?<=^\p{L}{3} )[\dOoIlSs]{2}\b/iu, toDigits)
    .replace(/^(\d\d)[/.]1? ?(?=\p{L}{3})/u, "$1 ");
  return tight.replace(
    /^(\d\d)[ 1]?(\d\d)(?:[ 1]?(20\d\d|\d\d))?$/,
    (_, ...parts) => parts.slice(0, 3).filter(Boolean).join("/"),
  );
}

/** Small digits pass for letters where no others stand beside them. */
function toDigits(day: string): string {
  return day.replace(/o/gi, "0").replace(/[il]/gi, "1").replace(/s/gi, "5").replace(/a/gi, "4");
}

/** Digits in groups of three are a whole amount, as pesos are written. */
function readCents(text: string): Figure | undefined {
  const [, before, written, after] = BARE_AMOUNT.exec(text) ?? [];
  const digits = written?.replace(/\D/g, "") ?? "";
  if (digits.length < 3 || digits.length > 10 || /[.,]\d{3}$/.test(written!)) return undefined;
  const side = /[DC]/.test(after ?? "") ? after![0] === "D" ? "debit" : "credit" : undefined;
  const sign = before || (after && side !== "credit") ? -1 : 1;
  const size = Number(digits);
  return { value: sign * size / 100, side, isMoney: true, isUnsure: true, rivals: [sign * size] };
}
