/**
 * Groups resized, recompressed and retagged copies of a photo. A hash proposes pairs, two sketches
 * of rising detail rule most of them out, and the pictures themselves decide.
 */
import { count } from "../../base/words.ts";
import { batches } from "../../jobs/batches.ts";
import type { JobGroup } from "../../jobs/group.ts";
import { below, type CheckedPath } from "../../sandbox/checked_path.ts";
import { hasPictureName } from "../../text/file_names.ts";
import type { FileEntry } from "../../walk/file_entry.ts";
import { skipUnreadable } from "../../walk/listing.ts";
import { type Coverage, walkInParallel } from "../../walk/parallel.ts";
import { mergeSkipped, type Skipped } from "../../walk/skipped.ts";
import { type DuplicatesQuery, type sizesSlice, withoutHardLinks } from "../duplicates.ts";
import { keeperOrder } from "../keepers.ts";
import { areClose } from "./grid.ts";
import { HashIndex } from "./hash_index.ts";
import type { isSamePicture, sketchPictures } from "./jobs.ts";
import { hasSameShape, type Sketch } from "./sketch.ts";

export const BEST_RULE = "most pixels, then one with its capture date, then the largest file";

const BATCH_FILES = 32;
const BATCH_BYTES = 16_000_000;
const ROUGH = { cell: 24, mean: 6 };
const DETAILED = { cell: 40, mean: 6 };
const DETAILED_PAGE = { cell: 20, mean: 3 };

const SCREENSHOT = /screen[ _-]?(shot|cap)|captur|pantallazo|bildschirm/i;

export type Photo = FileEntry & Sketch;

type Jobs = JobGroup<{
  sizesSlice: typeof sizesSlice;
  sketchPictures: typeof sketchPictures;
  isSamePicture: typeof isSamePicture;
}>;

/** The groups of similar pictures under a folder, each with its best one first. */
export async function findSimilar(
  jobs: Jobs,
  { start, picked, minSize, preferred }: DuplicatesQuery,
): Promise<Coverage & { groups: Photo[][] }> {
  const files: FileEntry[] = [];
  const coverage = await walkInParallel(
    jobs,
    { start, picked },
    (slice) => jobs.run("sizesSlice", { slice, minSize }),
    (found) => found.forEach((file) => hasPictureName(file.path) && files.push(file)),
  );
  const order = keeperOrder(preferred);
  const pictures = withoutHardLinks(files, order, coverage.skipped);
  const finder = new Finder(jobs, start, coverage.skipped);
  const rough = await finder.sketch(pictures, false);
  const sets = setsOfLookAlikes(rough);
  const detailed = await finder.sketch(sets.flat(), true);
  const byPath = new Map(detailed.map((photo) => [photo.path, photo]));
  const groups: Photo[][] = [];
  await jobs.each(sets, async (set) => {
    const photos = set.flatMap(({ path }) => byPath.get(path) ?? []);
    photos.sort((a, b) => bestFirst(a, b) || order(a, b));
    for (const group of await finder.split(photos)) groups.push(group);
    jobs.progress(`Found ${count(groups.length, "group")} of similar pictures`);
  });
  return { ...coverage, groups };
}

function bestFirst(a: Photo, b: Photo): number {
  return b.width * b.height - a.width * a.height ||
    Number(b.hasCaptureDate) - Number(a.hasCaptureDate) || b.size - a.size;
}

/** A screenshot may show a photo, with a few words on it that are all that tells it from the next. */
function isPageOrScreenshot(one: Photo, other: Photo): boolean {
  const both = [one, other];
  return both.some(({ isFlat, path }) => isFlat || SCREENSHOT.test(path)) ||
    (one.width === other.width && both.every(({ path }) => /\.(png|bmp)$/i.test(path)));
}

/** Each picture joins the first set whose first member it looks like. Sets of one are dropped. */
function setsOfLookAlikes(photos: Photo[]): Photo[][] {
  const index = new HashIndex<Photo[]>();
  const sets: Photo[][] = [];
  for (const photo of photos.sort((a, b) => bestFirst(a, b) || keeperOrder()(a, b))) {
    const known = index.near(photo.hash).values().find(([first]) => {
      return hasSameShape(first!, photo) && areClose(first!.grid, photo.grid, ROUGH);
    });
    if (known) {
      known.push(photo);
    } else {
      sets.push([photo]);
      index.add(photo.hash, sets.at(-1)!);
    }
  }
  return sets.filter((set) => set.length > 1);
}

class Finder {
  constructor(private jobs: Jobs, private start: CheckedPath, private skipped: Skipped) {}

  async sketch(files: FileEntry[], isDetailed: boolean): Promise<Photo[]> {
    const { jobs, start } = this;
    const photos: Photo[] = [];
    await jobs.each(batches(files, BATCH_FILES, BATCH_BYTES, ({ size }) => size), async (batch) => {
      const paths = batch.map(({ path }) => path);
      const { sketches, skipped } = await jobs.run("sketchPictures", { start, paths, isDetailed });
      mergeSkipped(this.skipped, skipped);
      for (const [index, sketch] of sketches.entries()) {
        if (sketch) photos.push({ ...batch[index]!, ...sketch });
      }
      jobs.progress(`Looked at ${photos.length} of ${count(files.length, "picture")}`);
    });
    return photos;
  }

  /** Each member of a group is compared with its best, so no chain of small changes links two. */
  async split(photos: Photo[]): Promise<Photo[][]> {
    const groups: Photo[][] = [];
    for (const photo of photos) {
      const group = await this.#groupFor(photo, groups);
      if (group) group.push(photo);
      else groups.push([photo]);
    }
    return groups.filter((group) => group.length > 1);
  }

  async #groupFor(photo: Photo, groups: Photo[][]): Promise<Photo[] | undefined> {
    for (const group of groups) {
      const best = group[0]!;
      const isPage = isPageOrScreenshot(best, photo);
      if (this.jobs.interruption) return undefined;
      if (!areClose(best.grid, photo.grid, isPage ? DETAILED_PAGE : DETAILED)) continue;
      const paths = [best, photo].map(({ path }) => below(this.start, path));
      const { width, height } = photo;
      const isSame = await this.jobs.run("isSamePicture", { paths, width, height, isPage })
        .catch((error) => skipUnreadable(this.skipped, photo.path, error));
      if (isSame) return group;
    }
  }
}
