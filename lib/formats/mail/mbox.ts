/** A mailbox: messages one after the other, each after a line that starts with `From `. */
import { Buffer } from "node:buffer";
import { decodeWords } from "postal-mime";
import { formatSize } from "../../base/words.ts";
import { MAX_MAIL_BYTES } from "../../parsing/limits.ts";
import { tooLarge } from "../../parsing/problem.ts";
import { MESSAGE_START } from "../../parsing/signatures.ts";
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import type { Child, Part, Request } from "../parts.ts";
import { isMarkedDeleted } from "./deleted.ts";

/** Enough to hold the line that starts a message, and the name of its first header. */
const LOOK_AHEAD = 400;
const HEADER_BYTES = 32_000;
const SUBJECT_CHARS = 60;

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  let number = 0;
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const { bytes, endsMessage } of readPieces(input.blocks())) {
    size += bytes.length;
    if (size <= MAX_MAIL_BYTES) pieces.push(bytes);
    if (endsMessage) {
      number++;
      yield joinMessage(number, pieces, size);
      pieces = [];
      size = 0;
    }
    await request.checkpoint();
  }
}

/** A mailbox's bytes, cut wherever a message ends. */
async function* readPieces(
  blocks: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ bytes: Uint8Array; endsMessage: boolean }> {
  let waiting = Buffer.alloc(0);
  function* cutBefore(limit: number): Generator<{ bytes: Uint8Array; endsMessage: boolean }> {
    let start = 0;
    for (const end of startsIn(waiting, limit)) {
      yield { bytes: waiting.subarray(start, end), endsMessage: true };
      start = end;
    }
    yield { bytes: waiting.subarray(start, limit), endsMessage: limit === waiting.length };
    waiting = waiting.subarray(limit);
  }
  for await (const block of blocks) {
    waiting = Buffer.concat([waiting, block]);
    if (waiting.length > LOOK_AHEAD) yield* cutBefore(waiting.length - LOOK_AHEAD);
  }
  yield* cutBefore(waiting.length);
}

/** Where messages start, after a line end that lies before `limit`. */
function* startsIn(bytes: Buffer, limit: number): Generator<number> {
  const text = bytes.toString("latin1");
  for (
    let at = text.indexOf("\nFrom ");
    at >= 0 && at < limit;
    at = text.indexOf("\nFrom ", at + 1)
  ) {
    if (MESSAGE_START.test(text.slice(at + 1, at + LOOK_AHEAD))) yield at + 1;
  }
}

function joinMessage(number: number, pieces: Uint8Array[], size: number): Child {
  const head = Buffer.concat(pieces, Math.min(size, HEADER_BYTES));
  const [headers = ""] = head.toString("latin1").split(/\n\r?\n/, 1);
  const header = (name: string): string =>
    new RegExp(`^${name}:(.*(?:\\r?\\n[ \\t].*)*)`, "im").exec(headers)?.[1] ?? "";
  const subject = decodeWords(decode(Buffer.from(header("Subject"), "latin1")));
  const title = subject.replace(/[\s\p{C}/\\:*?"<>|]+/gu, " ").trim().slice(0, SUBJECT_CHARS);
  const words = [number, isMarkedDeleted(header) && "[deleted]", title.toWellFormed()];
  const open = (): Uint8Array => {
    if (size > MAX_MAIL_BYTES) throw tooLarge(`${formatSize(MAX_MAIL_BYTES)} for a message`);
    return Buffer.concat(pieces).subarray(head.indexOf("\n") + 1);
  };
  return {
    kind: "child",
    name: `${words.filter(Boolean).join(" ").trim()}.eml`,
    role: "numbered",
    size,
    modified: Date.parse(header("Date")) || undefined,
    open,
  };
}
