import { ArgumentError } from "../app/arguments.ts";
import { attempt } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";
import { quote } from "../base/words.ts";

/** Words that people try for a command, which no slip of the finger explains. */
const OTHER_NAMES: Record<string, string> = {
  ls: "list",
  grep: "search",
  calculate: "calc",
  version: "--version",
};

/**
 * Refuses a first word that is nearly a command and is no folder. Any other word is a folder's
 * name, which may be missing only for now.
 */
export function refuseMistypedCommand(word: string, commands: string[]): void {
  if (word.startsWith("-")) return;
  const meant = closestCommand(word.toLowerCase(), commands);
  if (meant === undefined) return;
  // `lstat`, since a link to a drive that is unplugged is still a folder's name.
  if (isGranted({ name: "read", path: word }) && attempt(() => Deno.lstatSync(word))) return;
  throw new ArgumentError(
    `There is no command or folder ${quote(word)}. Did you mean "${meant}"? ` +
      `To serve a folder of that name, write ./${word}`,
  );
}

function closestCommand(word: string, commands: string[]): string | undefined {
  if (Object.hasOwn(OTHER_NAMES, word)) return OTHER_NAMES[word];
  const close = commands
    .map((name) => ({ name, slips: slipsBetween(word, name) }))
    .filter(({ name, slips }) => slips <= (name.length > 6 ? 2 : 1));
  return close.sort((a, b) => a.slips - b.slips)[0]?.name;
}

/** The letters to add, drop, change or swap with a neighbour, counted no further than three. */
function slipsBetween(a: string, b: string, limit = 3): number {
  if (a === b || limit === 0) return 0;
  if (a[0] === b[0]) return slipsBetween(a.slice(1), b.slice(1), limit);
  const rests = [[a.slice(1), b], [a, b.slice(1)], [a.slice(1), b.slice(1)]];
  if (a[0] === b[1] && a[1] === b[0]) rests.push([a.slice(2), b.slice(2)]);
  return 1 + Math.min(...rests.map(([left, right]) => slipsBetween(left!, right!, limit - 1)));
}
