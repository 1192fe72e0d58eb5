/** Patterns for folded text, from lists of phrases that have commas between them. */

export function anyPhrase(phrases: string): string {
  return `(?:${phrases.trim().split(/,\s+/).join("|")})`;
}

/** For any of them as whole words. */
export function containing(phrases: string): RegExp {
  return new RegExp(`(?<![a-z])${anyPhrase(phrases)}(?![a-z])`);
}
