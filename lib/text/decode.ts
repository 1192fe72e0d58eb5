import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { isUtf8 } from "node:buffer";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** The encoding that a byte order mark names, else UTF-8 if valid, else Windows-1252. */
export function encodingOf(bytes: Uint8Array): Encoding {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Turns a file's bytes into text, without its byte order mark. */
export function decode(bytes: Uint8Array, encoding: Encoding = encodingOf(bytes)): string {
  return legacyHookDecode(bytes, encoding);
}
