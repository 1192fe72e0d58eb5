/** What `read_file` says when it is given two versions. */
import type { Context } from "../../lib/app/tool.ts";
import { cannot, UserError } from "../../lib/base/errors.ts";
import { count, printable, quote } from "../../lib/base/words.ts";
import type { CompareRequest } from "../../lib/read/compare/compare.ts";
import { lines, paragraphs } from "./layout.ts";

export async function compare(
  paths: [first: string, second: string],
  options: Omit<CompareRequest, "files">,
  { paths: resolver, jobs, spell }: Context,
): Promise<string> {
  const files: CompareRequest["files"] = [];
  for (const name of paths) {
    const { file, inner, info } = await resolver.location(name, "read");
    if (info.isDirectory) {
      throw cannot(
        `read ${quote(name)}`,
        new UserError("it is a folder, not a file", "list the folder"),
      );
    }
    files.push({ location: { file, inner }, name });
  }
  const { changes, page, characters, gaps } = await jobs.run("compareFiles", { ...options, files });
  const [first, second] = paths.map(quote);
  const end = (page.start ?? 0) + page.text.length;
  const hasPictures = !options.asText && gaps.flat().some((gap) => gap.startsWith("the pictures"));
  return paragraphs(
    lines(
      changes === 0
        ? `No differences in the text of ${first} and ${second}.`
        : `${count(changes, "change")} from ${first} to ${second}: [-removed-] {+added+}`,
      ...gaps.map((list, index) =>
        list.length > 0 && `Not compared in ${quote(paths[index]!)}: ${printable(list.join("; "))}.`
      ),
      hasPictures && `${spell("as_text", true)} compares the text in pictures too.`,
    ),
    page.text,
    page.isCut &&
      `[Truncated: characters ${page.start} to ${end} of ${characters}. Continue with ${
        spell("offset", end)
      }]`,
    changes > 0 && page.linesInAll !== undefined &&
      `[That is past the end: the changes take ${characters} characters.]`,
  );
}
