/** Whether a message was cut short. The parser gives what there is, with no word. */
import { Buffer } from "node:buffer";
import type { Attachment, Email } from "postal-mime";

export type Ending = "whole" | "early" | "in an attachment";

/** Enough to make any encoding give fewer bytes. */
const PROBE_BYTES = 12;
const PDF_TAIL_BYTES = 2048;
const ZIP_TAIL_BYTES = 65_557;
const JPEG_SCAN = 0xda;

export async function findEnding(
  mail: Email,
  message: Buffer,
  parse: (message: Uint8Array) => Promise<Email>,
): Promise<Ending> {
  if (!isCutShort(mail, message)) return "whole";
  const last = mail.attachments.length - 1;
  if (last < 0) return "early";
  // The last attachment runs to the end of the file if a little less of the file gives less of it.
  const end = message.findLastIndex((byte) => byte > 0x20);
  const shorter = await parse(message.subarray(0, Math.max(0, end - PROBE_BYTES)));
  const [size, less] = [mail, shorter].map(({ attachments }) => {
    return (attachments[last]?.content as ArrayBuffer | undefined)?.byteLength ?? 0;
  });
  return size === 0 || less! < size! ? "in an attachment" : "early";
}

function isCutShort({ headers, attachments }: Email, message: Buffer): boolean {
  const header = (name: string): string => headers.find(({ key }) => key === name)?.value ?? "";
  const [, quoted, bare] =
    /^multipart.*boundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/is.exec(header("content-type")) ?? [];
  const boundary = quoted ?? bare;
  if (boundary) return message.lastIndexOf(`--${boundary}--`) < 0;
  // A message of one part has no mark at its end, but base64 comes in fours, and may be padded.
  if (!/base64/i.test(header("content-transfer-encoding"))) return false;
  const lastLine = message.toString("latin1", message.lastIndexOf("\n") + 1);
  if (lastLine.trim().length % 4 !== 0) return true;
  const isPadded = message[message.findLastIndex((byte) => byte > 0x20)] === "=".charCodeAt(0);
  return !isPadded && attachments.some(lacksItsEnd);
}

function lacksItsEnd({ content, mimeType }: Attachment): boolean {
  const file = Buffer.from(content as ArrayBuffer);
  const start = file.toString("latin1", 0, 4);
  // A PDF that was added to has earlier ends too.
  if (start === "%PDF" || mimeType === "application/pdf") {
    return !file.includes("%%EOF", -PDF_TAIL_BYTES);
  }
  if (start === "PK\x03\x04") return !file.includes("PK\x05\x06", -ZIP_TAIL_BYTES);
  if (start === "\x89PNG") return !file.includes("IEND");
  if (!start.startsWith("\xff\xd8\xff")) return false;
  // The segments before a JPEG's picture may hold a thumbnail, with an end of its own.
  let at = 2;
  while (at + 4 <= file.length && file[at] === 0xff && file[at + 1] !== JPEG_SCAN) {
    at += 2 + file.readUInt16BE(at + 2);
  }
  return !file.includes("\xff\xd9", at, "latin1");
}
