import { Buffer } from "node:buffer";
import { ZipWriter } from "../zip.ts";

/** On a large sheet this takes a third of the usual level's time, for 8% more bytes. */
const LEVEL = 3;

/** An Office file of these parts, in this order. It has no dates, so its bytes follow from them. */
export function packParts(
  parts: Iterable<[name: string, content: Uint8Array | string]>,
): Uint8Array {
  const blocks: Uint8Array[] = [];
  const zip = new ZipWriter((block) => blocks.push(block));
  for (const [name, content] of parts) {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    zip.addBytes(name, bytes, { modified: 0 }, LEVEL);
  }
  zip.end();
  return Buffer.concat(blocks);
}
