/** The bookmarks that go along with some pages, and the outline that they make in the new file. */
import type { Copier } from "./copier.ts";
import type { Excerpt } from "./excerpt.ts";
import { Dictionary, encodeText, type Slot } from "./objects/values.ts";
import type { ObjectWriter } from "./objects/writer.ts";

export interface Bookmark {
  /** Its title, its look and where it leads. */
  own: Dictionary;
  isOpen: boolean;
  children: Bookmark[];
}

export function listBookmarks(excerpt: Excerpt): Bookmark[] {
  const seen = new Set<Dictionary>();
  function listBelow(parent: Dictionary | undefined): Bookmark[] {
    const kept: Bookmark[] = [];
    let item = parent?.dictionary("First");
    for (; item && !seen.has(item); item = item.dictionary("Next")) {
      seen.add(item);
      kept.push(...keep(item, listBelow(item), excerpt));
    }
    return kept;
  }
  return listBelow(excerpt.pdf.catalog.dictionary("Outlines"));
}

/** The title of a page that is left out goes with that page, and those below it move up. */
function keep(item: Dictionary, children: Bookmark[], excerpt: Excerpt): Bookmark[] {
  const Dest = excerpt.findDestination(item);
  const isHeading = children.length > 0 && !excerpt.pdf.findDestination(item);
  if (!Dest && !isHeading && !excerpt.isWhole) return children;
  const own = Dictionary.of({
    Title: item.get("Title") ?? encodeText(""),
    C: item.get("C"),
    F: item.get("F"),
    Dest,
    A: Dest ? undefined : item.get("A"),
  });
  return [{ own, isOpen: (item.number("Count") ?? 0) > 0, children }];
}

export function countBookmarks(bookmarks: Bookmark[]): number {
  return bookmarks.reduce((sum, { children }) => sum + 1 + countBookmarks(children), 0);
}

export class Outline {
  #tops: Bookmark[] = [];

  /** Where files are joined, each one's bookmarks go under its name, which leads to `firstPage`. */
  add(excerpt: Excerpt, copier: Copier, name: string, firstPage: Slot): void {
    const copy = ({ own, isOpen, children }: Bookmark): Bookmark => {
      return { own: copier.copyEntries(own), isOpen, children: children.map(copy) };
    };
    const children = listBookmarks(excerpt).map(copy);
    if (children.length === 0) return;
    const own = Dictionary.of({ Title: encodeText(name), Dest: [firstPage, "/Fit"] });
    this.#tops = this.#tops.concat(excerpt.isAlone ? children : { own, isOpen: true, children });
  }

  write(writer: ObjectWriter): Slot | undefined {
    if (this.#tops.length === 0) return undefined;
    const top = { own: Dictionary.of({ Type: "/Outlines" }), isOpen: true, children: this.#tops };
    const slot = writer.reserve();
    return writer.fill(slot, writeChildren(top, slot, writer));
  }
}

/** Gives the bookmark's own entries, with those that lead to its children. */
function writeChildren(bookmark: Bookmark, Parent: Slot, writer: ObjectWriter): Dictionary {
  const { own, isOpen, children } = bookmark;
  if (children.length === 0) return own;
  const slots = children.map(() => writer.reserve());
  for (const [index, child] of children.entries()) {
    const neighbours = { Parent, Prev: slots[index - 1], Next: slots[index + 1] };
    writer.fill(slots[index]!, writeChildren(child, slots[index]!, writer).with(neighbours));
  }
  const shown = countShown(children);
  return own.with({ First: slots[0], Last: slots.at(-1), Count: isOpen ? shown : -shown });
}

function countShown(bookmarks: Bookmark[]): number {
  return bookmarks.reduce((sum, one) => sum + 1 + (one.isOpen ? countShown(one.children) : 0), 0);
}
