/** Tells documents from other files by their first bytes. It runs on every file of a search. */
import { isBinary } from "../fs/chunks.ts";

/** The outer form of a document, which says which reader to load. */
export type Container = "pdf" | "zip" | "ole" | "rtf" | "mail";

const SIGNATURES: [Container, string][] = [
  ["pdf", "%PDF-"],
  ["zip", "PK\x03\x04"],
  ["zip", "PK\x05\x06"],
  ["ole", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
  ["rtf", "{\\rtf"],
];

/** Whether a name promises a document that is not plain text. */
export function hasDocumentName(name: string): boolean {
  return /\.(pdf|doc[xm]?|xls[xmb]?|pp[ts]x?|od[tsp]|epub|zip)$/i.test(name);
}

/** The container that a file's first bytes show, whatever its name says. */
export function containerOf(name: string, head: Uint8Array): Container | undefined {
  for (const [container, signature] of SIGNATURES) {
    if (startsWith(head, signature)) return container;
  }
  // Readers accept a PDF whose header comes after some junk, so programs write them.
  if (/\.pdf$/i.test(name) && latin(head, 1024).includes("%PDF-")) return "pdf";
  return isMail(name, head) ? "mail" : undefined;
}

/** Whether a file is a document, or has the name of one and is not even text. */
export function mayBeDocument(name: string, head: Uint8Array): boolean {
  if (containerOf(name, head)) return true;
  return hasDocumentName(name) && (head.length === 0 || isBinary(head));
}

function isMail(name: string, head: Uint8Array): boolean {
  if (/\.eml$/i.test(name)) return /^(\xef\xbb\xbf)?\s*(From |[\w-]+:)/.test(latin(head, 100));
  // Every header's name begins with a capital, which rules out most files at no cost.
  if (!(head[0]! >= 0x41 && head[0]! <= 0x5a) || !/^[\w-]+: /.test(latin(head, 40))) return false;
  const [headers = ""] = latin(head, head.length).split(/\r?\n\r?\n/, 1);
  return /^(MIME-Version|Received|Message-ID):/im.test(headers) &&
    /^(From|Received):/im.test(headers);
}

function startsWith(head: Uint8Array, signature: string): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (head[index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}

function latin(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}
