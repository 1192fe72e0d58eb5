/** Removes some texts from all of a PDF. What it reports of a redacted file is that file's check. */
import { UserError } from "../../../base/errors.ts";
import { count } from "../../../base/words.ts";
import type { Box } from "../../../layout/box.ts";
import { type Matrix, multiply } from "../../../pdfium/page_object.ts";
import { invert, mapBox, readMatrix } from "../drawing/geometry.ts";
import { Surface } from "../drawing/surface.ts";
import { walkSurface } from "../drawing/walk.ts";
import { isXfaOnly } from "../fields.ts";
import { findTargets, type Target } from "../finding/targets.ts";
import { placeLook } from "../forms/flatten.ts";
import { listHiddenLayers } from "../layers.ts";
import type { Mark } from "../mark.ts";
import { Dictionary } from "../objects/values.ts";
import { listMasks, measurePicture } from "../pixels/pictures.ts";
import { listObjects } from "../reachable.ts";
import { listAppearances } from "../resources.ts";
import { withinLimits } from "../source_pdf.ts";
import { type CheckFile, dropAttachments, type Dropped } from "./attached.ts";
import { blankPicture, coverFindings } from "./cover.ts";
import { redactAcrossFields } from "./field_runs.ts";
import { type Finding, findInPicture, findOnSurface, type Search } from "./findings.ts";
import { type BrokenFinding, findAcrossBreak } from "./page_breaks.ts";
import type { PageEnds } from "./page_ends.ts";
import { dropUncheckable, isDrawing, Scrubber } from "./scrubber.ts";
import { isInside, type Survey, surveySurface } from "./survey.ts";

/** A surface is searched again after each covering. From this round on, it becomes a picture. */
const LAST_RESORT = 2;
const MAX_ROUNDS = 5;
/** The words at the ends of this many pages are in memory at once. */
const BATCH_PAGES = 40;
/** Points to a pixel, for a picture that no page draws. */
const USUAL_SCALE = 72 / 200;
const UNSHOWN = "drawings that no page shows";

export interface Removed {
  target: Target;
  /** As the file had it. */
  text: string;
  /** A page's number, or a place such as `bookmarks`. */
  place: number | string;
}

export interface Redaction {
  removed: Removed[];
  marks: Mark[];
  attachments: Dropped[];
  /** The pages that have pictures, those with writing that could not be read, and those that became a picture. */
  pages: Record<"pictured" | "illegible" | "redrawn", Set<number>>;
}

/** `checkFile` is given the scrubber, so that what it finds in an attachment is counted. */
export function redact(
  search: Search,
  checkFile: (scrubber: Scrubber) => CheckFile,
): Promise<Redaction> {
  return new Redactor(search).run(checkFile);
}

class Redactor {
  #result: Redaction = {
    removed: [],
    marks: [],
    attachments: [],
    pages: { pictured: new Set(), illegible: new Set(), redrawn: new Set() },
  };
  #scrubber: Scrubber;
  #hiddenLayers: Set<Dictionary>;
  /** The drawings and pictures that are known to be clean. */
  #cleared = new Set<Dictionary>();
  /** Of the pages as they came, and as they are now. */
  #ends = { original: new Map<Surface, PageEnds[]>(), current: new Map<Surface, PageEnds[]>() };
  /** What has been counted on each page. */
  #noted = new Map<Surface, Finding[]>();

  constructor(private search: Search) {
    this.#scrubber = new Scrubber(
      search.targets,
      (target, text, place) => this.#result.removed.push({ target, text, place }),
    );
    this.#hiddenLayers = new Set(listHiddenLayers(search.pdf.source));
  }

  async run(checkFile: (scrubber: Scrubber) => CheckFile): Promise<Redaction> {
    const { pdf, team } = this.search;
    this.#result.attachments = await dropAttachments(pdf, checkFile(this.#scrubber));
    await redactAcrossFields(this.search, this.#scrubber.tell);
    withinLimits(() => this.#scrubData());
    for (let from = 0; from < pdf.pages.length; from += BATCH_PAGES) await this.#redactBatch(from);
    await pdf.prune(team.job);
    for (const { object } of withinLimits(() => listObjects(pdf))) {
      if (!(object instanceof Dictionary) || this.#cleared.has(object)) continue;
      await team.job.checkpoint();
      await this.#redactUnshown(object);
    }
    return this.#result;
  }

  #scrubData(): void {
    const { pdf } = this.search;
    const wasXfaOnly = isXfaOnly(pdf.catalog);
    for (const { object } of listObjects(pdf)) {
      if (object instanceof Dictionary) dropUncheckable(object);
    }
    for (const reached of listObjects(pdf)) this.#scrubber.scrubObject(reached);
    if (!wasXfaOnly || pdf.form!.has("XFA")) return;
    throw new UserError(
      "its form is all XFA data, which cannot be redacted. Print it to a PDF from Adobe Reader first",
    );
  }

  /** Some pages, and the break before each. */
  async #redactBatch(from: number): Promise<void> {
    const { pdf: { pages }, team } = this.search;
    const batch = pages.slice(from, from + BATCH_PAGES);
    const progress = (done: number): string =>
      `Searched ${from + done} of ${count(pages.length, "page")}`;
    await team.map(batch, progress, (page) => this.#redactPage(page));
    for (const [index, page] of batch.entries()) {
      const previous = pages[from + index - 1];
      if (!previous) continue;
      await team.job.checkpoint();
      await this.#redactBreak(previous, page);
      for (const ends of Object.values(this.#ends)) ends.delete(previous);
    }
  }

  async #redactPage(page: Surface): Promise<void> {
    const number = page.number!;
    this.#note(await this.#redactSurface(page), page);
    for (const annotation of page.owner.dictionaries("Annots")) {
      const shown = placeLook(annotation);
      for (const look of listAppearances(annotation).filter((one) => !this.#cleared.has(one))) {
        this.#cleared.add(look);
        const found = await this.#redactSurface(
          new Surface(look, number, this.search.pdf.form?.dictionary("DR") ?? page.resources),
        );
        if (look !== shown?.look) this.#count(found, UNSHOWN);
        else this.#note(found, page, multiply(readMatrix(look.numbers("Matrix")), shown.matrix));
      }
    }
  }

  /** A part may be gone by now, as something else that was asked for, so the originals come first. */
  async #redactBreak(first: Surface, second: Surface): Promise<void> {
    const findIn = (ends: Map<Surface, PageEnds[]>): BrokenFinding[] =>
      ends.get(first)!.flatMap((one) =>
        ends.get(second)!.flatMap((other) => findAcrossBreak(one, other, this.search))
      );
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const found = findIn(round === 0 ? this.#ends.original : this.#ends.current);
      if (found.length === 0 && round > 0) return;
      const befores = await this.#coverParts(first, found.map(({ before }) => before));
      const afters = await this.#coverParts(second, found.map(({ after }) => after));
      const isNew = (part: Finding): boolean =>
        !this.#noted.get(first)?.some((other) => isSame(part, other));
      this.#note(befores.filter(isNew), first);
      this.#mark(afters, second);
    }
    throw new UserError(`a text could not be removed from the end of page ${first.number}`);
  }

  /** Gives each part once, however many ways it was found. */
  async #coverParts(page: Surface, parts: Finding[]): Promise<Finding[]> {
    if (parts.length === 0) return [];
    const survey = surveySurface(page, this.#hiddenLayers);
    // Text that shows knows its place better than recognition does. A scan's text layer does not.
    const typed = survey.glyphs.some(({ isInvisible }) => isInvisible)
      ? []
      : parts.filter(({ how }) => how === "typed");
    const needed = parts.filter((part) =>
      part.how === "typed" || !typed.some((other) => isSame(part, other))
    );
    const isRedrawn = await coverFindings(page, survey, needed, this.search, false);
    if (isRedrawn) this.#result.pages.redrawn.add(page.number!);
    this.#note(await this.#redactSurface(page), page);
    return parts.filter((part, at) => parts.findIndex((other) => isSame(part, other)) === at);
  }

  /** `toPage` is for what was found in the look of a note. */
  #note(found: Finding[], page: Surface, toPage?: Matrix): void {
    this.#count(found, page.number!);
    this.#mark(found, page, toPage);
    if (!toPage) this.#noted.set(page, [...this.#noted.get(page) ?? [], ...found]);
  }

  #count(found: Finding[], place: number | string): void {
    for (const { target, text, how } of found) {
      const own = how === "hidden" ? "hidden layers" : place;
      this.#result.removed.push({ target, text, place: own });
    }
  }

  #mark(found: Finding[], page: Surface, toPage?: Matrix): void {
    const toFrame = invert(page.frame().matrix);
    const matrix = toPage ? multiply(toPage, toFrame) : toFrame;
    for (const box of found.filter(({ how }) => how !== "hidden").flatMap(({ boxes }) => boxes)) {
      this.#result.marks.push({ kind: "redaction", page: page.number!, box: mapBox(matrix, box) });
    }
  }

  async #redactUnshown(object: Dictionary): Promise<void> {
    let found: Finding[] = [];
    if (isDrawing(object)) found = await this.#redactSurface(new Surface(object));
    if (object.isStream && object.name("Subtype") === "/Image") {
      const { width, height } = measurePicture(object);
      const matrix: Matrix = [width * USUAL_SCALE, 0, 0, height * USUAL_SCALE, 0, 0];
      found = (await findInPicture(object, matrix, this.search)).found;
      const boxes = found.flatMap(({ boxes }) => boxes).map((box) => mapBox(invert(matrix), box));
      if (boxes.length > 0) object.become(await blankPicture(object, boxes, this.search.team));
    }
    this.#count(found, UNSHOWN);
  }

  /** Gives each occurrence once, however many ways it was found. */
  async #redactSurface(surface: Surface): Promise<Finding[]> {
    const { pages } = this.#result;
    const note = (kind: Set<number>): void => void (surface.number && kind.add(surface.number));
    withinLimits(() => this.#scrubCommands(surface));
    const distinct: Finding[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const survey = surveySurface(surface, this.#hiddenLayers);
      const { found, hasMissed, ends } = await findOnSurface(surface, survey, this.search);
      if (surface.isPage) this.#keepEnds(surface, ends);
      if (round === 0 && survey.pictures.length > 0) note(pages.pictured);
      if (round === 0 && hasMissed) note(pages.illegible);
      if (found.length === 0) {
        this.#clear(survey);
        return distinct;
      }
      for (const one of found) {
        if (!distinct.some((other) => isSame(one, other))) distinct.push(one);
      }
      const isRedrawn = await coverFindings(
        surface,
        survey,
        found,
        this.search,
        round >= LAST_RESORT,
      );
      if (isRedrawn && surface.isPage) note(pages.redrawn);
    }
    throw new UserError(
      `a text could not be removed from ${
        surface.number ? `page ${surface.number}` : "a drawing in it"
      }`,
    );
  }

  #keepEnds(page: Surface, ends: PageEnds[]): void {
    const { original, current } = this.#ends;
    // A page may be recognised only in a later round, so each way of reading has its own first.
    const known = original.get(page) ?? [];
    const added = ends.filter(({ how }) => known.every((one) => one.how !== how));
    original.set(page, [...known, ...added]);
    current.set(page, ends);
  }

  /** Alt text and comments may stand among the commands. */
  #scrubCommands(surface: Surface): void {
    walkSurface(surface, {
      onProperties: (properties) => this.#scrubber.scrubEntries(properties, "alt text"),
      onComments: (text) => findTargets(text, this.search.targets).length > 0,
    });
  }

  #clear({ forms, pictures }: Survey): void {
    for (const form of forms) this.#cleared.add(form);
    for (const { picture } of pictures) {
      for (const one of [picture, ...listMasks(picture).map(([, mask]) => mask)]) {
        this.#cleared.add(one);
      }
    }
  }
}

function isSame(a: Finding, b: Finding): boolean {
  const hasMiddle = ({ left, top, right, bottom }: Box, { boxes }: Finding): boolean =>
    isInside({ x: (left + right) / 2, y: (top + bottom) / 2 }, boxes);
  return a.target === b.target && (a.how === "hidden") === (b.how === "hidden") &&
    (a.boxes.some((box) => hasMiddle(box, b)) || b.boxes.some((box) => hasMiddle(box, a)));
}
