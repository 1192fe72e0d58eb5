import { decompressRTF } from "@kenjiuno/decompressrtf";
import { Buffer } from "node:buffer";
import { runLibrary } from "../../parsing/limits.ts";
import { type Child, childOf } from "../parts.ts";

/** The ways in which Outlook keeps a message's text with its formatting. */
interface RichBody {
  bodyHtml?: string;
  html?: Uint8Array;
  compressedRtf?: Uint8Array;
}

export function richBody({ bodyHtml, html, compressedRtf }: RichBody): Child[] {
  if (bodyHtml) return [childOf("body.html", Buffer.from(`\ufeff${bodyHtml}`), "inline")];
  if (html) return [childOf("body.html", html, "inline")];
  if (!compressedRtf) return [];
  const rtf = runLibrary(() => decompressRTF(Array.from(compressedRtf)));
  return [childOf("body.rtf", Uint8Array.from(rtf), "inline")];
}
