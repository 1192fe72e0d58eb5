import PostalMime, { type Address, type Attachment, decodeWords, type Email } from "postal-mime";
import { Buffer } from "node:buffer";
import { formatSize } from "../../base/words.ts";
import { MAX_MAIL_BYTES, runParser } from "../../parsing/limits.ts";
import { askLibrary, tooLarge, truncated } from "../../parsing/problem.ts";
import { decode, detectEncoding } from "../../text/decode.ts";
import { withLineFeeds } from "../../text/lines.ts";
import type { Input } from "../input.ts";
import { asides, type Child, childOf, type Part, type Pasted } from "../parts.ts";
import { findInlinePictures } from "../support/pasted.ts";
import { visibleText } from "../support/visible_text.ts";
import { isMarkedDeleted } from "./deleted.ts";
import { type Ending, findEnding } from "./ending.ts";
import { messageParts, printAddress } from "./message.ts";

const EXTENSIONS: Record<string, string> = { rfc822: "eml", plain: "txt", calendar: "ics" };

export async function* extract(input: Input): AsyncGenerator<Part> {
  const { mail, ending } = await input.once(parse);
  const attachments = mail.attachments.map((attachment, index) =>
    childOf(nameOf(attachment, index), new Uint8Array(attachment.content as ArrayBuffer))
  );
  if (ending === "in an attachment") attachments.push(brokenOff(attachments.pop()!));
  yield* attachments;
  const header = (name: string): string | undefined =>
    mail.headers.find(({ key }) => key === name)?.value;
  yield* messageParts({
    shown: {
      "Deleted": isMarkedDeleted(header)
        ? "yes; Thunderbird no longer shows it in this folder"
        : undefined,
      "From": addresses(mail.from && [mail.from]),
      "To": addresses(mail.to),
      "Cc": addresses(mail.cc),
      "Bcc": addresses(mail.bcc),
      "Reply-To": addresses(mail.replyTo),
      "Date": header("date"),
      "Subject": mail.subject,
    },
    attachments: attachments.map(({ name }) => name),
    text: await readText(mail),
    headers: mail.headers.map(({ originalKey, value }) => ({
      name: originalKey,
      value: decodeWords(value),
    })),
  });
  yield* asides({ "HTML version": onlyInHtml(mail) });
  if (ending !== "whole") yield { kind: "gap", reason: "its end is truncated" };
}

export async function findPasted(input: Input): Promise<Pasted[]> {
  const { mail } = await input.once(parse);
  return findInlinePictures(mail.html ?? "");
}

function brokenOff({ name }: Child): Child {
  return {
    kind: "child",
    name,
    open() {
      throw truncated();
    },
  };
}

async function parse(input: Input): Promise<{ mail: Email; ending: Ending }> {
  const { size } = await input.source();
  if (size > MAX_MAIL_BYTES) throw tooLarge(`${formatSize(MAX_MAIL_BYTES)} for a message`);
  const bytes = await input.bytes();
  // A message that names no character set is in that of the editor which saved it.
  const namesCharset = detectEncoding(bytes) !== "utf-8" && /charset=/i.test(decode(bytes));
  const message = namesCharset ? bytes : withLineFeeds(decode(bytes));
  const mail = await parseMessage(message);
  return { mail, ending: await findEnding(mail, Buffer.from(message), parseMessage) };
}

function parseMessage(message: Uint8Array | string): Promise<Email> {
  return askLibrary(() => PostalMime.parse(message, { forceRfc822Attachments: true }));
}

async function readText({ text = "", html }: Email): Promise<string> {
  if (!html || text.trim() !== "") return text.trim();
  const { htmlText } = await import("../support/html_text.ts");
  return htmlText(html);
}

/** The two versions of a message are meant to say the same, and often do not. */
function onlyInHtml({ text = "", html }: Email): string[] {
  if (!html || text.trim() === "") return [];
  const lettersOf = (words: string): string => words.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();
  const plain = lettersOf(text);
  const paragraphs = visibleText(html.replace(/[\r\n]+/g, " "), "\n").split("\n");
  return runParser(() => paragraphs.filter((paragraph) => !plain.includes(lettersOf(paragraph))));
}

function nameOf({ filename, mimeType }: Attachment, index: number): string {
  const subtype = mimeType.split("/").at(-1)!;
  return filename || `attachment ${index + 1}.${EXTENSIONS[subtype] ?? subtype}`;
}

function addresses(list: Address[] = []): string {
  return list.map(({ name, address, group }) =>
    group ? `${name}: ${addresses(group)}` : printAddress(name, address)
  ).join(", ");
}
