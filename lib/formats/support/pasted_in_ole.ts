/** The pictures in Word, Excel and PowerPoint 97-2003: the BLIP records of Microsoft's [MS-ODRAW]. */
import { Buffer } from "node:buffer";
import { pictureKind } from "../../parsing/signatures.ts";
import type { Input } from "../input.ts";
import type { Pasted } from "../parts.ts";
import { Bytes } from "./bytes.ts";
import { openOle } from "./ole.ts";
import { choosePicture, MIN_METAFILE_BYTES } from "./pasted.ts";

/** A record's instance, with its lowest bit clear, by the low byte of its type. */
const BITMAPS: Record<number, number[]> = {
  0x1d: [0x46a, 0x6e2],
  0x1e: [0x6e0],
  0x29: [0x6e4],
  0x2a: [0x46a, 0x6e2],
};
const UNDRAWABLE: Record<number, number[]> = {
  0x1a: [0x3d4],
  0x1b: [0x216],
  0x1c: [0x542],
  0x1f: [0x7a8],
};
const HEADER_BYTES = 8;
const ID_BYTES = 16;
const EXCEL = { drawings: 0xeb, continued: 0x3c };

export async function findPasted(input: Input): Promise<Pasted[]> {
  const ole = await input.once(openOle);
  const workbook = ole.stream(/^Workbook$/i);
  const streams = workbook
    ? [joinDrawings(new Bytes(workbook))]
    : [/^Pictures$/, /^Data$/, /^WordDocument$/].flatMap((name) => ole.stream(name) ?? []);
  return streams.flatMap((stream) => [...findRecords(new Bytes(stream))]);
}

/** Each program has its own index of these records, so they are told by their headers instead. */
function* findRecords(stream: Bytes): Generator<Pasted> {
  const findNext = (from: number): number => stream.all.indexOf(0xf0, from + 3) - 3;
  for (let at = findNext(0); at >= 0 && at + HEADER_BYTES < stream.length; at = findNext(at + 1)) {
    const instance = stream.short(at) / 16;
    const type = stream.byte(at + 2);
    const length = stream.long(at + 4);
    const isOneOf = (kinds: typeof BITMAPS): boolean =>
      Number.isInteger(instance) && (kinds[type]?.includes(instance & ~1) ?? false);
    if (at + HEADER_BYTES + length > stream.length) continue;
    if (isOneOf(UNDRAWABLE) && length >= MIN_METAFILE_BYTES) yield {};
    if (!isOneOf(BITMAPS)) continue;
    // One id or two, and a tag of one byte, come before the picture.
    const lead = ID_BYTES * (1 + instance % 2) + 1;
    const picture = stream.run(at + HEADER_BYTES + lead, length - lead);
    if (!pictureKind(picture)) continue;
    yield* choosePicture(() => picture);
    at += length;
  }
}

/** A workbook cuts its drawings into records of 8 kB. */
function joinDrawings(workbook: Bytes): Uint8Array {
  const pieces: Uint8Array[] = [];
  let isDrawing = false;
  for (let at = 0; at + 4 <= workbook.length; at += 4 + workbook.short(at + 2)) {
    const type = workbook.short(at);
    if (type !== EXCEL.continued) isDrawing = type === EXCEL.drawings;
    if (isDrawing) pieces.push(workbook.run(at + 4, workbook.short(at + 2)));
  }
  return Buffer.concat(pieces);
}
