/** Gives scanned pages their text, and turns pages upright. */
import { count } from "../../base/words.ts";
import { readPage } from "../../formats/pdf/page_text.ts";
import { hasMiddleIn } from "../../layout/box.ts";
import type { Word } from "../../layout/page_layout.ts";
import { orderByRows } from "./finding/orders.ts";
import { multiply } from "../../pdfium/page_object.ts";
import { invert, mapBox } from "./drawing/geometry.ts";
import type { Surface } from "./drawing/surface.ts";
import { addTextLayer } from "./drawing/text_layer.ts";
import type { EditablePdf } from "./editable.ts";
import { type PdfTeam, type Sight, withOnlyPage } from "./pixels/jobs.ts";
import { withinLimits } from "./source_pdf.ts";

/** A typed page is turned only if this share of its words lies one way. */
const MOSTLY = 0.9;

export async function makeSearchable(
  pdf: EditablePdf,
  team: PdfTeam,
): Promise<void> {
  const typeface = await pdf.loadTypeface();
  const progress = (done: number): string =>
    `Recognised ${done} of ${count(pdf.pages.length, "page")}`;
  await team.map(pdf.pages, progress, async (page) => {
    const file = pdf.isolate(page, { withLayers: true });
    const typed = await withOnlyPage(file, readPage);
    const sight = typed.picture && await team.share("recognisePage", { file, withText: false });
    if (sight) {
      const words = orderByRows(dropKnown(sight, typed.layout.words, page));
      withinLimits(() => addTextLayer(page, words, typeface, sight.turns));
    }
    const isScan = sight && sight.words.length > typed.layout.words.length;
    turnPage(page, isScan ? sight.turns : findUprightTurns(typed.layout.words));
  });
}

/** A picture on a typed page may have been given its words before. */
function dropKnown({ words, turns }: Sight, typed: Word[], page: Surface): Word[] {
  const toUpright = multiply(page.frame().matrix, invert(page.frame(turns).matrix));
  const taken = typed.map(({ box }) => mapBox(toUpright, box));
  return words.filter(({ box }) => !taken.some((other) => hasMiddleIn(box, other)));
}

function findUprightTurns(words: Word[]): number {
  const byTurns = Map.groupBy(words, ({ turns }) => turns);
  const [turns = 0] = [...byTurns].find(([, some]) => some.length >= words.length * MOSTLY) ?? [];
  return 4 - turns;
}

function turnPage({ owner, turns: own }: Surface, turns: number): void {
  owner.set({ Rotate: (own + turns) % 4 * 90 });
}
