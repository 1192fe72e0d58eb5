/** How a message is laid out, whichever program saved it. */
import { withLineFeeds } from "../../text/lines.ts";
import { asides, body, facts, type Part } from "../parts.ts";

export interface Message {
  /** The headers that a mail program shows, by name. */
  shown: Record<string, string | undefined>;
  attachments: string[];
  text: string;
  /** Every header, as it was sent. */
  headers: { name: string; value: string }[];
}

/** Signatures and servers' notes to each other, in which no person has written anything. */
const MACHINERY =
  /^(content-|mime-|arc-|(x-google-)?dkim|domainkey|authentication-|received-spf|x-(gm|ms|microsoft|forefront|ymail|mozilla)-|x-received|thread-index)/i;

export function* messageParts({ shown, attachments, text, headers }: Message): Generator<Part> {
  const lines = Object.entries({ ...shown, Attachments: attachments.join(", ") })
    .flatMap(([name, value]) => value ? [`${name}: ${value}`] : []);
  const shownNames = Object.keys(shown).map((name) => name.toLowerCase());
  const others = headers
    .filter(({ name }) => !shownNames.includes(name.toLowerCase()) && !MACHINERY.test(name))
    .map(({ name, value }) => `${name}: ${value}`);
  yield facts("E-mail message");
  yield body(`${lines.join("\n")}\n\n${withLineFeeds(text)}`);
  yield* asides({ "other headers": others });
}

export function printAddress(name?: string, address?: string): string {
  return name && address && name !== address ? `${name} <${address}>` : name || address || "";
}
