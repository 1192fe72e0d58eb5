/** Pages, Numbers and Keynote since 2013. */
import { count } from "../../base/words.ts";
import { runParser } from "../../parsing/limits.ts";
import { locked } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { asides, body, facts, type Part, slide } from "../parts.ts";
import { openZip } from "../support/zip.ts";
import { type IworkObject, objectsIn } from "./objects.ts";

/** Types 1 to 4 mean something else in each program. */
const TYPE = { show: 2, text: [2001, 2005], comment: 3056, cellTexts: [6005, 6201], pages: 10_000 };
const STORY = { body: 0, note: 4, cell: 5 };

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  if (zip.entry(".iwph")) throw locked();
  // Templates hold only prompts, and these other parts no text at all.
  const names = zip.names(
    /^Index\/(?!(Master|Template)Slide|.*Stylesheet|Tables\/Tile|Metadata).*\.iwa$/,
  );
  const parts = runParser(() => names.map((name) => objectsIn(zip.unpack(zip.entry(name)!))));
  const objects = parts.flat();
  const isKeynote = zip.names(/^Index\/Slide/).length > 0;
  const isPages = objects.some(({ type }) => type === TYPE.pages);
  if ((isKeynote || isPages) && zip.names(/^Index\/Tables\/Tile/).length > 0) {
    yield { kind: "gap", reason: "the numbers and dates in its tables are not read" };
  }
  if (isKeynote) return yield* keynote(parts);
  if (isPages) {
    yield facts("Pages document");
    yield body(stories(objects, (kind) => kind === STORY.body).join("\n"));
    const others = stories(objects, (kind) => kind !== STORY.body);
    yield* asides({ "text boxes and margins": others, "tables": cellTexts(objects) });
  } else {
    const { readSheets } = await import("../sheets/workbook.ts");
    yield* readSheets(await input.bytes());
    yield* asides({ "text boxes": stories(objects, (kind) => kind !== STORY.cell) });
  }
  yield* asides({ comments: comments(objects) });
}

/** Each slide is a part of its own. The show lists them in order. */
function* keynote(parts: IworkObject[][]): Generator<Part> {
  const objects = new Map(parts.flat().map((object) => [object.id, object]));
  const show = parts.flat().find(({ type }) => type === TYPE.show);
  const nodes = show?.message.messages(3).flatMap((tree) => tree.references(2)) ?? [];
  const slides = nodes.flatMap((id) => objects.get(id)?.message.references(2) ?? [])
    .flatMap((id) => parts.filter((part) => part.some((object) => object.id === id)));
  yield facts("Keynote presentation", count(slides.length, "slide"));
  for (const [index, part] of slides.entries()) {
    const own = [...stories(part, (kind) => kind !== STORY.note), ...comments(part)];
    yield slide(index, own.join("\n"), stories(part, (kind) => kind === STORY.note).join("\n"));
  }
  const rest = parts.filter((part) => !slides.includes(part)).flat();
  yield* asides({ "tables": cellTexts(parts.flat()), "other text": stories(rest, () => true) });
}

function stories(objects: IworkObject[], isWanted: (kind: number) => boolean): string[] {
  return objects
    .filter(({ type, message }) => TYPE.text.includes(type) && isWanted(message.number(1)))
    .flatMap(({ message }) => message.strings(3))
    // U+FFFC marks where an object is anchored, and the control codes mark breaks.
    .map((text) =>
      text.replaceAll("\ufffc", "").replace(/(?!\t)[\p{Cc}\u2028\u2029]+/gu, "\n").trim()
    )
    .filter(Boolean);
}

function cellTexts(objects: IworkObject[]): string[] {
  return objects.filter(({ type }) => TYPE.cellTexts.includes(type))
    .flatMap(({ message }) => message.messages(3))
    .flatMap((entry) => entry.strings(3));
}

function comments(objects: IworkObject[]): string[] {
  return objects.filter(({ type }) => type === TYPE.comment).flatMap(({ message }) =>
    message.strings(1)
  );
}
