/** Replaces passages in a Word document. Only the parts that hold them are written anew. */
import type { Document } from "@xmldom/xmldom";
import { UserError } from "../../base/errors.ts";
import { count, formatDay, quote } from "../../base/words.ts";
import type { Interruptible } from "../../fs/source.ts";
import { type Edit, nameEdit, notFound } from "../../text/edit.ts";
import { type Package, parseXml, printXml } from "../office/package.ts";
import { findHunks } from "./hunks.ts";
import { findLinks, followText } from "./links.ts";
import { findMatches, isAdded, type Match } from "./matches.ts";
import { replaceInProperties, warnOfProperties } from "./properties.ts";
import { Reviser } from "./reviser.ts";
import { Roles } from "./roles.ts";
import { reviseCells, type Revision } from "./rows.ts";
import { isHidden, listPieces, readStories, type Story } from "./story.ts";
import { type Token, tokenize } from "./tokens.ts";
import { Tracker } from "./tracker.ts";

export const MAIN_PART = /^word\/document\d*\.xml$/;
const TEXT_PARTS = ["header", "footer", "footnotes", "endnotes"];

interface Part {
  name: string;
  /** `body`, or one of {@link TEXT_PARTS}. */
  place: string;
  xml: Document;
  stories: Story[];
}

/** `shown` is its text as it is read. Gives what the preview is to warn of. */
export async function editWord(
  file: Package,
  edits: Edit[],
  { isTracked, shown }: { isTracked: boolean; shown: string },
  work: Interruptible,
): Promise<string[]> {
  const main = file.names(MAIN_PART)[0]!;
  const parts = readParts(file, main);
  const styles = file.text("word/styles.xml");
  const roles = new Roles(styles ? parseXml(styles) : undefined);
  const reviser = new Reviser(roles, isTracked ? startTracking(file) : undefined);
  const warnings = warnOfSettings(file.text("word/settings.xml"), isTracked);
  const changed = new Set<Part>();
  for (const [index, edit] of edits.entries()) {
    await work.checkpoint();
    const which = nameEdit(index, edits);
    const news = tokenize(edit.newText);
    for (const [part, matches] of chooseMatches(parts, edit, roles, which, shown)) {
      const links = matches.flatMap(findLinks);
      if (matches.some(({ story, start, end }) => listPieces(story, start, end).some(isHidden))) {
        warnings.push(
          `Some of ${
            quote(edit.oldText)
          } is hidden text, and what replaces that part stays hidden.`,
        );
      }
      if (!revise(matches, news, reviser, which)) continue;
      for (const link of links) {
        warnings.push(followText(link, { file, part: part.name, isTracked }) ?? "");
      }
      part.stories = readStories(part.xml);
      changed.add(part);
    }
    if (isTracked) continue;
    if (edit.all) warnings.push(...replaceInProperties(file, edit));
    const isLeft = parts.some(({ stories }) =>
      stories.some(({ text }) => text.includes(edit.oldText))
    );
    if (!isLeft) warnings.push(...warnOfProperties(file, edit.oldText));
  }
  for (const { name, xml } of changed) file.set(name, printXml(xml));
  return [...new Set(warnings)].filter(Boolean);
}

function readParts(file: Package, main: string): Part[] {
  const besides = file.links(main).filter(({ type }) => TEXT_PARTS.includes(type));
  const places = new Map([
    [main, "body"],
    ...besides.map(({ part, type }) => [part, type] as const),
  ]);
  return [...places].flatMap(([name, place]) => {
    const text = file.text(name);
    const xml = text && parseXml(text);
    return xml ? { name, place, xml, stories: readStories(xml) } : [];
  });
}

/** Changes are dated by the day, so that a plan's id holds until it is confirmed. */
function startTracking(file: Package): Tracker {
  const ids = file.names(/^word\/[^/]+\.xml$/).flatMap((name) => {
    return Array.from(file.text(name).matchAll(/ w:id="(\d{1,9})"/g), ([, id]) => Number(id));
  });
  const lastId = ids.reduce((last, id) => Math.max(last, id), 0);
  return new Tracker(`${formatDay(Date.now())}T00:00:00Z`, lastId);
}

function warnOfSettings(settings: string, isTracked: boolean): string[] {
  const tracksChanges = /<w:trackRevisions(?![^>]*"(0|false|off)")/.test(settings);
  const isProtected = /<w:documentProtection[^>]*w:enforcement="(1|true|on)"/.test(settings);
  return [
    tracksChanges && !isTracked
      ? "The document has Track Changes on, and these edits are not tracked."
      : "",
    isProtected
      ? "Its author has restricted editing, and Word may not have allowed these edits."
      : "",
  ];
}

/** The matches of an edit, with their twins in whatever repeats their story. */
function chooseMatches(
  parts: Part[],
  edit: Edit,
  roles: Roles,
  which: string,
  shown: string,
): Map<Part, Match[]> {
  const olds = tokenize(edit.oldText);
  let found = parts.flatMap((part) =>
    findMatches(part.stories, olds, roles).map((match) => ({ part, match }))
  );
  const exact = found.filter(({ match }) =>
    match.story.text.slice(match.start, match.end) === edit.oldText
  );
  if (!edit.all && exact.length > 0) found = exact;

  // Reading shows once a header that several sections or kinds of page repeat.
  const describe = ({ place, stories }: Part): string =>
    place + stories.map(({ text }) => text.trim());
  const counted = found.filter(({ part, match }) =>
    !match.story.isCopy && parts.find((one) => describe(one) === describe(part)) === part
  );
  if (counted.length === 0 && /\[Image: /.test(edit.oldText)) throw crossing(which, "a picture");
  if (counted.length === 0 && shown.includes(edit.oldText)) {
    throw new UserError(
      `${which}, ${
        quote(edit.oldText)
      }, is in a comment, a chart, a form's field or imported text, ` +
        "which only Word can edit, or else an earlier edit has changed it. Nothing was changed",
    );
  }
  if (counted.length === 0) throw notFound(which, edit.oldText);
  if (counted.length > 1 && !edit.all) {
    const places = [...new Set(counted.map(({ part }) => part.place))].join(" and the ");
    throw new UserError(
      `${which} has ${count(counted.length, "match", "matches")}, in the ${places}. Nothing was ` +
        "changed. Include more of the text around it, or set all: true to replace each",
    );
  }
  for (const { match: { story, start, end } } of found) {
    const obstacle = listPieces(story, start, end).find((piece) => piece.obstacle)?.obstacle;
    if (obstacle) throw crossing(`${which}, ${quote(edit.oldText)},`, obstacle);
  }
  const byPart = Map.groupBy(found, ({ part }) => part);
  return new Map(Array.from(byPart, ([part, own]) => [part, own.map(({ match }) => match)]));
}

function crossing(which: string, obstacle: string): UserError {
  return new UserError(
    `${which} crosses ${obstacle}. Nothing was changed. The text on each side can be edited by itself`,
  );
}

/** Says whether anything changed. */
function revise(matches: Match[], news: Token[], reviser: Reviser, which: string): boolean {
  try {
    const revisions = matches.map((match): Revision => {
      const spansCells = match.tokens.some((token) =>
        token.kind === "bar" && isAdded(token, match.story)
      );
      return spansCells
        ? reviseCells(match, news)
        : { hunks: findHunks(match, match.tokens, news, match.start) };
    });
    for (const [index, { hunks }] of [...revisions.entries()].reverse()) {
      for (const hunk of hunks.toReversed()) reviser.apply(matches[index]!.story, hunk);
    }
    reviser.sweep();
    for (const { reshape } of revisions) reshape?.(reviser);
    reviser.sweep();
    return revisions.some(({ hunks, reshape }) => hunks.length > 0 || reshape);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`${which} cannot be replaced, as ${error.message}. Nothing was changed`);
  }
}
