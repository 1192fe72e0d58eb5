import { Buffer } from "node:buffer";

const PREFIX = "Exif\0\0";
const TAG = { exifDirectory: 0x8769, taken: 0x9003 };
const TYPE = { text: 2, offset: 4 };
const HEADER_BYTES = 8;
/** A count, one entry, and no link to a next directory. */
const DIRECTORY_BYTES = 18;

/** An EXIF block that says when a photo was taken (`2009:08:11 09:09:45`), and nothing else. */
export function exifWithDate(taken: string): Uint8Array {
  const text = Buffer.from(`${taken}\0`, "latin1");
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("II*");
  header.writeUInt32LE(HEADER_BYTES, 4);
  return Buffer.concat([
    Buffer.from(PREFIX),
    header,
    directoryOf(TAG.exifDirectory, TYPE.offset, 1, HEADER_BYTES + DIRECTORY_BYTES),
    directoryOf(TAG.taken, TYPE.text, text.length, HEADER_BYTES + 2 * DIRECTORY_BYTES),
    text,
  ]);
}

/** A directory of one entry, whose `offset` counts from the header. */
function directoryOf(tag: number, type: number, count: number, offset: number): Buffer {
  const directory = Buffer.alloc(DIRECTORY_BYTES);
  directory.writeUInt16LE(1, 0);
  directory.writeUInt16LE(tag, 2);
  directory.writeUInt16LE(type, 4);
  directory.writeUInt32LE(count, 6);
  directory.writeUInt32LE(offset, 10);
  return directory;
}
