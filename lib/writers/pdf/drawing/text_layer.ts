/** Words that cannot be seen, and lie on those of a picture so that they can be found and copied. */
import { DESCENT, type Word } from "../../../layout/page_layout.ts";
import { turnBox } from "../../../layout/box.ts";
import { spellNumbers } from "./geometry.ts";
import type { Surface } from "./surface.ts";
import type { Typeface } from "./typeface.ts";

const INVISIBLE = "3 Tr";
/** Between two words, as a share of their height. */
const MIN_GAP = 0.22;
/** By a word's quarter turns, what turns its frame. */
const TURNS = [[1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1], [0, -1, 1, 0]];

/** `words` are in the order of reading, and in the surface's frame after `turns` more turns. */
export function addTextLayer(surface: Surface, words: Word[], typeface: Typeface, turns = 0): void {
  if (words.length === 0) return;
  const name = surface.use("Font", typeface.resource);
  const commands = words.map((word, index) => {
    const { left, top, right, bottom } = turnBox(word.box, 4 - word.turns);
    const size = bottom - top;
    const next = words[index + 1];
    const following = next && !next.startsLine ? turnBox(next.box, 4 - word.turns).left : Infinity;
    // Some viewers end a word at a space, and others only at a gap.
    const width = Math.max(Math.min(right, following - size * MIN_GAP) - left, (right - left) / 2);
    const text = following === Infinity ? word.text : `${word.text} `;
    const share = typeface.measure(text, 1) / (typeface.measure(word.text, 1) || 1);
    const setting = { name, size, x: left, baseline: bottom - size * DESCENT };
    const shown = typeface.show(text, { ...setting, width: width * share });
    return word.turns === 0
      ? shown
      : `q ${spellNumbers(...TURNS[word.turns]!, 0, 0)} cm ${shown} Q`;
  });
  surface.drawOver([INVISIBLE, ...commands].join("\n"), surface.frame(turns));
}
