/** What `read_file` says when it is given two versions. */
import type { Context } from "../../lib/app/tool.ts";
import { cannot } from "../../lib/base/errors.ts";
import { count, printable, quote } from "../../lib/base/words.ts";
import { expandToOne } from "../../lib/content/expand.ts";
import type { CompareRequest, Comparison } from "../../lib/read/compare/compare.ts";
import { readOnceRecognised } from "../../lib/recognition/waiting.ts";
import { notAFile } from "../../lib/sandbox/resolver.ts";
import { lines, paragraphs } from "./layout.ts";

export async function compare(
  paths: [first: string, second: string],
  options: Omit<CompareRequest, "files" | "mayWait">,
  context: Context,
): Promise<string> {
  const { jobs, spell } = context;
  const files: CompareRequest["files"] = [];
  for (const name of paths) {
    const named = await expandToOne(name, "file", "read", context);
    const { file, inner, info } = await context.paths.location(named, "read");
    if (info.isDirectory) throw cannot(`read ${quote(name)}`, notAFile());
    files.push({ location: { file, inner }, name });
  }
  const comparison = await readOnceRecognised<Comparison>(
    context.recognition,
    jobs,
    (mayWait) => jobs.run("compareFiles", { ...options, files, mayWait }),
  );
  const { changes, page, characters, gaps, isIdentical, ignored } = comparison;
  const end = (page.start ?? 0) + page.text.length;
  const hasPictures = !options.asText && gaps.flat().some((gap) => gap.startsWith("the pictures"));
  return paragraphs(
    lines(
      describeOutcome(comparison, paths),
      !isIdentical && `Ignored: ${ignored.join("; ")}.`,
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

function describeOutcome({ changes, gaps, isIdentical }: Comparison, paths: string[]): string {
  const [first, second] = paths.map(quote);
  if (changes > 0) {
    return `${count(changes, "change")} from ${first} to ${second}: [-removed-] {+added+}`;
  }
  if (isIdentical) {
    return `No differences in the text of ${first} and ${second}: the files are identical.`;
  }
  if (gaps.flat().length === 0) return `No differences in the text of ${first} and ${second}.`;
  return `${first} and ${second} may differ: what was compared is the same, but not all could be.`;
}
