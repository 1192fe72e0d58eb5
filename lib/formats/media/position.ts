/** Where a photo or a video was taken. */
import { Buffer } from "node:buffer";
import type { Source } from "../../fs/source.ts";

/** In degrees. */
export interface Position {
  latitude: number;
  longitude: number;
}

/** The part of a video that describes it is far smaller than this. */
const MAX_HEADER_BYTES = 64_000_000;
const MAX_BOXES = 1000;
/** ISO 6709, as phones write it: `+40.4168-003.7038+650.000/`. */
const WRITTEN = /([+-]\d\d?\.\d{2,})([+-]\d{1,3}\.\d{2,})[-+.\w]{0,30}\//;

/** A camera with no signal writes zeros. */
export function toPosition(latitude = NaN, longitude = NaN): Position | undefined {
  const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
  return isOnEarth && (latitude !== 0 || longitude !== 0) ? { latitude, longitude } : undefined;
}

export function spellPosition({ latitude, longitude }: Position): string {
  return `${latitude.toFixed(6)}, ${longitude.toFixed(6)}`;
}

/** Of an MP4 or QuickTime file. The library for recordings passes over the boxes that hold it. */
export function findVideoPosition(source: Source): Position | undefined {
  const header = readMovieBox(source);
  if (!header) return undefined;
  const [, latitude, longitude] = WRITTEN.exec(header.toString("latin1")) ?? [];
  if (latitude) return toPosition(Number(latitude), Number(longitude));
  // 3GPP's box has flags, a language, a name and a role, and then two numbers with 16 binary places.
  const box = header.indexOf("loci\0\0\0\0");
  const at = box < 0 ? Infinity : header.indexOf(0, box + 10) + 2;
  if (at + 8 > header.length) return undefined;
  return toPosition(header.readInt32BE(at + 4) / 0x10000, header.readInt32BE(at) / 0x10000);
}

function readMovieBox(source: Source): Buffer | undefined {
  for (let at = 0, boxes = 0; at + 16 <= source.size && boxes < MAX_BOXES; boxes++) {
    const start = Buffer.from(source.read(at, 16));
    const size = start.readUInt32BE() === 1
      ? Number(start.readBigUInt64BE(8))
      : start.readUInt32BE();
    if (size < 8) return undefined;
    if (start.toString("latin1", 4, 8) === "moov") {
      return size > MAX_HEADER_BYTES ? undefined : Buffer.from(source.read(at, size));
    }
    at += size;
  }
  return undefined;
}
