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
    const which = edits.length > 1 ? `the old_text of edit ${index + 1}` : "old_text";
    const newText = encoding === "windows-1252" ? edit.newText.normalize() : edit.newText;
    return applyEdit(text, { ...edit, newText }, which);
  }, original);
  return encode(mark + edited, encoding);
}

function applyEdit(text: string, { oldText, newText }: Edit, which: string): string {
  // A model has only seen the file with LF line ends, and types its accents composed.
  const seen = withLineFeeds(text);
  const typed = withLineFeeds(oldText);
  const wanted = [typed, typed.normalize("NFC"), typed.normalize("NFD")].find((form) =>
    seen.includes(form)
  );
  if (!wanted) {
    throw new UserError(
      `${which} was not found: ${quote(oldText)}. Nothing was changed`,
      "copy the text exactly",
    );
  }
  const at = seen.indexOf(wanted);
  const again = seen.indexOf(wanted, at + 1);
  if (again >= 0) {
    const [first, second] = [at, again].map((index) => countLineEnds(seen.slice(0, index)) + 1);
    throw new UserError(
      `${which} matches more than once, at lines ${first} and ${second}. Nothing was changed. ` +
        "Include more of the text around it, so that it has exactly one match",
    );
  }
  const [start, end] = [at, at + wanted.length].map((index) => indexIn(text, index));
  const [lineEnd = "\n"] = /\r\n?|\n/.exec(text.slice(start)) ?? /\r\n?|\n/.exec(text) ?? [];
  return text.slice(0, start) + withLineFeeds(newText).replaceAll("\n", lineEnd) + text.slice(end);
}

/** Where an index into the text with LF line ends falls in the text as it is. */
function indexIn(text: string, index: number): number {
  for (let at = text.indexOf("\r\n"); at >= 0 && at < index; at = text.indexOf("\r\n", at + 2)) {
    index++;
  }
  return index;
}
