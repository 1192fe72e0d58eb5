import { Buffer } from "node:buffer";
import { pictureKind } from "../../parsing/signatures.ts";

/** What each format has near its start when more frames follow. */
const MARKS: Record<string, string> = { GIF: "NETSCAPE2.0", WEBP: "ANIM", PNG: "acTL" };

export function isAnimated(head: Uint8Array): boolean {
  const mark = MARKS[pictureKind(head) ?? ""];
  return mark !== undefined && Buffer.from(head).includes(mark);
}
