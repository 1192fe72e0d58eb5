import { count, printable } from "../../base/words.ts";
import { decodePicture, pageSizes } from "../../image/pixels.ts";
import { MAX_PAGES } from "../../parsing/limits.ts";
import { corrupt } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { pagesIn } from "../page_range.ts";
import { facts, type Part, type Request } from "../parts.ts";
import type { Place } from "../place.ts";
import { photoFacts } from "./photo.ts";
import { spellPosition } from "./position.ts";

/** A TIFF is a document whose pages are all scans. */
export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const bytes = await input.bytes();
  const pages = (await pageSizes(bytes, MAX_PAGES + 1)).length;
  if (pages === 0) throw corrupt();
  const { width, height, taken, camera, position } = photoFacts(await input.source());
  const known = [
    width && `${width}x${height}`,
    taken && `taken ${taken}`,
    camera && printable(camera),
    position && `GPS place ${spellPosition(position)}`,
  ];
  yield facts("Image", "image/tiff", count(pages, "page"), ...known.filter(Boolean) as string[]);
  for (const page of pagesIn(request.pages ?? "1-", pages)) {
    const place: Place = { kind: "page", number: page };
    yield { kind: "text", place, text: "" };
    yield {
      kind: "image",
      place,
      role: "page",
      pixels: (side) => decodePicture(bytes, { page, side }),
      print: (area) => decodePicture(bytes, { page, area }),
    };
  }
}
