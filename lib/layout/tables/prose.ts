/** Lines to the pieces that are paragraphs, which may stand beside a table as well as above it. */
import { drop, isFigure, type Line, type Piece } from "./lines.ts";
import { ALIGNED, PARAGRAPH_LINES, PROSE_WORDS, WRAP_DROP } from "./tolerances.ts";

/** The lines of other columns may come between two of a paragraph. */
const LINES_BACK = 3;

export function findProse(lines: Line[]): Set<Piece> {
  const besideFigures = new Set(lines.flatMap(({ pieces }) => pieces.some(isFigure) ? pieces : []));
  const paragraphs = groupIntoParagraphs(lines).filter((paragraph) => {
    const flowing = paragraph.filter(startsSmall).length;
    const isColumnOfLabels = paragraph.filter((piece) =>
      besideFigures.has(piece)
    ).length > flowing * 1.5;
    return paragraph.length >= PARAGRAPH_LINES && !isColumnOfLabels;
  });
  return new Set(paragraphs.flat());
}

function groupIntoParagraphs(lines: Line[]): Piece[][] {
  /** By each piece that another may follow. */
  const paragraphs = new Map<Piece, Piece[]>();
  for (const [index, line] of lines.entries()) {
    const near = lines.slice(Math.max(0, index - LINES_BACK), index).flatMap(({ pieces }) =>
      pieces
    );
    for (const piece of line.pieces) {
      const above = near.findLast((other) => paragraphs.has(other) && runsOn(other, piece));
      const paragraph = above ? paragraphs.get(above)! : [];
      paragraph.push(piece);
      const isFull = !above || piece.right > above.right - (above.right - above.left) * 0.15;
      if (isFull && isSentence(piece)) paragraphs.set(piece, paragraph);
    }
  }
  return [...new Set(paragraphs.values())];
}

function isSentence({ words }: Piece): boolean {
  return words.length >= PROSE_WORDS && words.filter(startsSmall).length * 3 >= words.length;
}

export function startsSmall({ text }: { text: string }): boolean {
  return /^\p{Ll}/u.test(text);
}

/** A first line may be indented. */
function runsOn(above: Piece, below: Piece): boolean {
  const distance = drop(above, below);
  const indent = (above.left - below.left) / below.height;
  return distance > 0.5 && distance < WRAP_DROP * 1.15 && indent > -ALIGNED && indent < 4;
}
