import { Buffer } from "node:buffer";

/** The ways in which people's editors save one text. */
export function savedForms(text: string) {
  const crlf = text.replaceAll("\n", "\r\n");
  return {
    "utf8.txt": Buffer.from(text),
    "bom.txt": Buffer.from(`\ufeff${text}`),
    "crlf.txt": Buffer.from(crlf),
    "cr.txt": Buffer.from(text.replaceAll("\n", "\r")),
    "utf16le.txt": Buffer.from(`\ufeff${crlf}`, "utf16le"),
    "utf16be.txt": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "windows.txt": Buffer.from(crlf.replaceAll("€", "\x80"), "latin1"),
  };
}
