/** The lines that are ruled on a page: strokes, and filled shapes that are thin enough to be one. */
import type { Point, Segment } from "../../layout/page_layout.ts";
import type { Page } from "../../pdfium/page.ts";
import { applyMatrix, type Bounds, visitObjects } from "../../pdfium/page_object.ts";
import { PageFrame } from "./page_frame.ts";

/** In points. */
export const MAX_THICKNESS = 3;
const MIN_LENGTH = 4;

export function findRules(page: Page): Segment[] {
  const frame = new PageFrame(page);
  const rules: Segment[] = [];
  visitObjects(page.objects, (object, matrix) => {
    if (object.kind !== "path") return;
    const figures = object.figures.map((points) => points.map((one) => applyMatrix(matrix, one)));
    const shapes = object.isStroked ? figures.flatMap(listSides) : figures;
    for (const shape of shapes) {
      const { left, top, right, bottom } = frame.placeBounds(enclose(shape));
      const [width, height] = [right - left, bottom - top];
      if (Math.min(width, height) > MAX_THICKNESS || Math.max(width, height) < MIN_LENGTH) continue;
      const [x, y] = [left + width / 2, top + height / 2];
      const isLevel = width > height;
      rules.push({
        from: isLevel ? { x: left, y } : { x, y: top },
        to: isLevel ? { x: right, y } : { x, y: bottom },
      });
    }
  });
  return rules;
}

/** The straight ones. */
function listSides(points: (Point & { isOnCurve: boolean })[]): Point[][] {
  return points.flatMap((point, index) =>
    index === 0 || point.isOnCurve ? [] : [[points[index - 1]!, point]]
  );
}

function enclose(points: Point[]): Bounds {
  const bounds = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds;
}
