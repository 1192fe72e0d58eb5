import { ifPossible } from "../../base/errors.ts";
import { decodeStream } from "./objects/streams.ts";
import type { Dictionary } from "./objects/values.ts";

/** The JPEG file that a stream holds, if it holds one. */
export function findJpeg(stream: Dictionary): Uint8Array | undefined {
  const place = stream.list("Filter").indexOf("/DCTDecode");
  return place < 0 ? undefined : ifPossible(() => decodeStream(stream, place));
}
