/** Where `at` puts a stamp: by an edge or a corner of the page, or at a point. */
import { UserError } from "../../../base/errors.ts";
import { quote } from "../../../base/words.ts";
import type { Box } from "../../../layout/box.ts";
import type { Size } from "../pixels/pictures.ts";

/** A centimetre, which every printer reaches. */
export const MARGIN = 28;
const POINT = /^(\d+(?:\.\d+)?) *(%|mm|cm|pt)?[ ,;]+(\d+(?:\.\d+)?) *(%|mm|cm|pt)?$/;
const EDGES = /^(?:(?:top|bottom|left|right|center|centre|middle)[ _-]?){1,2}$/;
const UNITS: Record<string, number> = { pt: 1, mm: 72 / 25.4, cm: 72 / 2.54 };

export function isPoint(at: string): boolean {
  return POINT.test(at.trim());
}

/** A point is that of the stamp's top left corner, from the page's. */
export function placeAt(typed: string, { width, height }: Size, page: Size): Box {
  const at = typed.trim().toLowerCase();
  const [left, top] = isPoint(at) ? readPoint(at, page) : [
    alignTo(at, "left", "right", page.width - width),
    alignTo(at, "top", "bottom", page.height - height),
  ];
  if (!isPoint(at) && !EDGES.test(at)) {
    throw new UserError(
      `${
        quote(typed)
      } is not a place. Write "bottom-right", "top", "center", or a point such as "72,500"`,
    );
  }
  const box = { left, top, right: left + width, bottom: top + height };
  if (left >= 0 && top >= 0 && box.right <= page.width && box.bottom <= page.height) return box;
  const size = `${Math.round(page.width)} by ${Math.round(page.height)} points`;
  throw new UserError(`a stamp at ${quote(typed)} would not be all on the page, which is ${size}`);
}

function readPoint(at: string, { width, height }: Size): [number, number] {
  const [, x, xUnit, y, yUnit = "pt"] = POINT.exec(at)!;
  const convert = (amount: string, unit: string, whole: number): number =>
    Number(amount) * (UNITS[unit] ?? whole / 100);
  return [convert(x!, xUnit ?? yUnit, width), convert(y!, yUnit, height)];
}

function alignTo(at: string, start: string, end: string, spare: number): number {
  const margin = Math.min(MARGIN, spare / 2);
  return at.includes(start) ? margin : at.includes(end) ? spare - margin : spare / 2;
}
