/**
 * ImageMagick, for its codecs. Deno's own cannot read HEIC or TIFF or decode at a fraction of the
 * size, and they take over 1 GB for 100 megapixels.
 */
import {
  ConfigurationFiles,
  type IMagickImage,
  initializeImageMagick,
  MagickError,
  MagickImage,
  MagickImageCollection,
  type MagickReadSettings,
  ResourceLimits,
} from "@imagemagick/magick-wasm";
import binary from "@imagemagick/magick-wasm/magick.wasm" with { type: "bytes" };
import { formatSize } from "../base/words.ts";
import { MAX_PICTURE_MEMORY, MAX_SCAN_MS, runParser } from "../parsing/limits.ts";
import { corrupt, libraryProblem, tooLarge } from "../parsing/problem.ts";

/** It knows over a hundred formats, some of them scripts. It may touch only these. */
const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read|write" pattern="{JPEG,PNG,WEBP,GIF,BMP,TIFF,HEIC,AVIF,RGBA}"/>
</policymap>`;

let starting: Promise<void> | undefined;

async function start(): Promise<void> {
  const files = ConfigurationFiles.default;
  files.policy.data = POLICY;
  await initializeImageMagick(binary, files);
  ResourceLimits.memory = BigInt(MAX_PICTURE_MEMORY);
  ResourceLimits.disk = 0n;
}

async function step<T>(work: () => T): Promise<T> {
  await (starting ??= start());
  try {
    return runParser(work, MAX_SCAN_MS);
  } catch (error) {
    if (!(error instanceof MagickError)) throw libraryProblem(error);
    const ranOut = /ResourcesExhausted|MemoryAllocation/.test(error.message);
    throw ranOut ? tooLarge(`${formatSize(MAX_PICTURE_MEMORY)} of memory`) : corrupt();
  }
}

/** Lends `use` an empty image to read into. */
export function withImage<T>(use: (image: IMagickImage) => T): Promise<T> {
  return step(() => {
    const image = MagickImage.create();
    try {
      return use(image);
    } finally {
      image.dispose();
    }
  });
}

/** What `describe` says of each image in a file, none of which is decoded. */
export function mapFrames<T>(
  bytes: Uint8Array,
  settings: () => MagickReadSettings,
  describe: (image: IMagickImage) => T,
): Promise<T[]> {
  return step(() => {
    const frames = MagickImageCollection.create();
    try {
      frames.ping(bytes, settings());
      return Array.from(frames, describe);
    } finally {
      frames.dispose();
    }
  });
}
