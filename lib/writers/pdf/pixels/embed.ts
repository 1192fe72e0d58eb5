/** Pixels as a PDF holds them. */
import { deflateSync } from "node:zlib";
import { describeJpeg } from "../../../image/jpeg.ts";
import { encodePicture } from "../../../image/pixels.ts";
import { Dictionary } from "../objects/values.ts";

/** It is plain data, so that another thread can make it. */
export interface Pixels {
  width: number;
  height: number;
  channels: number;
  bits: number;
  isJpeg: boolean;
  bytes: Uint8Array;
}

export function asPicture({ width, height, channels, bits, isJpeg, bytes }: Pixels): Dictionary {
  return Dictionary.of({
    Type: "/XObject",
    Subtype: "/Image",
    Width: width,
    Height: height,
    BitsPerComponent: bits,
    ColorSpace: channels === 1 ? "/DeviceGray" : "/DeviceRGB",
    Filter: isJpeg ? "/DCTDecode" : "/FlateDecode",
  }, bytes);
}

export function fromJpeg(bytes: Uint8Array): Pixels {
  const { width, height, channels } = describeJpeg(bytes)!;
  return { width, height, channels, bits: 8, isJpeg: true, bytes };
}

/** As a JPEG of some quality, or else without loss and in as few bits as that takes. */
export async function compress(image: ImageData, quality?: number): Promise<Pixels> {
  if (quality) return fromJpeg(await encodePicture(image, "image/jpeg", quality));
  const { data } = image;
  let isGray = true;
  let isBlackAndWhite = true;
  for (let at = 0; isGray && at < data.length; at += 4) {
    isGray = data[at] === data[at + 1] && data[at] === data[at + 2];
    isBlackAndWhite &&= data[at] === 0 || data[at] === 255;
  }
  if (isGray && isBlackAndWhite) return packBits(image);
  return packChannels(image, isGray ? [0] : [0, 1, 2]);
}

/** `channels` are places in a pixel: 3 is its opacity. */
export function packChannels({ width, height, data }: ImageData, channels: number[]): Pixels {
  const packed = new Uint8Array(width * height * channels.length);
  for (let from = 0, to = 0; from < data.length; from += 4) {
    for (const channel of channels) packed[to++] = data[from + channel]!;
  }
  const bytes = deflateSync(packed);
  return { width, height, channels: channels.length, bits: 8, isJpeg: false, bytes };
}

/** Whatever is darker than mid grey is black. */
export function packBits({ width, height, data }: ImageData): Pixels {
  const rowBytes = Math.ceil(width / 8);
  const packed = new Uint8Array(rowBytes * height);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0; x < width; x++, from += 4) {
      packed[y * rowBytes + (x >> 3)]! |= (data[from]! & 0x80) >> (x & 7);
    }
  }
  return { width, height, channels: 1, bits: 1, isJpeg: false, bytes: deflateSync(packed) };
}
