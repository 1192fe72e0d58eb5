import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { Buffer } from "node:buffer";
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { decode, detectEncoding } from "./decode.ts";
import { encode } from "./encode.ts";
import { countLineEnds, withLineFeeds } from "./lines.ts";

export interface Edit {
  oldText: string;
  newText: string;
  /** Every occurrence is replaced. Otherwise there must be just one. */
  all?: boolean;
}

/** A file's bytes after all the edits, in order. Its encoding and its line ends stay. */
export function applyEdits(bytes: Uint8Array, edits: Edit[]): Uint8Array {
  const encoding = detectEncoding(bytes);
  const mark = getBOMEncoding(bytes) ? "\ufeff" : "";
  const original = decode(bytes, encoding);
  if (Buffer.compare(encode(mark + original, encoding), bytes) !== 0) {
    throw new UserError(`some of its bytes are not valid ${encoding}, and saving would alter them`);
  }
  const edited = edits.reduce((text, edit, index) => {
    const newText = encoding === "windows-1252" ? edit.newText.normalize() : edit.newText;
    return applyEdit(text, { ...edit, newText }, nameEdit(index, edits));
  }, original);
  return encode(mark + edited, encoding);
}

/** What a refusal calls an edit. */
export function nameEdit(index: number, edits: Edit[]): string {
  return edits.length > 1 ? `the old_text of edit ${index + 1}` : "old_text";
}

export function notFound(which: string, oldText: string): UserError {
  return new UserError(
    `${which} was not found: ${quote(oldText)}. Nothing was changed`,
    "copy the text exactly",
  );
}

function applyEdit(text: string, { oldText, newText, all }: Edit, which: string): string {
  // A model has only seen the file with LF line ends, and types its accents composed.
  const seen = withLineFeeds(text);
  const typed = withLineFeeds(oldText);
  const forms = [...new Set([typed, typed.normalize("NFC"), typed.normalize("NFD")])]
    .filter((form) => seen.includes(form));
  if (forms.length === 0) throw notFound(which, oldText);
  if (!all) requireOne(seen, forms[0]!, which);

  const usualEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const lineEnds = /\r\n?|\n/g;
  const locate = followLineEnds(text);
  const lines = withLineFeeds(newText).split("\n");
  let [edited, copied] = ["", 0];
  let nextEnd: RegExpExecArray | null | undefined;
  for (const [at, length] of findEach(seen, all ? forms : forms.slice(0, 1))) {
    const start = locate(at);
    lineEnds.lastIndex = start;
    if (nextEnd === undefined || (nextEnd && nextEnd.index < start)) nextEnd = lineEnds.exec(text);
    edited += text.slice(copied, start) + lines.join(nextEnd?.[0] ?? usualEnd);
    copied = locate(at + length);
  }
  return edited + text.slice(copied);
}

function requireOne(seen: string, wanted: string, which: string): void {
  const at = seen.indexOf(wanted);
  const again = seen.indexOf(wanted, at + 1);
  if (again < 0) return;
  const [first, second] = [at, again].map((index) => countLineEnds(seen.slice(0, index)) + 1);
  throw new UserError(
    `${which} matches more than once, at lines ${first} and ${second}. Nothing was changed. ` +
      "Include more of the text around it, so that it has exactly one match, or set all: true",
  );
}

/** Where any of some forms is in a text, in order and none over another. */
function* findEach(text: string, forms: string[]): Generator<[at: number, length: number]> {
  const nexts = forms.map((form) => text.indexOf(form));
  while (nexts.some((at) => at >= 0)) {
    const at = Math.min(...nexts.filter((one) => one >= 0));
    const { length } = forms[nexts.indexOf(at)]!;
    yield [at, length];
    for (const [index, next] of nexts.entries()) {
      if (next >= 0 && next < at + length) nexts[index] = text.indexOf(forms[index]!, at + length);
    }
  }
}

/** Tells where each of some rising indexes into the text with LF line ends falls in the text as it is. */
function followLineEnds(text: string): (index: number) => number {
  let passed = 0;
  let next = text.indexOf("\r\n");
  return (index) => {
    for (; next >= 0 && next < index + passed; next = text.indexOf("\r\n", next + 2)) passed++;
    return index + passed;
  };
}
