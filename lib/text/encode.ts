import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { Buffer } from "node:buffer";
import { attempt, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Encoding } from "./decode.ts";

/** Turns text into bytes. Refuses a character that the encoding cannot hold. */
export function encode(text: string, encoding: Encoding): Uint8Array {
  if (!text.isWellFormed()) {
    throw new UserError("the text has half of a character (a lone surrogate)");
  }
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "windows-1252") return toWindows1252(text);
  const wide = Buffer.from(text, "utf16le");
  return new Uint8Array(encoding === "utf-16le" ? wide : wide.swap16());
}

function toWindows1252(text: string): Uint8Array {
  for (const character of new Set(text.match(/\P{ASCII}/gu))) {
    if (!attempt(() => windows1252fromString(character))) {
      const reason = `the file's encoding, Windows-1252, cannot hold ${quote(character)}`;
      throw new UserError(reason, "save as UTF-8");
    }
  }
  return windows1252fromString(text);
}
