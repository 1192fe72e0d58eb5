import type { Source } from "../fs/source.ts";
import { decode } from "../text/decode.ts";

/** Whether a PDF lacks the mark that ends every whole one. */
export function isCutShort(source: Source): boolean {
  return !decode(source.read(Math.max(0, source.size - 2048), 2048), "windows-1252").includes(
    "%%EOF",
  );
}
