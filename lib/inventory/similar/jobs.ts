/** The part of finding similar photos that decodes them. Every result is cached. */
import { deserialize, serialize } from "node:v8";
import { entryKey } from "../../cache/keys.ts";
import { photoFacts } from "../../formats/media/photo.ts";
import { formatNamed } from "../../formats/registry.ts";
import { OpenFile } from "../../fs/open_file.ts";
import { identityOf } from "../../fs/stat.ts";
import { decodePicture, storedThumbnail } from "../../image/pixels.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { corrupt, DocumentProblem, tooLarge } from "../../parsing/problem.ts";
import { absolute, below, type CheckedPath } from "../../sandbox/checked_path.ts";
import { skipUnreadable } from "../../walk/listing.ts";
import { skip, type Skipped } from "../../walk/skipped.ts";
import { areClose, averageIntoGrid, hasFlatBackground, toBrightness } from "./grid.ts";
import { perceptualHash } from "./hash_index.ts";
import { hasSameShape, type Sketch, sketchOwner } from "./sketch.ts";

/** Raise it when a sketch or a comparison would come out differently. */
const VERSION = 2;
const MAX_PICTURE_BYTES = 400_000_000;
const ROUGH_CELLS = 16;
const DETAILED_CELLS = 96;
/**
 * In a page one changed digit matters, so it is looked at more closely than a photo. The sides are
 * just under what a phone's JPEG has at a half and a quarter of its size, which decode quickly.
 */
const PAGE = { side: 2000, pixelsPerCell: 2, tolerance: { cell: 26, mean: 3 } };
const PHOTO = { side: 1000, pixelsPerCell: 3, tolerance: { cell: 36, mean: 5 } };

/** Job: a sketch of each picture, or nothing for one that cannot be read. */
export async function sketchPictures(
  { start, paths, isDetailed }: { start: CheckedPath; paths: string[]; isDetailed: boolean },
  job: JobContext,
): Promise<{ sketches: (Sketch | undefined)[]; skipped: Skipped }> {
  const skipped: Skipped = new Map();
  const sketches: (Sketch | undefined)[] = [];
  for (const path of paths) {
    const file = absolute(below(start, path));
    try {
      await job.checkpoint();
      sketches.push(
        await cached(`sketch ${isDetailed}`, [file], job, () => sketch(file, isDetailed)),
      );
    } catch (error) {
      if (error instanceof Interrupted) break;
      if (error instanceof DocumentProblem) skip(skipped, error.reason, path);
      else skipUnreadable(skipped, path, error);
      sketches.push(undefined);
    }
  }
  return { sketches, skipped };
}

async function sketch(path: string, isDetailed: boolean): Promise<Sketch> {
  using file = new OpenFile(path, path);
  if (file.size > MAX_PICTURE_BYTES) throw tooLarge("400 MB");
  const bytes = file.read(0, file.size);
  const facts = photoFacts(file);
  // A stored thumbnail is never turned, and may have black bars.
  const stored = !isDetailed && facts.isUpright ? await storedThumbnail(bytes) : undefined;
  const { width = 0, height = 0 } = facts;
  const cells = isDetailed ? DETAILED_CELLS : ROUGH_CELLS;
  const picture = stored && hasSameShape(stored, { width, height })
    ? stored
    : await decodePicture(bytes, { side: isDetailed ? 500 : 256 });
  if (!width || !height) throw corrupt();
  const colours = averageIntoGrid(picture, cells, cells);
  const brightness = toBrightness(colours);
  // HEIC is turned by its own means, so the decoded picture tells which side is the longer.
  const isTurned = picture.width > picture.height !== width > height;
  return {
    width: isTurned ? height : width,
    height: isTurned ? width : height,
    hasCaptureDate: facts.taken !== undefined,
    grid: isDetailed ? brightness : colours,
    hash: isDetailed ? [] : perceptualHash(brightness),
    isFlat: hasFlatBackground(brightness),
  };
}

/** Two pictures, and the size of the smaller. */
interface Pair extends Pick<Sketch, "width" | "height"> {
  paths: CheckedPath[];
  isPage: boolean;
}

/** Job: whether two pictures agree everywhere, in as much detail as the smaller one has. */
export function isSamePicture(
  { paths, width, height, isPage }: Pair,
  job: JobContext,
): Promise<boolean> {
  const files = paths.map(absolute);
  const { side, pixelsPerCell, tolerance } = isPage ? PAGE : PHOTO;
  const scale = Math.min(1, side / Math.max(width, height)) / pixelsPerCell;
  const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const cellsOf = async (file: string): Promise<Uint8Array> =>
    toBrightness(
      averageIntoGrid(await decodePicture(Deno.readFileSync(file), { side }), columns, rows),
    );
  return cached("same", files, job, async () => {
    return areClose(await cellsOf(files[0]!), await cellsOf(files[1]!), tolerance);
  });
}

async function cached<T>(
  question: string,
  files: string[],
  { cache }: JobContext,
  answer: () => Promise<T>,
): Promise<T> {
  const infos = files.map((file) => Deno.lstatSync(file));
  const identities = infos.map(identityOf);
  if (identities.includes(undefined)) return await answer();
  const versions = [VERSION, formatNamed("picture")!.version];
  const key = entryKey(sketchOwner(infos[0]!.size), versions, question, files, identities);
  const known = await cache.get(key);
  if (known) return deserialize(known);
  const value = await answer();
  await cache.put(key, new Uint8Array(serialize(value)));
  return value;
}
