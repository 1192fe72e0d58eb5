/** What the preview of an edit says. */
import { UserError } from "../../base/errors.ts";
import { listSome, quote } from "../../base/words.ts";
import { type CheckedPath, nameOf } from "../../sandbox/checked_path.ts";
import type { Edited } from "../../writers/pdf/edit.ts";
import { findTargets, makeTarget } from "../../writers/pdf/finding/targets.ts";
import type { Mark } from "../../writers/pdf/mark.ts";
import type { Redaction, Removed } from "../../writers/pdf/redacting/redact.ts";
import { type Draft, LOCKED } from "../support/draft.ts";
import { describeRange, NO_TAGS } from "../support/pages.ts";
import type { OrderedEdits } from "./edit_pdf.ts";
import type { Opened } from "./open_editable.ts";

const SHOWN = { fields: 40, places: 60, spellings: 12, characters: 80 };

interface FileEdit {
  name: string;
  to: CheckedPath;
  edits: OrderedEdits;
  password: string;
  isReplaced: boolean;
}

/** What is known before the edits are made. */
export function noteFile(
  { pdf, side }: Opened,
  { name, to, edits, password, isReplaced }: FileEdit,
  draft: Draft,
): void {
  const file = quote(name);
  const { isRestricted, password: opener } = pdf.source.objects;
  const isFilled = edits.fields.length > 0;
  if (side) draft.mention(NO_TAGS);
  if (password) {
    draft.mention(password === opener ? "Locked again, with the password that opened it" : LOCKED);
  }
  if (isRestricted) {
    draft.lose("Its limits on printing, copying or changing will not carry over", file);
  }
  if (isFilled && pdf.form?.has("XFA")) {
    draft.mention("Its XFA data is removed, so that every viewer shows the new values", file);
  }
  if (isFilled && pdf.form?.list("CO").length) {
    draft.lose("The form's totals are not worked out, so fill them too", file);
  }
  if (edits.stamps.some(({ image }) => image)) {
    draft.mention("A stamped signature is a picture of one, and not a digital signature");
  }
  if (edits.redact.length === 0) return;
  draft.mention(
    isReplaced
      ? "The original goes to the trash, and that copy still has the text"
      : "The original still has the text",
  );
  if (findTargets(nameOf(to), edits.redact.map(makeTarget)).length > 0) {
    draft.lose("The file's name has a text that is redacted", quote(nameOf(to)));
  }
}

/** A text must be there. Of a kind there may be none, so long as something is redacted. */
export function requireFound(
  asked: string[],
  { redaction }: Edited,
  name: string,
  draft: Draft,
): void {
  if (!redaction) return;
  const found = new Set(redaction.removed.map(({ target }) => target.name));
  const missing = asked.map(makeTarget).filter((target) => !found.has(target.name));
  const wrong = missing.filter(({ isKind }) => !isKind || found.size === 0);
  if (wrong.length > 0) {
    const advice = redaction.pages.pictured.size > 0
      ? ". Recognition may have missed it: read the file with as_text to see how it is spelled"
      : "";
    const names = wrong.map(({ name, isKind }) => isKind ? `any ${name}` : quote(name));
    throw new UserError(
      `nothing was redacted, because it could not find ${names.join(" or ")}${advice}`,
    );
  }
  for (const kind of missing) draft.lose(`No ${kind.name} was found`, quote(name));
}

/** Gives the lines about one file, and notes its warnings. */
export function describeEdits(
  edits: OrderedEdits,
  edited: Edited,
  name: string,
  draft: Draft,
): string {
  const { wasSigned, values, stamps, redaction, markedScans } = edited;
  if (wasSigned) {
    draft.lose("Signed, and any edit voids the digital signature, so it is removed", quote(name));
  }
  if (redaction) noteRedaction(redaction, quote(name), draft);
  const filled = Array.from(
    values,
    ([field, shown]) => `${quote(field)} = ${shown.map(clip).join(", ") || "empty"}`,
  );
  const byTarget = Map.groupBy(redaction?.removed ?? [], ({ target }) => target.name);
  const asked = new Set(edits.redact.map((text) => makeTarget(text).name));
  const lines = [
    filled.length > 0 && `Fills ${listSome(filled, SHOWN.fields)}`,
    edits.flatten && "Flattens the form, so that its values can no longer be changed",
    ...edits.stamps.map(({ text, image }, at) =>
      `Stamps ${clip(text ?? nameOf(image!.file))} ${describePlaces(stamps[at]!)}`
    ),
    ...Array.from(asked, (name) => byTarget.has(name) && describeRemoved(byTarget.get(name)!)),
    edits.watermark &&
    `Writes ${clip(edits.watermark)} across each page, ${
      markedScans.length > 0
        ? `into the pixels of ${namePages(markedScans)}`
        : "as text that a PDF editor can remove"
    }`,
  ].filter(Boolean);
  return lines.length > 0 ? [`${quote(name)}:`, ...lines].join("\n  ") : "";
}

function noteRedaction({ attachments, pages }: Redaction, file: string, draft: Draft): void {
  for (const { name, verdict } of attachments) {
    draft.lose(
      `An attachment that ${verdict === "holds it" ? "holds a redacted text" : verdict} is dropped`,
      `${quote(name)} of ${file}`,
    );
  }
  const headings: [Set<number>, string][] = [
    [
      pages.pictured,
      "Look at the result. In pictures near matches are covered too, but recognition can miss one, and barcodes and handwriting are not read",
    ],
    [pages.illegible, "Some writing could not be read, and so was not searched"],
    [
      pages.redrawn,
      "Its letters are drawn in a way that cannot be removed, so the page becomes a picture",
    ],
  ];
  for (const [numbers, heading] of headings) {
    if (numbers.size > 0) draft.lose(heading, `${namePages([...numbers])} of ${file}`);
  }
}

function describeRemoved(removed: Removed[]): string {
  const { name, isKind } = removed[0]!.target;
  const order = ({ place }: Removed): number =>
    typeof place === "number" ? place : Number.MAX_SAFE_INTEGER;
  const byPlace = Map.groupBy(
    removed.toSorted((a, b) => order(a) - order(b)),
    ({ place }) => place,
  );
  const places = Array.from(
    byPlace,
    ([place, { length }]) => `${length} ${typeof place === "number" ? "on page" : "in"} ${place}`,
  );
  const spellings = new Set(removed.map(({ text }) => text).filter((text) => text !== name));
  const as = spellings.size > 0
    ? `. Found as ${listSome(Array.from(spellings, clip), SHOWN.spellings)}`
    : "";
  return `Redacts ${isKind ? `every ${name}` : clip(name)}: ${listSome(places, SHOWN.places)}${as}`;
}

function describePlaces(marks: Mark[]): string {
  const { left, top, right, bottom } = marks[0]!.box;
  const [x, y, width, height] = [left, top, right - left, bottom - top].map(Math.round);
  return `on ${
    namePages(marks.map(({ page }) => page))
  }, at ${x},${y} (${width} by ${height} points)`;
}

function namePages(numbers: number[]): string {
  return `${numbers.length === 1 ? "page" : "pages"} ${
    describeRange(numbers.toSorted((a, b) => a - b))
  }`;
}

function clip(text: string): string {
  return quote(
    text.length > SHOWN.characters ? `${text.slice(0, SHOWN.characters).toWellFormed()}…` : text,
  );
}
