import PostalMime, { type Address } from "postal-mime";
import { formatSize } from "../base/words.ts";
import type { Source } from "../fs/source.ts";
import { decode, encodingOf } from "../text/decode.ts";
import { withLineFeeds } from "../text/lines.ts";
import { htmlText } from "./html.ts";
import { bytesOf } from "./limits.ts";
import type { Content } from "./parts.ts";
import { tooLarge } from "./problem.ts";

export const MAX_MAIL_BYTES = 80_000_000;

/** A message: its headers, the names of its attachments, and its body. */
export async function readMail(source: Source): Promise<Content> {
  if (source.size > MAX_MAIL_BYTES) throw tooLarge(`${formatSize(MAX_MAIL_BYTES)} for a message`);
  const bytes = bytesOf(source);
  // A message that names no character set is in that of the editor which saved it.
  const namesCharset = encodingOf(bytes) !== "utf-8" && /charset=/i.test(decode(bytes));
  const mail = await PostalMime.parse(namesCharset ? bytes : withLineFeeds(decode(bytes)));
  const attachments = mail.attachments.map(({ filename, mimeType }) => filename ?? mimeType);
  const headers = Object.entries({
    From: addresses(mail.from && [mail.from]),
    To: addresses(mail.to),
    Cc: addresses(mail.cc),
    Bcc: addresses(mail.bcc),
    Date: mail.headers.find(({ key }) => key === "date")?.value,
    Subject: mail.subject,
    Attachments: attachments.join(", "),
  }).flatMap(([name, value]) => value ? [`${name}: ${value}`] : []);
  const body = mail.text?.trim() || htmlText(mail.html ?? "");
  return {
    facts: ["E-mail message"],
    sections: [{ place: "", text: `${headers.join("\n")}\n\n${withLineFeeds(body)}` }],
    omitted: attachments.length > 0 ? "of a message's attachments, only the names" : undefined,
  };
}

function addresses(list: Address[] = []): string {
  return list.map(({ name, address, group }) => {
    if (group) return `${name}: ${addresses(group)}`;
    return name && address ? `${name} <${address}>` : name || address;
  }).join(", ");
}
