// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { UserError } from "../base/errors.ts";
import { withTimeLimit } from "../base/time_limit.ts";
import { quote } from "../base/words.ts";
import { lastName } from "./file_names.ts";
import { accentBlind, compose, foldedPattern, isAscii, unify } from "./fold.ts";

/** A test of a name or of a path with `/` separators. */
export type PathTest = (path: string) => boolean;

/** Up to this many wildcards, backtracking on the longest possible name is still quick. */
const HARMLESS_WILDCARDS = 3;

/** Tests a whole path against a glob, blind to case and accents. Parentheses are plain text. */
export function globTest(glob: string, { mayNegate = true } = {}): PathTest {
  const pattern = unify(compose(glob)).replace(/(?<!\\)[()|"]/g, "\\$&");
  const options = { dot: true, nocase: true, noextglob: true, windows: false };
  const isMatch = picomatch(pattern, { ...options, nonegate: !mayNegate });
  const test = accentBlind(pattern, isMatch);
  if ((pattern.match(/\*+|\{/g) ?? []).length <= HARMLESS_WILDCARDS) return test;
  const tooLong = (): Error =>
    new UserError(`The pattern ${quote(glob)} takes too long. Use fewer wildcards.`);
  return (path) => withTimeLimit(2000, tooLong, () => test(path));
}

/** Like {@link globTest}, but a glob with no slash is about the last name in the path. */
function pathGlobTest(glob: string): PathTest {
  const test = globTest(glob);
  return glob.includes("/") ? test : (path) => test(lastName(path));
}

/**
 * Like {@link pathGlobTest}, and takes a list such as `*.txt, *.md` or a bare ending such as `txt`.
 * A member is tested with all that it is inside: one of those paths must fit, and none be excepted.
 */
export function fileGlobTest(typed: string): (...paths: string[]) => boolean {
  const items = typed.match(/(?:\{[^}]*\}|\[[^\]]*\]|[^,;|])+/g) ?? [];
  const globs = items.flatMap((item) => item.trim().split(/ +(?=\*\.)/)).filter(Boolean)
    .flatMap((glob) =>
      /^\.?\w+(\.\w+)?$/.test(glob) ? [glob, `*.${glob.replace(/^\./, "")}`] : [glob]
    );
  // A real name may have a comma, so the whole is tried too.
  const wanted = [...typed[0] === "!" ? [] : [typed], ...globs.filter((glob) => glob[0] !== "!")]
    .map(pathGlobTest);
  const notUnwanted = globs.filter((glob) => glob[0] === "!").map(pathGlobTest);
  return (...paths) =>
    (wanted.length === 0 || wanted.some((test) => paths.some((path) => test(path)))) &&
    notUnwanted.every((test) => paths.every((path) => test(path)));
}

/**
 * Tests a file against a word anywhere in its name, or a glob. With a slash in it, it is about the
 * folders on the way too.
 */
export function nameTest(wordOrGlob: string): PathTest {
  const typed = wordOrGlob.replace(/^\.\//, "");
  const word = new RegExp(foldedPattern(unify(compose(typed))), "iu");
  const isAboutPath = typed.includes("/");
  // Signs that make a glob are as common in real names, so the word is tried as well.
  const glob = /[*?[{]/.test(typed)
    ? globTest(isAboutPath ? `**/${typed}` : typed, { mayNegate: typed.startsWith("!*") })
    : undefined;
  return (path) => {
    const subject = isAboutPath ? path : lastName(path);
    return word.test(isAscii(subject) ? subject : compose(subject).replace(/\p{Zs}/gu, " ")) ||
      (glob?.(subject) ?? false);
  };
}
