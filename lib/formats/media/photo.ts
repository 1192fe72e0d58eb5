/** What a camera wrote into a photo. */
import ExifReader from "exifreader";
import { imageMeta } from "image-meta";
import { Buffer } from "node:buffer";
import { ifPossible } from "../../base/errors.ts";
import type { Source } from "../../fs/source.ts";
import { type Position, toPosition } from "./position.ts";

/** Metadata comes first in nearly every photo. */
const HEAD_BYTES = 512 * 1024;
const MAX_PHOTO_BYTES = 100_000_000;

export interface PhotoFacts {
  /** As the photo is shown, so after any turn. */
  width?: number;
  height?: number;
  isUpright: boolean;
  /** As EXIF numbers it, from 1. */
  orientation: number;
  /** As EXIF has it, in the camera's own time: `2009:08:11 09:09:45`. */
  taken?: string;
  camera?: string;
  position?: Position;
}

/** A photo's metadata. What is missing or malformed is left out. */
export function photoFacts(source: Source): PhotoFacts {
  const head = source.read(0, HEAD_BYTES);
  const isJpeg = head[0] === 0xff && head[1] === 0xd8;
  const facts = factsIn(head);
  const isComplete = (isJpeg ? facts.width : facts.taken) || source.size <= HEAD_BYTES;
  return isComplete || source.size > MAX_PHOTO_BYTES ? facts : factsIn(source.read(0, source.size));
}

/** When a photo was taken, as a moment in the user's time zone. */
export function captureTime(source: Source): number | undefined {
  const written = photoFacts(source).taken?.replace(/^(\d{4}):(\d\d):(\d\d) /, "$1-$2-$3T");
  return Date.parse(written ?? "") || undefined;
}

function factsIn(bytes: Uint8Array): PhotoFacts {
  // XMP needs a DOM, and the library writes to the console when it finds none.
  const excludeTags = { xmp: true, icc: true, makerNotes: true, thumbnail: true } as const;
  const { exif, gps } =
    ifPossible(() =>
      ExifReader.load(new Uint8Array(bytes).buffer, { expanded: true, excludeTags })
    ) ?? {};
  const stored = ifPossible(() => imageMeta(bytes));
  const orientation = Number(exif?.Orientation?.value ?? 1);
  const sides = [stored?.width, stored?.height];
  const [width, height] = orientation > 4 ? sides.reverse() : sides;
  const [make = "", model = ""] = [exif?.Make, exif?.Model].map((tag) =>
    tag && String(tag.description).trim()
  );
  const date = (exif?.DateTimeOriginal ?? exif?.DateTimeDigitized)?.description;
  return {
    width,
    height,
    isUpright: orientation <= 1,
    orientation,
    position: toPosition(gps?.Latitude, gps?.Longitude) ?? toPosition(...findInXmp(bytes)),
    taken: /^[12]\d{3}:\d\d:\d\d \d\d:\d\d:\d\d/.exec(date ?? "")?.[0],
    camera: model.startsWith(make) ? model : `${make} ${model}`.trim(),
  };
}

/** Some editors keep the place only in XMP, as degrees and minutes: `40,25.008N`. */
function findInXmp({ buffer, byteOffset, length }: Uint8Array): (number | undefined)[] {
  // A string is searched many times as fast as a Buffer.
  const whole = Buffer.from(buffer, byteOffset, length).toString("latin1");
  return ["exif:GPSLatitude", "exif:GPSLongitude"].map((name) => {
    const at = whole.indexOf(name);
    const text = at < 0 ? "" : whole.slice(at, at + 80);
    const [, degrees, minutes, seconds = 0, side] =
      /(\d+),([\d.]+)(?:,([\d.]+))?([NSEW])/.exec(text) ?? [];
    const size = Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600;
    return side === "S" || side === "W" ? -size : size;
  });
}
