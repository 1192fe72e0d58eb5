import { count, listSome, quote } from "../base/words.ts";
import type { Note } from "../tables/note.ts";
import { type Category, categoryOf } from "../text/categories.ts";
import type { NamedFinding } from "./finding.ts";

const UNLIKELY: Category[] = ["Presentations", "Books", "Videos", "Audio", "Installers", "Fonts"];

/** Names the files that could not be read, of the kinds that may hold `records`. */
export function describeUnread(findings: NamedFinding[], records: string): Note[] {
  const unread = findings.filter(({ file, problem }) =>
    problem && !UNLIKELY.includes(categoryOf(file))
  );
  return Array.from(Map.groupBy(unread, ({ problem }) => problem), ([problem, group]) => {
    const files = count(group.length, "file");
    const names = listSome(group.map(({ file }) => quote(file)));
    return {
      text: `${files} that may hold ${records} could not be read (${problem}): ${names}`,
      isCheck: true,
    };
  });
}
