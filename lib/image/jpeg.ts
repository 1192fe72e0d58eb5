/** A JPEG's segments, which can be dropped without touching the picture. */
import { Buffer } from "node:buffer";

const MARK = { start: 0xd8, end: 0xd9, scan: 0xda, jfif: 0xe0, icc: 0xe2, adobe: 0xee, note: 0xfe };
/** Baseline, extended and progressive. The rest, up to 0xcf, are frames that few programs decode. */
const USUAL_FRAMES = [0xc0, 0xc1, 0xc2];
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];
/** A JFIF segment that is any longer has a thumbnail, which may be of the picture before a crop. */
const JFIF_BYTES = 18;
const ICC_LABEL = "ICC_PROFILE\0";

interface Segment {
  mark: number;
  /** From its mark on. A scan's has the picture's data too. */
  bytes: Buffer;
}

export interface JpegFacts {
  width: number;
  height: number;
  channels: number;
  /** Every PDF viewer can decode it. */
  isUsual: boolean;
  /** Adobe's programs store CMYK with each ink the wrong way round. */
  isInverted: boolean;
  profile?: Uint8Array;
}

/**
 * Only what is needed to show it: no EXIF, XMP, comment or thumbnail, and none of the pictures or
 * films that phones add after its end. It is the very same array if there was nothing to drop.
 */
export function withoutTags(jpeg: Uint8Array): Uint8Array {
  const kept = listSegments(jpeg).filter(isNeeded).map(({ bytes }) => bytes);
  const size = kept.reduce((sum, { length }) => sum + length, 0);
  return size === jpeg.length || size === 0 ? jpeg : Buffer.concat(kept);
}

export function describeJpeg(jpeg: Uint8Array): JpegFacts | undefined {
  const segments = listSegments(jpeg);
  const frame = segments.find(({ mark }) => mark >> 4 === 0xc && !NOT_FRAMES.includes(mark));
  if (!frame || frame.bytes.length < 10) return undefined;
  const height = frame.bytes.readUInt16BE(5);
  const channels = frame.bytes[9]!;
  const pieces = segments.filter(isProfile).map(({ bytes }) =>
    bytes.subarray(4 + ICC_LABEL.length)
  );
  // Each piece starts with its number, and how many there are.
  pieces.sort((a, b) => a[0]! - b[0]!);
  return {
    width: frame.bytes.readUInt16BE(7),
    height,
    channels,
    isUsual: USUAL_FRAMES.includes(frame.mark) && frame.bytes[4] === 8 && height > 0 &&
      channels !== 2,
    isInverted: channels === 4 && segments.some(({ mark }) => mark === MARK.adobe),
    profile: pieces.length > 0 ? Buffer.concat(pieces.map((one) => one.subarray(2))) : undefined,
  };
}

function isNeeded(segment: Segment): boolean {
  const { mark, bytes } = segment;
  if (mark === MARK.jfif) return hasLabel(segment, "JFIF\0") && bytes.length <= JFIF_BYTES;
  if (mark === MARK.adobe) return hasLabel(segment, "Adobe");
  return isProfile(segment) || (mark >> 4 !== 0xe && mark !== MARK.note);
}

function isProfile(segment: Segment): boolean {
  return segment.mark === MARK.icc && hasLabel(segment, ICC_LABEL);
}

function hasLabel({ bytes }: Segment, label: string): boolean {
  return bytes.toString("latin1", 4, 4 + label.length) === label;
}

/** Up to the mark of the end. Like a decoder, it passes over junk between two segments. */
function listSegments(jpeg: Uint8Array): Segment[] {
  const file = Buffer.from(jpeg.buffer, jpeg.byteOffset, jpeg.length);
  const segments: Segment[] = [];
  for (let at = findMark(file, 0); at < file.length;) {
    const mark = file[at + 1]!;
    const hasLength = mark !== MARK.start && mark !== MARK.end && at + 4 <= file.length;
    const end = at + 2 + (hasLength ? file.readUInt16BE(at + 2) : 0);
    const next = findMark(file, end);
    segments.push({ mark, bytes: file.subarray(at, mark === MARK.scan ? next : end) });
    if (mark === MARK.end) break;
    at = next;
  }
  return segments;
}

/** In a scan, 0xff is followed by a zero or by a restart, which is no segment. */
function findMark(file: Buffer, from: number): number {
  for (let at = file.indexOf(0xff, from); at >= 0; at = file.indexOf(0xff, at + 1)) {
    const mark = file[at + 1] ?? 0;
    const isRestart = mark >= 0xd0 && mark <= 0xd7;
    if (mark >= 0xc0 && mark !== 0xff && !isRestart) return at;
  }
  return file.length;
}
