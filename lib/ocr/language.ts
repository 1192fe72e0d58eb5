import { type Language, LANGUAGES } from "../text/categories.ts";
import { stripAccents } from "../text/fold.ts";

/** Common words and endings that are only one language's, however their accents were read. */
const SIGNS: Record<Language, RegExp> = {
  en: /^(the|of|and|to|is|in|with|you|your|that|this|are|be|it|from|by|not|\w+(tions?|ing))$/,
  es: /^(el|la|los|las|del|en|y|con|una?|es|al|su|sus|lo|puede|\w+(cion|ciones|dad))$/,
  pt: /^(o|os|do|da|dos|das|em|com|uma?|e|na|nao|ao|ou|seu|sua|pode|\w+(cao|coes|dade))$/,
};

/** The language that some words leave no doubt of, if any. */
export function evidentLanguage(words: string[]): Language | undefined {
  const plain = words.map((word) => stripAccents(word.toLowerCase()).replace(/[.,;:]$/, ""));
  const [first, second] = LANGUAGES
    .map((language) => ({
      language,
      signs: plain.filter((word) => SIGNS[language].test(word)).length,
    }))
    .sort((a, b) => b.signs - a.signs);
  return first!.signs >= 2 + 2 * second!.signs ? first!.language : undefined;
}
