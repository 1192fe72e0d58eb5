import { printable } from "../base/words.ts";
import { raised } from "./superscript.ts";

/** Letters whose stroke Unicode does not treat as an accent. */
const STROKED: Record<string, string> = { ø: "o", Ø: "O", ł: "l", Ł: "L", đ: "d", Đ: "D" };
const ACCENTED = /[\u00c0-\u024f\u0386-\u03ce\u1e00-\u1eff]/g;

/** Whether text has only ASCII characters, and so needs no folding. */
export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

/** Text with accents composed and ligatures spelled out: the form that every search sees. */
export function compose(text: string): string {
  return text.normalize("NFC").replace(/[\ufb00-\ufb06]/g, (joined) => joined.normalize("NFKC"));
}

/** Composed text without its accents, apart from the letters in `keep`. Its length is unchanged. */
export function stripAccents(text: string, keep = ""): string {
  return text.replace(ACCENTED, (letter) => {
    if (keep.includes(letter.toLowerCase())) return letter;
    return STROKED[letter] ?? letter.normalize("NFD").charAt(0);
  });
}

/** What a keyboard writes for each of these, in names and in contents alike. */
const KEYBOARD_FORMS: Record<string, string> = {
  "ss": "ßẞ",
  "ae": "æÆ",
  "oe": "œŒ",
  "i": "ıİ",
  "'": "‘’ʼ´",
  '"': "“”",
  "-": "‐‑",
};
const TYPED_AS = new Map(
  Object.entries(KEYBOARD_FORMS).flatMap(([typed, forms]) =>
    Array.from(forms, (form) => [form, typed])
  ),
);
const LOOK_ALIKES = new RegExp(`(?! )[${[...TYPED_AS.keys()].join("")}\\p{Zs}]`, "gu");

/** Composed text with its look-alike characters as they are on a keyboard: `Straße` as `Strasse`. */
export function unify(text: string): string {
  return text.replace(LOOK_ALIKES, (character) => TYPED_AS.get(character) ?? " ");
}

/** Text as a pattern that matches only itself. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/**
 * A pattern, for the flags `iu`, that finds unified text in composed text: through look-alikes, and
 * through any accent that was not typed.
 */
export function foldedPattern(unified: string): string {
  return unified.replace(/ss|ae|oe|(?<=\p{L})(\d)|./gisu, (piece, afterLetter?: string) => {
    // `m2` finds `m²`, while `106` never finds `10⁶`.
    if (afterLetter) return `[${piece}${raised(piece)}]`;
    const lookAlikes = KEYBOARD_FORMS[piece.toLowerCase()] ?? "";
    const letters = Array.from(piece, (letter) => {
      const accented = accentsOf(letter.toLowerCase());
      return accented ? `[${letter}${accented}]` : literally(letter);
    }).join("");
    return lookAlikes ? `(?:${letters}|[${lookAlikes}])` : letters;
  });
}

/** The ways to read composed text so that only the accents typed in `query` matter. */
export function readings(text: string, query: string): string[] {
  const unified = unify(text);
  return [...new Set([unified, stripAccents(unified, query.toLowerCase()), stripAccents(unified)])];
}

/** Makes a test for a unified `query` blind to look-alikes, and to the accents that it lacks. */
export function accentBlind(
  query: string,
  test: (text: string) => boolean,
): (text: string) => boolean {
  return (text) => {
    return isAscii(text) ? test(text) : readings(compose(text), query).some((form) => test(form));
  };
}

let accentedForms: Map<string, string> | undefined;

/** The accented letters that a plain one stands for: `àáâ…` for `a`. */
function accentsOf(letter: string): string {
  if (!accentedForms) {
    accentedForms = new Map();
    for (let code = 0xc0; code <= 0x1eff; code++) {
      const accented = String.fromCharCode(code);
      const plain = stripAccents(accented);
      if (plain !== accented) accentedForms.set(plain, (accentedForms.get(plain) ?? "") + accented);
    }
  }
  return accentedForms.get(letter) ?? "";
}

/** Equal for names that look the same, or that some file system takes for the same. */
export function nameKey(name: string): string {
  if (/^[ -~]*$/.test(name)) return name.toLowerCase();
  return printable(name).normalize("NFC").replace(/\p{Zs}/gu, " ").toLowerCase();
}

/** A total order that is the same on every machine, for results that are paged. */
export function byCodeUnit(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
