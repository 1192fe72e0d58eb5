import { Buffer } from "node:buffer";

/** All that decoding needs. Tags are in the others, such as `uuid` and `xml `. */
const NEEDED = "jP  |ftyp|rreq|jp2h|jp2c|jpch|jplh|ftbl|dtbl|mdat|comp".split("|");
const HEADER_BYTES = 8;

/** A JPEG 2000 file without its tags, or the very same bytes if it has none. */
export function withoutTagBoxes(file: Uint8Array): Uint8Array {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  if (bytes.toString("latin1", 4, HEADER_BYTES) !== NEEDED[0]) return file;
  const boxes: Buffer[] = [];
  for (let at = 0; at + HEADER_BYTES <= bytes.length; at += boxes.at(-1)!.length) {
    boxes.push(bytes.subarray(at, at + measureBox(bytes.subarray(at))));
  }
  const kept = boxes.filter((box) => NEEDED.includes(box.toString("latin1", 4, HEADER_BYTES)));
  return kept.length === boxes.length ? file : Buffer.concat(kept);
}

/** A length of 0 means all the rest, and 1 that a longer one follows. */
function measureBox(rest: Buffer): number {
  const short = rest.readUInt32BE(0);
  const isLong = short === 1 && rest.length >= HEADER_BYTES * 2;
  const length = isLong ? Number(rest.readBigUInt64BE(HEADER_BYTES)) : short;
  return length < HEADER_BYTES ? rest.length : length;
}
