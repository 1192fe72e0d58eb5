import { fromBlob, type ITokenizer } from "strtok3";
import type { Source } from "../../fs/source.ts";

/** A source in the form in which the metadata libraries read a file, a few bytes at a time. */
export function makeTokenizer(source: Source, type = ""): ITokenizer {
  const slice = (start: number, end: number): Blob =>
    new Blob([source.read(start, end - start) as Uint8Array<ArrayBuffer>]);
  return fromBlob({ size: source.size, type, slice } as Blob);
}
