/** The ways in which a page's words may follow one another. */
import { runsOf } from "../../../base/runs.ts";
import { type Box, turnBox } from "../../../layout/box.ts";
import type { Word } from "../../../layout/page_layout.ts";
import { enclose } from "../drawing/geometry.ts";

/** In heights of the font: the widest gap within a phrase, and between two lines of a cell. */
const MAX_GAP = 1.2;

interface Phrase<W> {
  words: W[];
  box: Box;
}

/** Down the page, and from left to right where phrases are side by side. */
export function orderByRows<W extends Word>(words: W[]): W[] {
  return groupIntoRows(words).flat(2);
}

/** The phrases of each row, in the order of reading even if the page is shown on its side. */
export function listRows<W extends Word>(words: W[]): W[][][] {
  const upright = words.map((word) => ({ ...word, box: turnBox(word.box, 4 - word.turns), word }));
  const [mostly = []] = [...Map.groupBy(upright, ({ turns }) => turns).values()]
    .sort((a, b) => b.length - a.length);
  return groupIntoRows(mostly).map((row) => row.map((phrase) => phrase.map(({ word }) => word)));
}

function groupIntoRows<W extends Word>(words: W[]): W[][][] {
  const rows = runsOf(listPhrases(words), ({ box }, [first]) => {
    return (box.top + box.bottom) / 2 < first!.box.bottom;
  });
  return rows.map((row) => row.sort((a, b) => a.box.left - b.box.left).map(({ words }) => words));
}

/** Each phrase goes on in the one just under it, as in a table's cell or a column of prose. */
export function orderByColumns<W extends Word>(words: W[]): W[] {
  const waiting = new Set(listPhrases(words));
  const ordered: W[] = [];
  for (const first of waiting) {
    for (let phrase: Phrase<W> | undefined = first; phrase;) {
      const above: Box = phrase.box;
      waiting.delete(phrase);
      ordered.push(...phrase.words);
      phrase = waiting.values().find(({ box }) => isJustUnder(box, above));
    }
  }
  return ordered;
}

/** From the top down. */
function listPhrases<W extends Word>(words: W[]): Phrase<W>[] {
  const runs = runsOf(words, ({ box, startsLine }, run) => {
    return !startsLine && box.left - run.at(-1)!.box.right < (box.bottom - box.top) * MAX_GAP;
  });
  const phrases = runs.map((words) => ({ words, box: enclose(words.map(({ box }) => box)) }));
  return phrases.sort((a, b) => a.box.bottom - b.box.bottom);
}

function isJustUnder(box: Box, above: Box): boolean {
  const gap = (box.top - above.bottom) / (box.bottom - box.top);
  return gap > -0.5 && gap < MAX_GAP && box.left < above.right && above.left < box.right;
}
