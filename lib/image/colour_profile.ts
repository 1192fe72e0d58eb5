/** ICC profiles, which say what colours a picture's numbers stand for. */
import { Buffer } from "node:buffer";

type Xyz = [x: number, y: number, z: number];

const WHITE: Xyz = [0.9642, 1, 0.8249];
/** The red, green and blue of each space, adapted to the white that ICC uses. */
const PRIMARIES = {
  "sRGB": [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.7141]],
  "Display P3": [[0.5151, 0.24118, -0.00105], [0.29197, 0.69224, 0.04188], [
    0.15715,
    0.06658,
    0.78438,
  ]],
  "Rec. 2020": [[0.67346, 0.27903, -0.00193], [0.16566, 0.67534, 0.02998], [
    0.1251,
    0.04563,
    0.79716,
  ]],
} satisfies Record<string, Xyz[]>;
const HEADER_BYTES = 128;
const CURVE_POINTS = 256;

export type RgbSpace = keyof typeof PRIMARIES;

/** How many numbers make a colour in the pictures that a profile is for. */
export function countChannels(profile: Uint8Array): number | undefined {
  const space = String.fromCharCode(...profile.subarray(16, 20));
  return { "GRAY": 1, "RGB ": 3, "CMYK": 4 }[space];
}

/** A version 2 profile, with sRGB's curve. ImageMagick's package comes with none. */
export function makeProfile(space: RgbSpace): Uint8Array {
  const [rXYZ, gXYZ, bXYZ] = PRIMARIES[space].map(xyzTag) as [Buffer, Buffer, Buffer];
  const curve = curveTag();
  const tags = Object.entries({
    desc: descriptionTag(space),
    cprt: tag("text", Buffer.from("No copyright\0")),
    wtpt: xyzTag(WHITE),
    ...{ rXYZ, gXYZ, bXYZ, rTRC: curve, gTRC: curve, bTRC: curve },
  });
  const head = Buffer.alloc(HEADER_BYTES + 4 + tags.length * 12);
  let size = head.length;
  let at = head.writeUInt32BE(tags.length, HEADER_BYTES);
  for (const [name, { length }] of tags) {
    head.write(name, at);
    head.writeUInt32BE(size, at + 4);
    at = head.writeUInt32BE(length, at + 8);
    size += length;
  }
  head.writeUInt32BE(size, 0);
  head.write("\x02\x10\0\0mntrRGB XYZ ", 8);
  head.write("acsp", 36);
  fixedPoint(WHITE).copy(head, 68);
  return Buffer.concat([head, ...tags.map(([, bytes]) => bytes)]);
}

/** Its type, four spare bytes, its content, and padding to a multiple of four. */
function tag(type: string, content: Buffer): Buffer {
  return Buffer.concat([
    Buffer.from(`${type}\0\0\0\0`),
    content,
    Buffer.alloc(-content.length & 3),
  ]);
}

function xyzTag(colour: Xyz): Buffer {
  return tag("XYZ ", fixedPoint(colour));
}

/** Room for the same name in Unicode and for the Macintosh follows it, empty. */
function descriptionTag(name: string): Buffer {
  const content = Buffer.alloc(4 + name.length + 1 + 78);
  content.write(name, content.writeUInt32BE(name.length + 1));
  return tag("desc", content);
}

function curveTag(): Buffer {
  const content = Buffer.alloc(4 + CURVE_POINTS * 2);
  let at = content.writeUInt32BE(CURVE_POINTS);
  for (let point = 0; point < CURVE_POINTS; point++) {
    const stored = point / (CURVE_POINTS - 1);
    const light = stored <= 0.04045 ? stored / 12.92 : ((stored + 0.055) / 1.055) ** 2.4;
    at = content.writeUInt16BE(Math.round(light * 0xffff), at);
  }
  return tag("curv", content);
}

function fixedPoint(numbers: number[]): Buffer {
  const bytes = Buffer.alloc(numbers.length * 4);
  numbers.forEach((number, at) => bytes.writeInt32BE(Math.round(number * 0x10000), at * 4));
  return bytes;
}
