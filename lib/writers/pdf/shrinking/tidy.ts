/** Makes a PDF smaller without changing how it looks. */
import { createHash } from "node:crypto";
import { ifPossible } from "../../../base/errors.ts";
import type { EditablePdf } from "../editable.ts";
import { decodeStream, makeStream, replaceContent } from "../objects/streams.ts";
import { Dictionary, resolve, type Value } from "../objects/values.ts";
import { listObjects } from "../reachable.ts";

/** These make a stream no smaller than Flate does. */
const WEAK_FILTERS = ["/ASCIIHexDecode", "/ASCII85Decode", "/LZWDecode", "/RunLengthDecode"];
const MIN_BYTES = 200;
const MAX_DEPTH = 4;

export function tidy(pdf: EditablePdf): void {
  for (const { owner } of pdf.pages) owner.set({ Thumb: undefined });
  const streams = listObjects(pdf).map(({ object }) => object).filter((object) => {
    return object instanceof Dictionary && object.streamSize >= MIN_BYTES;
  }) as Dictionary[];
  streams.forEach(compressBetter);
  // Files that were joined each brought their own copy of a font or a logo.
  for (const sameSize of Map.groupBy(streams, ({ streamSize }) => streamSize).values()) {
    if (sameSize.length === 1) continue;
    for (const [first, ...twins] of Map.groupBy(sameSize, (one) => describe(one)).values()) {
      for (const twin of twins) pdf.substitute(twin, first);
    }
  }
}

function compressBetter(stream: Dictionary): void {
  const isWeak = stream.list("Filter").every((filter) => WEAK_FILTERS.includes(String(filter)));
  // Programs that are not PDF viewers look for metadata in the file's plain bytes.
  if (!isWeak || stream.has("DecodeParms") || stream.name("Type") === "/Metadata") return;
  const content = ifPossible(() => decodeStream(stream));
  if (content && makeStream(content).streamSize < stream.streamSize) {
    replaceContent(stream, content);
  }
}

/** Equal only for values that are the same all the way down. */
function describe(given: Value, depth = 0): string {
  const value = resolve(given);
  if (!Array.isArray(value) && !(value instanceof Dictionary)) return String(value);
  if (depth > MAX_DEPTH) return crypto.randomUUID();
  if (Array.isArray(value)) return `[${value.map((item) => describe(item, depth + 1))}]`;
  const hash = createHash("sha256").update(value.stream ?? "");
  for (const [key, entry] of value.entries) hash.update(`/${key} ${describe(entry, depth + 1)}`);
  return hash.digest("base64");
}
