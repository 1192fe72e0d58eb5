/** The names in a ZIP that does not say which code page they are in. */
import { ifPossible } from "../../base/errors.ts";
import { encodingNamed } from "../../text/decode.ts";

/** The code page of Windows' console in Western Europe and Latin America. */
const WESTERN_PAGE = "cp850";
/** Bytes 128 and up in code page 850, which has all the accented letters of 437 and more. */
const WESTERN_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐" +
  "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0";
const JAPANESE = /[\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Han}]+/gu;
const HALF_WIDTH_KANA = /[\uff61-\uff9f]/;

/** The standard name of one that someone typed. The web's list of encodings lacks the console's. */
export function codePageNamed(typed: string): string {
  return /^(cp|ibm)?-?(850|437)$/i.test(typed.trim()) ? WESTERN_PAGE : encodingNamed(typed);
}

/** Only Shift-JIS can be told from the Western page by a few letters. */
export function guessCodePage(names: Uint8Array[]): string {
  const decoder = new TextDecoder("shift_jis", { fatal: true });
  const text = ifPossible(() => names.map((name) => decoder.decode(name)).join("/"));
  if (text === undefined || HALF_WIDTH_KANA.test(text)) return WESTERN_PAGE;
  // An accent and the letter after it can pass for one Japanese sign, in the middle of a word.
  const isJapanese = Array.from(text.matchAll(JAPANESE)).some(({ 0: run, index }) => {
    const neighbours = (text[index - 1] ?? "") + (text[index + run.length] ?? "");
    return run.length > 1 || !/[a-z]/i.test(neighbours);
  });
  return isJapanese ? "shift_jis" : WESTERN_PAGE;
}

/** As Windows' console would have a text. A letter that it lacks becomes one that fits nothing. */
export function encodeWestern(text: string): Uint8Array {
  return Uint8Array.from(text, (letter) => {
    return letter < "\x80" ? letter.charCodeAt(0) : 128 + WESTERN_LETTERS.indexOf(letter);
  });
}

export function decodeName(name: Uint8Array, codePage: string, isGuess: boolean): string {
  const text = codePage === WESTERN_PAGE
    ? Array.from(name, (byte) => WESTERN_LETTERS[byte - 128] ?? String.fromCharCode(byte)).join("")
    : new TextDecoder(codePage).decode(name);
  // In the code pages of East Asia, that byte may be the second half of a letter.
  return isGuess && codePage === WESTERN_PAGE ? text.replace(/(?<=\P{ASCII})\\/gu, "_") : text;
}
