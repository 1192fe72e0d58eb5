// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { UserError } from "../base/errors.ts";
import { TimeLimitError, withTimeLimit } from "../base/time_limit.ts";
import { quote } from "../base/words.ts";
import { accentBlind } from "./fold.ts";

/** A test of a name or of a path with `/` separators. */
export type PathTest = (path: string) => boolean;

/** Up to this many wildcards, backtracking on the longest possible name is still quick. */
const HARMLESS_WILDCARDS = 3;

/** Tests a whole path against a glob, blind to case and accents. Parentheses are plain text. */
export function globTest(glob: string): PathTest {
  const pattern = glob.normalize("NFC").replace(/(?<!\\)[()|"]/g, "\\$&");
  const isMatch = picomatch(pattern, { dot: true, nocase: true, noextglob: true, windows: false });
  const test = accentBlind(pattern, isMatch);
  if ((pattern.match(/\*+|\{/g) ?? []).length <= HARMLESS_WILDCARDS) return test;
  return (path) => {
    try {
      return withTimeLimit(2000, () => test(path));
    } catch (error) {
      if (!(error instanceof TimeLimitError)) throw error;
      throw new UserError(`The pattern ${quote(glob)} takes too long. Use fewer wildcards.`);
    }
  };
}

/** Like {@link globTest}, but a glob with no slash is about the last name in the path. */
export function pathGlobTest(glob: string): PathTest {
  const test = globTest(glob);
  return glob.includes("/") ? test : (path) => test(path.slice(path.lastIndexOf("/") + 1));
}

/** Tests a name against a glob or, if there is no wildcard, for a word anywhere in it. */
export function nameTest(wordOrGlob: string): PathTest {
  const word = wordOrGlob.normalize("NFC").replace(/\p{Zs}/gu, " ").toLowerCase();
  const hasWord = accentBlind(word, (name) => name.toLowerCase().includes(word));
  if (/[*?]/.test(word)) return globTest(word);
  if (!/[[{]/.test(word)) return hasWord;
  // Brackets are as common in real names as in globs.
  const fitsGlob = globTest(word);
  return (name) => hasWord(name) || fitsGlob(name);
}
