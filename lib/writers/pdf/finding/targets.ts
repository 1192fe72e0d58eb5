/** What is looked for in a text: a phrase, or all of a kind. */
import { UserError } from "../../../base/errors.ts";
import { quote } from "../../../base/words.ts";
import { findKind, KINDS } from "./kinds.ts";
import { findNearPhrase, findPhrase, Skeleton, type Span } from "./phrase.ts";

export interface Target {
  /** As it was asked for. */
  name: string;
  isKind: boolean;
  find(text: Skeleton): Span[];
  /** Also what recognition may have made of it, the likeliest first. */
  findNear(text: Skeleton): Span[];
}

export function makePhraseTarget(name: string): Target {
  const phrase = new Skeleton(name);
  if (phrase.letters === "") {
    throw new UserError(`${quote(name)} has no letter or digit to look for`);
  }
  return {
    name,
    isKind: false,
    find: (text) => findPhrase(text, phrase),
    findNear: (text) => [...findPhrase(text, phrase), ...findNearPhrase(text, phrase)],
  };
}

/** `iban`, `email` and `phone` stand for their kinds. */
export function makeTarget(name: string): Target {
  const kind = name.trim().toLowerCase();
  if (!Object.hasOwn(KINDS, kind)) return makePhraseTarget(name);
  const find = ({ text }: Skeleton): Span[] => findKind(kind, text);
  return { name: kind, isKind: true, find, findNear: find };
}

/** Each occurrence of any of them. */
export function findTargets(text: string, targets: Target[]): (Span & { target: Target })[] {
  const skeleton = new Skeleton(text);
  return targets.flatMap((target) => target.find(skeleton).map((span) => ({ ...span, target })));
}
