/** All that a surface draws, in the file's coordinates and in the order of drawing. */
import type { Box } from "../../../layout/box.ts";
import type { Point } from "../../../layout/page_layout.ts";
import type { Matrix } from "../../../pdfium/page_object.ts";
import type { Glyph } from "../drawing/pen.ts";
import type { Surface } from "../drawing/surface.ts";
import { walkSurface } from "../drawing/walk.ts";
import type { Dictionary } from "../objects/values.ts";
import { withinLimits } from "../source_pdf.ts";

export interface Placement {
  picture: Dictionary;
  matrix: Matrix;
  /** How many glyphs were drawn before it, and so lie under it. */
  glyphsUnder: number;
}

export interface Survey {
  /** One that `isHidden` is in a layer that is switched off. */
  glyphs: (Glyph & { isHidden: boolean })[];
  pictures: Placement[];
  forms: Dictionary[];
  /** The lines and curves of its shapes, which may be the outlines of letters. */
  segments: number;
}

export function surveySurface(surface: Surface, hiddenLayers: Set<Dictionary>): Survey {
  const survey: Survey = { glyphs: [], pictures: [], forms: [], segments: 0 };
  const isHidden = (layer: Dictionary): boolean =>
    [layer, ...layer.dictionaries("OCGs")].some((one) => hiddenLayers.has(one));
  withinLimits(() =>
    walkSurface(surface, {
      onGlyph: (glyph, layers) =>
        void survey.glyphs.push({ ...glyph, isHidden: layers.some(isHidden) }),
      onPicture: (picture, matrix) =>
        void survey.pictures.push({ picture, matrix, glyphsUnder: survey.glyphs.length }),
      onForm: (form) => void survey.forms.push(form),
      onSegment: () => void survey.segments++,
    })
  );
  return survey;
}

export function isInside({ x, y }: Point, boxes: Box[]): boolean {
  return boxes.some(({ left, top, right, bottom }) =>
    x >= left && x <= right && y >= top && y <= bottom
  );
}
