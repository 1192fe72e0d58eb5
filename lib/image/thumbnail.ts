/** Finds the small copy of itself that a photo from a camera or a phone holds. */
import { Buffer } from "node:buffer";
import { pictureKind } from "../parsing/signatures.ts";

/** Where a HEIC's table of contents must have ended. */
const HEAD_BYTES = 128 * 1024;

/** The bytes of a picture that is the thumbnail. */
export function findThumbnail(photo: Uint8Array): Uint8Array | undefined {
  const bytes = Buffer.from(photo.buffer, photo.byteOffset, photo.length);
  const kind = pictureKind(bytes);
  if (kind === "JPEG") return inJpeg(bytes);
  return kind === "HEIC" ? inHeic(bytes) : undefined;
}

/** It is a JPEG inside the EXIF segment, which is one of the first. */
function inJpeg(bytes: Buffer): Uint8Array | undefined {
  for (let at = 2; at + 4 < bytes.length && bytes[at + 1]! >= 0xe0;) {
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const segment = bytes.subarray(at + 4, end);
    const start = segment.lastIndexOf("\xff\xd8\xff", undefined, "latin1");
    if (start > 0 && segment.toString("latin1", 0, 4) === "Exif") return segment.subarray(start);
    at = end;
  }
  return undefined;
}

/** The decoder gives only a file's primary image, so this is a copy in which the two swap roles. */
function inHeic(bytes: Buffer): Uint8Array | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  const primary = head.indexOf("pitm");
  const reference = head.indexOf("thmb", Math.max(0, head.indexOf("iref")));
  // In a later version of these boxes, which no camera needs, the numbers are longer.
  if (primary < 0 || reference < 0 || head[primary + 4] !== 0) return undefined;
  const copy = Buffer.from(bytes);
  // The reference has the thumbnail's number, a count of one, and the photo's number.
  bytes.copy(copy, primary + 8, reference + 4, reference + 6);
  bytes.copy(copy, reference + 8, reference + 4, reference + 6);
  bytes.copy(copy, reference + 4, reference + 8, reference + 10);
  return copy;
}
