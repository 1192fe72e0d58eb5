/** A message, appointment or contact as Outlook saves it. */
import library, { type FieldsData } from "@kenjiuno/msgreader";
import { decodeWords } from "postal-mime";
import { runLibrary } from "../../parsing/limits.ts";
import { corrupt } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import type { Child, Part } from "../parts.ts";
import { messageParts, printAddress } from "./message.ts";
import { richBody } from "./rich_body.ts";

const MsgReader = library.default;
type Reader = InstanceType<typeof MsgReader>;

const CONTACT_FIELDS = /Telephone|FaxNumber|EmailAddress$|^postalAddress$|^companyName$|^title$/;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const { reader, fields } = await input.once(parse);
  const attachments = (fields.attachments ?? []).map((one, index) => attached(reader, one, index));
  yield* attachments;
  const recipients = (kind: string): string =>
    (fields.recipients ?? []).filter(({ recipType = "to" }) => recipType === kind)
      .map(({ name, smtpAddress, email }) => printAddress(name, smtpAddress ?? email)).join(", ");
  const contact = Object.entries(fields).filter(([name]) => CONTACT_FIELDS.test(name));
  yield* messageParts({
    shown: {
      From: printAddress(fields.senderName, fields.senderSmtpAddress ?? fields.senderEmail),
      To: recipients("to"),
      Cc: recipients("cc"),
      Bcc: recipients("bcc"),
      Date: fields.clientSubmitTime ?? fields.messageDeliveryTime,
      Subject: fields.subject,
      Starts: fields.apptStartWhole,
      Location: fields.apptLocation,
      ...Object.fromEntries(contact),
    },
    attachments: attachments.map(({ name }) => name),
    text: fields.body?.trim() ?? "",
    headers: Array.from(
      (fields.headers ?? "").replace(/\r?\n[ \t]+/g, " ").matchAll(/^([!-9;-~]+): ?(.*)/gm),
      ([, name = "", value = ""]) => ({ name, value: decodeWords(value) }),
    ),
  });
  if (!fields.body?.trim()) yield* richBody(fields);
}

async function parse(input: Input): Promise<{ reader: Reader; fields: FieldsData }> {
  const { buffer, byteOffset, length } = await input.bytes();
  const readAs = (ansiEncoding: string): { reader: Reader; fields: FieldsData } => {
    const reader = new MsgReader(new DataView(buffer, byteOffset, length));
    reader.parserConfig = { ansiEncoding };
    return { reader, fields: runLibrary(() => reader.getFileData()) };
  };
  const western = readAs("cp1252");
  if (western.fields.error) throw corrupt();
  // Older Outlooks keep text in a code page, which the message itself names.
  const codePage = western.fields.messageCodepage ?? 1252;
  return /^(125[013-8]|874|93[26]|949|950)$/.test(`${codePage}`)
    ? readAs(`cp${codePage}`)
    : western;
}

function attached(reader: Reader, attachment: FieldsData, index: number): Child {
  const { fileName, fileNameShort, name, innerMsgContent, contentLength: size } = attachment;
  const given = fileName || fileNameShort || name || `attachment ${index + 1}`;
  const open = (): Uint8Array => runLibrary(() => reader.getAttachment(attachment).content);
  return { kind: "child", name: innerMsgContent ? `${name || given}.msg` : given, size, open };
}
