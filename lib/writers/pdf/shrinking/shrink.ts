/** Finds the best quality of a PDF's pictures at which it fits a size. Text is left as it is. */
import { UserError } from "../../../base/errors.ts";
import { count, formatSize } from "../../../base/words.ts";
import { JPEG_QUALITY } from "../../../image/pixels.ts";
import { roundToEighths } from "../../../image/reduce_jpeg.ts";
import type { EditablePdf } from "../editable.ts";
import type { Dictionary } from "../objects/values.ts";
import type { PdfTeam } from "../pixels/jobs.ts";
import { measurePicture } from "../pixels/pictures.ts";
import { listObjects } from "../reachable.ts";
import { withinLimits } from "../source_pdf.ts";
import { type Candidate, countPixels, listCandidates, reduce } from "./candidates.ts";
import { tidy } from "./tidy.ts";

/** From the best to the least that is legible. Each is about a fifth smaller than the one before. */
const LEVELS = ([
  [600, 85],
  [400, 80],
  [300, 80],
  [300, 70],
  [300, 55],
  [225, 70],
  [225, 55],
  [190, 60],
  [150, 75],
  [150, 65],
  [150, 50],
  [150, 35],
  [115, 45],
  [100, 40],
  [100, 30],
] as const).map(([dpi, quality]) => ({ dpi, quality }));
const LAST = LEVELS.length - 1;
const SAMPLES = 4;
/** What a lock adds to a file, and to each stream in it, at most. */
const LOCK_BYTES = { file: 2000, stream: 100 };
/** The numbers in a picture's entries and in the index may take a digit more. */
const SLACK_BYTES = { file: 100, picture: 30 };

/** It throws, with the smallest size that it can reach, if that is not small enough. */
export async function shrinkToSize(
  pdf: EditablePdf,
  { bytes, willBeLocked }: { bytes: number; willBeLocked: boolean },
  team: PdfTeam,
): Promise<void> {
  withinLimits(() => tidy(pdf));
  let size = willBeLocked ? LOCK_BYTES.file + LOCK_BYTES.stream * countStreams(pdf) : 0;
  await pdf.save((block) => size += block.length, team.job);
  if (size <= bytes) return;
  const candidates = await listCandidates(pdf, team.job);
  const slack = SLACK_BYTES.file + SLACK_BYTES.picture * candidates.length;
  const fixed = size + slack - addSizes(candidates);
  const search = new Search(candidates, bytes - fixed, team);
  if (await search.run()) return;
  const smallest = formatSize(roundUp(fixed + addSizes(candidates)));
  throw new UserError(
    `it cannot be made to fit ${formatSize(bytes)} and stay legible. The smallest size that it ` +
      `can reach is ${smallest}`,
  );
}

/** Scales down each picture whose longer side has more pixels than this. */
export async function shrinkToSide(pdf: EditablePdf, side: number, team: PdfTeam): Promise<void> {
  const findScale = ({ original }: Candidate): number => {
    const { width, height } = measurePicture(original);
    return side / Math.max(width, height);
  };
  const large = (await listCandidates(pdf, team.job)).filter((one) => findScale(one) < 1);
  await team.map(large, (done) => describeProgress(done, large), async (candidate) => {
    candidate.picture.become(await reduce(candidate, findScale(candidate), JPEG_QUALITY, team));
  });
}

class Search {
  /** The samples, by level. */
  #tried = new Map<number, Map<Candidate, Dictionary>>();
  #samples: Candidate[];
  #total: number;

  constructor(private candidates: Candidate[], private budget: number, private team: PdfTeam) {
    this.#total = addSizes(candidates);
    this.#samples = chooseSamples(candidates, this.#total);
  }

  /** Says whether they fit now. */
  async run(): Promise<boolean> {
    const { candidates, team } = this;
    if (candidates.length === 0) return false;
    const first = await this.#chooseLevel();
    const fits = (): boolean => addSizes(candidates) <= this.budget;
    for (let level = first; level <= LAST; level++) {
      // All go to the first level. If that misses, only as many as it takes go further.
      const order = candidates.toSorted((a, b) => b.picture.streamSize - a.picture.streamSize);
      await team.map(order, (done) => describeProgress(done, order), async (candidate) => {
        if (level > first && fits()) return;
        const reduced = await this.#reduce(candidate, level);
        if (reduced.streamSize < candidate.picture.streamSize) candidate.picture.become(reduced);
      });
      if (fits()) return true;
    }
    return false;
  }

  /** A rough model says where to look, and each trial on the samples corrects it. */
  async #chooseLevel(): Promise<number> {
    let [best, worst] = [0, LAST];
    let correction = 1;
    while (best < worst) {
      const fitting = LEVELS.findIndex((_, at) => this.#guess(at) * correction <= this.budget);
      const level = Math.min(Math.max(fitting < 0 ? LAST : fitting, best), worst);
      // With many pictures, one that is thought not to fit is not worth another trial.
      if (level === worst && this.#tried.has(worst) && this.candidates.length > SAMPLES) break;
      const tried = Math.min(level, this.#tried.has(worst) ? worst - 1 : worst);
      const size = await this.#estimate(tried);
      correction = size / this.#guess(tried);
      if (size <= this.budget) worst = tried;
      else best = tried + 1;
    }
    return worst;
  }

  #guess(level: number): number {
    const { dpi, quality } = LEVELS[level]!;
    const bytesPerPixel = 0.024 * Math.exp(quality / 55);
    return this.candidates.reduce((sum, candidate) => {
      const scale = findScale(candidate, dpi);
      // The fewer the pixels, the more detail each one has.
      const pixels = countPixels(candidate.original) * scale ** 2 *
        (150 / candidate.dpi / scale) ** 0.3;
      return sum + Math.min(pixels * bytesPerPixel, candidate.original.streamSize);
    }, 0);
  }

  async #estimate(level: number): Promise<number> {
    const distinct = [...new Set(this.#samples)];
    const reduced = await this.team.map(
      distinct,
      () => "Trying qualities",
      (one) => this.#reduce(one, level),
    );
    const results = new Map(distinct.map((one, at) => [one, reduced[at]!]));
    this.#tried.set(level, results);
    const measure = (one: Candidate): number =>
      Math.min(results.get(one)!.streamSize, one.original.streamSize);
    const isAll = this.candidates.length <= SAMPLES;
    const shares = this.#samples.map((one) => {
      return isAll ? measure(one) : measure(one) / one.original.streamSize * this.#total / SAMPLES;
    });
    return shares.reduce((sum, share) => sum + share, 0);
  }

  async #reduce(candidate: Candidate, level: number): Promise<Dictionary> {
    const { dpi, quality } = LEVELS[level]!;
    return this.#tried.get(level)?.get(candidate) ??
      await reduce(candidate, findScale(candidate, dpi), quality, this.team);
  }
}

function findScale(candidate: Candidate, dpi: number): number {
  return roundToEighths(dpi / candidate.dpi || 1);
}

/** Spread evenly over the bytes, so that each stands for as many. */
function chooseSamples(candidates: Candidate[], total: number): Candidate[] {
  if (candidates.length <= SAMPLES) return candidates;
  const samples: Candidate[] = [];
  let passed = 0;
  for (const one of candidates.toSorted((a, b) => a.original.streamSize - b.original.streamSize)) {
    passed += one.original.streamSize;
    while (passed > total * (samples.length + 0.5) / SAMPLES) samples.push(one);
  }
  return samples;
}

function addSizes(candidates: Candidate[]): number {
  return candidates.reduce((sum, { picture }) => sum + picture.streamSize, 0);
}

function countStreams(pdf: EditablePdf): number {
  const objects = withinLimits(() => listObjects(pdf));
  return objects.filter(({ object }) => !Array.isArray(object) && object.isStream).length;
}

/** To the three digits that a size is shown with, so that asking for that size works. */
function roundUp(bytes: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(bytes)) - 2);
  return Math.ceil(bytes / unit) * unit;
}

function describeProgress(done: number, all: Candidate[]): string {
  return `Shrunk ${done} of ${count(all.length, "picture")}`;
}
