/** Judges from a small copy whether a picture may hold print. It errs on the side of yes. */
import { decodePicture } from "../formats/media/pixels.ts";
import { grayOf } from "./gray.ts";
import { linesOf } from "./layout/lines.ts";
import { marksOf, quarterTurnedMarks } from "./layout/marks.ts";
import { printScore } from "./layout/print.ts";

/** How much print a picture seems to hold: 0 for none, and 1 or more for a paper or a screen. */
export async function glanceAt(picture: Uint8Array): Promise<number> {
  return printIn(await decodePicture(picture, { area: 500_000 }));
}

function printIn(small: ImageData): number {
  const marks = marksOf(grayOf(small));
  const scores = [marks, quarterTurnedMarks(marks, small.height)].map((turned) =>
    linesOf(turned, 2).reduce((sum, line) => sum + Math.max(0, printScore(line) - 2), 0)
  );
  return Math.max(...scores) / 30;
}
