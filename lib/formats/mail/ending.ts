/** Whether a message was cut short. The parser gives what there is, with no word. */
import { Buffer } from "node:buffer";
import type { Email } from "postal-mime";

export type Ending = "whole" | "early" | "in an attachment";

/** Enough to make any encoding give fewer bytes. */
const PROBE_BYTES = 12;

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

function isCutShort({ headers }: Email, message: Buffer): boolean {
  const header = (name: string): string => headers.find(({ key }) => key === name)?.value ?? "";
  const [, quoted, bare] =
    /^multipart.*boundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/is.exec(header("content-type")) ?? [];
  const boundary = quoted ?? bare;
  if (boundary) return message.lastIndexOf(`--${boundary}--`) < 0;
  // A message of one part has no mark at its end, but base64 comes in whole lines and in fours.
  const lastLine = message.toString("latin1", message.lastIndexOf("\n") + 1);
  return /base64/i.test(header("content-transfer-encoding")) && lastLine.trim().length % 4 !== 0;
}
