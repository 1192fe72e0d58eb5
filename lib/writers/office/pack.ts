import { Buffer } from "node:buffer";
import { ZipWriter } from "../zip.ts";

/** An Office file of these parts, in this order. It has no dates, so its bytes follow from them. */
export function packParts(
  parts: Iterable<[name: string, content: Uint8Array | string]>,
): Uint8Array {
  const blocks: Uint8Array[] = [];
  const zip = new ZipWriter((block) => blocks.push(block));
  for (const [name, content] of parts) {
    zip.addBytes(name, typeof content === "string" ? Buffer.from(content) : content, {
      modified: 0,
    });
  }
  zip.end();
  return Buffer.concat(blocks);
}
