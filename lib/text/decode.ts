import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { isUtf8 } from "node:buffer";
import { ifPossible, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** The encoding that a byte order mark names, else UTF-8 if valid, else Windows-1252. */
export function detectEncoding(bytes: Uint8Array): Encoding {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Turns a file's bytes into text, without its byte order mark. */
export function decode(bytes: Uint8Array, encoding: Encoding = detectEncoding(bytes)): string {
  return legacyHookDecode(bytes, encoding);
}

/** Like {@link detectEncoding}, but stray bytes do not stop UTF-8 from being read as UTF-8. */
export function chooseReadingEncoding(bytes: Uint8Array): Encoding {
  const exact = detectEncoding(bytes);
  if (exact !== "windows-1252") return exact;
  const text = decode(bytes, "utf-8");
  const stray = text.match(/\ufffd/g)?.length ?? 0;
  const sound = text.match(/[^\p{ASCII}\ufffd]/gu)?.length ?? 0;
  // In Windows-1252 these letters' bytes would be "Ã" before a sign, which nobody writes.
  return sound > stray || /[á-úü]/.test(text) ? "utf-8" : exact;
}

/** The standard name of an encoding that someone typed. Throws a `UserError` if there is none. */
export function encodingNamed(typed: string): string {
  const label = typed.trim().replace(/^(cp|win-?)(?=125\d$)/i, "windows-").replace(
    /^cp932$/i,
    "sjis",
  );
  const name = ifPossible(() => new TextDecoder(label).encoding);
  if (name) return name;
  throw new UserError(
    `${quote(typed)} is not a known encoding. Use a name such as windows-1251, shift_jis, gbk, ` +
      "big5, euc-kr, iso-8859-2, macintosh or utf-16le.",
  );
}
