/** `winmail.dat`, in which Outlook wraps a message's attachments and its formatted text. */
import { ifPossible } from "../../base/errors.ts";
import { encodingNamed } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { type Child, childOf, type Part } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { messageParts } from "./message.ts";
import { richBody } from "./rich_body.ts";
import { type Property, readAttributes, readProperties, TYPE } from "./tnef_records.ts";

const ATTRIBUTE = {
  newAttachment: 0x9002,
  ofMessage: 0x9003,
  ofAttachment: 0x9005,
  codePage: 0x9007,
};
const ID = {
  subject: 0x37,
  text: 0x1000,
  rtf: 0x1009,
  html: 0x1013,
  title: 0x3001,
  data: 0x3701,
  name: 0x3707,
};
/** The older attributes that say the same as a property, which is preferred. */
const STANDS_FOR: Record<number, number> = {
  0x8004: ID.subject,
  0x800c: ID.text,
  0x800f: ID.data,
  0x8010: ID.name,
};

type Item = Map<number, Property>;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const message: Item = new Map();
  const attached: Item[] = [];
  let encoding = "windows-1252";
  let isCut = false;
  for (const { id, data } of readAttributes(await input.bytes())) {
    const item = id === ATTRIBUTE.ofMessage ? message : attached.at(-1) ?? message;
    if (!data) isCut = true;
    else if (id === ATTRIBUTE.newAttachment) attached.push(new Map());
    else if (id === ATTRIBUTE.codePage) {
      encoding = ifPossible(() => encodingNamed(`cp${new Bytes(data).long(0)}`)) ?? encoding;
    } else if (id === ATTRIBUTE.ofMessage || id === ATTRIBUTE.ofAttachment) {
      for (const [key, property] of readProperties(data)) item.set(key, property);
    } else if (id in STANDS_FOR && !item.has(STANDS_FOR[id]!)) {
      item.set(STANDS_FOR[id]!, { type: TYPE.text, data });
    }
  }
  const attachments = attached.flatMap((item, index) => asChild(item, index, encoding));
  const text = readText(message.get(ID.text), encoding).trim();
  yield* attachments;
  yield* messageParts({
    shown: { Subject: readText(message.get(ID.subject), encoding) },
    attachments: attachments.map(({ name }) => name),
    text,
    headers: [],
  });
  const [html, compressedRtf] = [ID.html, ID.rtf].map((id) => message.get(id)?.data);
  if (!text) yield* richBody({ html, compressedRtf });
  if (isCut) yield { kind: "gap", reason: "its end is truncated" };
}

function asChild(item: Item, index: number, encoding: string): Child[] {
  const content = item.get(ID.data);
  const name = readText(item.get(ID.name) ?? item.get(ID.title), encoding);
  return content ? [childOf(name || `attachment ${index + 1}`, content.data)] : [];
}

function readText(property: Property | undefined, encoding: string): string {
  const decoder = new TextDecoder(property?.type === TYPE.unicode ? "utf-16le" : encoding);
  return decoder.decode(property?.data).replace(/\0+$/, "");
}
