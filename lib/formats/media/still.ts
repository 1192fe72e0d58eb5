import { decodePicture } from "../../image/pixels.ts";
import type { Input } from "../input.ts";
import { body, type Part } from "../parts.ts";

/** A photo or a screenshot is one image. */
export async function* extract(input: Input): AsyncGenerator<Part> {
  const bytes = await input.bytes();
  yield body("");
  yield {
    kind: "image",
    place: { kind: "body" },
    role: "page",
    pixels: (side) => decodePicture(bytes, { side }),
    print: (area) => decodePicture(bytes, { area }),
  };
}
