/** Gives scanned pages their text, and turns pages upright. */
import { count } from "../../base/words.ts";
import { readPage } from "../../formats/pdf/page_text.ts";
import type { Word } from "../../layout/page_layout.ts";
import { orderByRows } from "./finding/orders.ts";
import type { Surface } from "./drawing/surface.ts";
import { addTextLayer } from "./drawing/text_layer.ts";
import type { EditablePdf } from "./editable.ts";
import { type PdfTeam, withOnlyPage } from "./pixels/jobs.ts";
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
    const sight = typed.picture && await team.run("recognisePage", { file, withText: false });
    if (sight) {
      withinLimits(() => addTextLayer(page, orderByRows(sight.words), typeface, sight.turns));
    }
    const isScan = sight && sight.words.length > typed.layout.words.length;
    turnPage(page, isScan ? sight.turns : findUprightTurns(typed.layout.words));
  });
}

function findUprightTurns(words: Word[]): number {
  const byTurns = Map.groupBy(words, ({ turns }) => turns);
  const [turns = 0] = [...byTurns].find(([, some]) => some.length >= words.length * MOSTLY) ?? [];
  return 4 - turns;
}

function turnPage({ owner, turns: own }: Surface, turns: number): void {
  owner.set({ Rotate: (own + turns) % 4 * 90 });
}
