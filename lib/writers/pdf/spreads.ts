/** A spread that was split into pages by cropping still has both halves in each of them. */
import { Buffer } from "node:buffer";
import { resolve } from "./objects/values.ts";
import type { SourcePage, SourcePdf } from "./source_pdf.ts";

/** Those of some pages that are one drawing with a page that is left out, and show another part. */
export function findHalves({ pages }: SourcePdf, numbers: number[]): number[] {
  if (numbers.length === pages.length || new Set(pages.map(readFrame)).size === 1) return [];
  const chosen = new Set(numbers);
  const leftOut = pages.filter((_, index) => !chosen.has(index + 1));
  const byDrawing = Map.groupBy(leftOut, readDrawing);
  return numbers.filter((number) => {
    const page = pages[number - 1]!;
    const twins = byDrawing.get(readDrawing(page)) ?? [];
    return twins.some((twin) => readFrame(twin) !== readFrame(page) && sharePictures(twin, page));
  });
}

function readFrame({ complete }: SourcePage): string {
  return complete.list(complete.has("CropBox") ? "CropBox" : "MediaBox").map(resolve).join();
}

function readDrawing({ complete }: SourcePage): string {
  const streams = complete.dictionaries("Contents").flatMap(({ stream }) => stream ?? []);
  return Buffer.concat(streams).toString("latin1");
}

/** The pages of a scan have the same commands, each for a picture of its own. */
function sharePictures(...pages: [SourcePage, SourcePage]): boolean {
  const [first, second] = pages.map(({ complete }) =>
    complete.dictionary("Resources")?.dictionary("XObject")?.children() ?? []
  );
  const isBlank = pages[0].complete.dictionaries("Contents").length === 0;
  return !isBlank && first!.every((one) => second!.includes(one));
}
