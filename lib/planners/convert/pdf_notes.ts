/** Has a preview say what goes along with the pages of a PDF, and what cannot. */
import { count, quote } from "../../base/words.ts";
import { pathTo } from "../../convert/open.ts";
import type { Description } from "../../convert/pdf/describe.ts";
import type { Origin } from "../../content/locate.ts";
import type { Draft } from "./draft.ts";

const TITLES_SHOWN = 8;
const TITLE_CHARS = 60;

export function noteExtras(description: Description, location: Origin, draft: Draft): void {
  const { attachments, bookmarks, warnings } = description;
  const file = quote(pathTo(location));
  for (const warning of warnings) draft.lose(warning, file);
  for (const name of attachments) {
    draft.mention("Attachments that go along", `${quote(name)} of ${file}`);
  }
  if (bookmarks.count === 0) return;
  const titles = bookmarks.topTitles.slice(0, TITLES_SHOWN)
    .map((title) => quote(title.slice(0, TITLE_CHARS).toWellFormed()));
  if (bookmarks.count > titles.length) titles.push(`${count(bookmarks.count, "bookmark")} in all`);
  draft.mention("Bookmarks that go along", `${file} (${titles.join(", ")})`);
}
