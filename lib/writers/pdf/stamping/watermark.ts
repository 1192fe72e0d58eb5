/** Writes a text across every page, in rows that leave no part of it to be cropped out clean. */
import { count } from "../../../base/words.ts";
import { type Frame, spellNumbers } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { Typeface } from "../drawing/typeface.ts";
import { walkSurface } from "../drawing/walk.ts";
import type { EditablePdf } from "../editable.ts";
import { Dictionary } from "../objects/values.ts";
import type { PdfTeam } from "../pixels/jobs.ts";
import { turnIntoPicture } from "../pixels/pictures.ts";
import { withinLimits } from "../source_pdf.ts";

const SLANT = Math.PI / 6;
/** As shares of the page's shorter side. */
const SIZE = { least: 0.035, most: 0.075 };
const ROW_STEP = 3.2;
const COLOUR = "0.45 0.45 0.5 rg";
const OPACITY = 0.35;
/** A scanner's app adds a few words to a page. */
const FEW_LETTERS = 100;

/** Gives the numbers of the pages that are pictures, where it goes into the pixels. */
export async function addWatermark(
  pdf: EditablePdf,
  given: string,
  team: PdfTeam,
  redrawsScans: boolean,
): Promise<number[]> {
  const text = given.normalize().trim().replace(/\s+/g, " ");
  const typeface = await pdf.loadTypeface();
  typeface.requireLetters(text);
  const opacity = Object.assign(Dictionary.of({ ca: OPACITY }), { isShared: true });
  const progress = (done: number): string => `Marked ${done} of ${count(pdf.pages.length, "page")}`;
  const scans = await team.map(pdf.pages, progress, async (page) => {
    const isScan = withinLimits(() => isScanned(page));
    const wordsFrom = isScan && redrawsScans ? pdf.isolate(page) : undefined;
    const rows = setRows(text, page.frame(), page.use("Font", typeface.resource), typeface);
    const commands = `/Artifact BMC ${page.use("ExtGState", opacity)} gs ${COLOUR} ${rows} EMC`;
    withinLimits(() => page.drawOver(commands, page.frame()));
    if (wordsFrom) await turnIntoPicture(pdf, page, team, { wordsFrom });
    return isScan;
  });
  return scans.flatMap((isScan, index) => isScan ? [index + 1] : []);
}

/** It has a picture, and next to no text that can be seen over that. */
function isScanned(page: Surface): boolean {
  const { width, height } = page.frame();
  let area = 0;
  let letters = 0;
  walkSurface(page, {
    onGlyph: ({ isInvisible }) => void (letters += Number(!isInvisible)),
    onPicture(_, [a, b, c, d]) {
      const share = Math.abs(a * d - b * c) / (width * height);
      area += share;
      if (share > 0.8) letters = 0;
    },
  });
  return area > 0.04 && letters < FEW_LETTERS;
}

function setRows(text: string, { width, height }: Frame, name: string, typeface: Typeface): string {
  const side = Math.min(width, height);
  const size = Math.min(
    Math.max(side * 0.8 / typeface.measure(text, 1), side * SIZE.least),
    side * SIZE.most,
  );
  const lines = typeface.wrap(text, size, side);
  const length = Math.max(...lines.map((line) => typeface.measure(line, size)));
  const [across, down] = [length + size * 2, size * (ROW_STEP + lines.length * 1.2)];
  const reach = Math.hypot(width, height) / 2;
  const [cos, sin] = [Math.cos(SLANT), Math.sin(SLANT)];
  const commands = [`${spellNumbers(cos, -sin, sin, cos, width / 2, height / 2)} cm`];
  const [rows, columns] = [Math.ceil(reach / down), Math.ceil(reach / across)];
  for (let row = -rows; row <= rows; row++) {
    for (let column = -columns; column <= columns; column++) {
      const x = (column + row % 2 / 2) * across - length / 2;
      commands.push(
        ...lines.map((line, at) =>
          typeface.show(line, { name, size, x, baseline: row * down + at * size * 1.2 })
        ),
      );
    }
  }
  return commands.join("\n");
}
