/** A search's matches, as grep lays them out. */
import { runsOf } from "../../lib/base/runs.ts";
import { printable } from "../../lib/base/words.ts";
import type { PathPrinter } from "../../lib/sandbox/path_printer.ts";
import type { Line } from "../../lib/search/excerpts.ts";
import type { SearchResult } from "../../lib/search/search.ts";

/** One entry for each match, with its context. */
export function printEntries(
  { shown }: SearchResult,
  hasContext: boolean,
  print: PathPrinter,
): string[] {
  const entries: string[] = [];
  for (const { path, lines, expected } of shown) {
    const name = print(path);
    const goal = entries.length + expected;
    for (const run of runsOf(lines, isNextLine)) {
      const separator = hasContext && entries.length > 0 ? ["--"] : [];
      const matches = byMatch(run).slice(0, goal - entries.length);
      for (const [index, own] of matches.entries()) {
        const texts = own.map((line) => lineText(name, line));
        entries.push([...index === 0 ? separator : [], ...texts].join("\n"));
      }
    }
    while (entries.length < goal) entries.push(`${name}: [a match that could not be read again]`);
  }
  return entries;
}

function isNextLine({ number }: Line, run: Line[]): boolean {
  return run.at(-1)!.number === number - 1;
}

/** Each match of a run with the lines after it. The first has the lines before it too. */
function byMatch(run: Line[]): Line[][] {
  const hasMatch = (lines: Line[]): boolean => lines.some(({ isMatch }) => isMatch);
  return runsOf(run, (line, own) => !line.isMatch || !hasMatch(own)).filter(hasMatch);
}

function lineText(name: string, { number, place, text, isMatch }: Line): string {
  return [name, printable(`${place ?? number}`), text].join(isMatch ? ":" : "-");
}
