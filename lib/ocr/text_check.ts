/** Judges from a small copy whether a picture may hold print. It errs on the side of yes. */
import { decodePicture, storedThumbnail } from "../image/pixels.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { inkedTiles, type InkTest } from "./layout/ink.ts";

/** In a JPEG's thumbnail print is only a faint mottling, so this can rule out but not rule in. */
const IN_TINY: InkTest = { tile: 8, depth: 5, grain: 6, crossings: 0.1, saturation: 0.45 };
const IN_THUMBNAIL: InkTest = { tile: 16, depth: 10, grain: 5, crossings: 0.4, saturation: 0.5 };
const IN_SMALL: InkTest = { tile: 16, depth: 14, grain: 1, crossings: 0.4, saturation: 1 };
const LARGE_PRINT: InkTest = { tile: 48, depth: 40, grain: 1, crossings: 0.5, saturation: 1 };
const TINY_WIDTH = 200;
/** A 12-megapixel JPEG decodes quickest at an eighth of its size, which is this many pixels. */
const PHOTO_AREA = 187_500;
/** The other kinds are decoded whole in any case, and are often screens of small print. */
const SCREEN_AREA = 750_000;
/** In inked squares: a few words, and a paper. */
const WORDS = 4;
const PAPER = 24;
/** As many as this turn up by chance in a photo, among twigs or against the sky. */
const BY_CHANCE = 6;
/** A picture of a word or two has too few squares to judge by, and takes no time to read. */
const ALWAYS_READ_AREA = 100_000;

/** Text is `likely` in a paper or a screen. */
type Verdict = "none" | "possible" | "likely";

export async function checkForText(picture: Uint8Array): Promise<Verdict> {
  const kind = pictureKind(picture);
  const thumbnail = await storedThumbnail(picture);
  if (thumbnail && Math.max(thumbnail.width, thumbnail.height) > TINY_WIDTH) {
    const tiles = inkedTiles(thumbnail, IN_THUMBNAIL);
    // To decode a HEIC at all takes as long as to read it.
    if (kind === "HEIC" || tiles === 0) return judge(tiles);
  } else if (thumbnail && inkedTiles(thumbnail, IN_TINY) === 0) {
    return "none";
  }
  const isPhoto = kind === "JPEG" || kind === "HEIC";
  const small = await decodePicture(picture, { area: isPhoto ? PHOTO_AREA : SCREEN_AREA });
  const isTiny = small.width * small.height < ALWAYS_READ_AREA;
  const inked = inkedTiles(small, IN_SMALL);
  const tiles = Math.max(isPhoto && inked <= BY_CHANCE ? 0 : inked, isTiny ? WORDS : 0);
  return judge(tiles < WORDS ? inkedTiles(small, LARGE_PRINT) : tiles);
}

function judge(tiles: number): Verdict {
  if (tiles < WORDS) return "none";
  return tiles < PAPER ? "possible" : "likely";
}
