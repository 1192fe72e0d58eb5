/** Stdio for MCP. The SDK's own transport exits in silence on a long line and throws on a closed pipe. */
import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import { ifPossible } from "../base/errors.ts";
import { nextTurn } from "../jobs/context.ts";
import { inputLines } from "./lines.ts";

const MAX_REQUEST_BYTES = 10 * 1024 * 1024;

/** More digits, or a larger exponent, than a double may hold. */
const LONG_NUMBER = /[\d.]{16}|\de[-+]?\d{3}/i;

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  #gone = Promise.withResolvers<void>();
  #written: Promise<void> = Promise.resolve();

  /** Settles when the client has closed either pipe. */
  get clientGone(): Promise<void> {
    return this.#gone.promise;
  }

  start(): Promise<void> {
    this.#read().then(this.#gone.resolve, () => this.#gone.resolve());
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    return this.#write(message);
  }

  /** Waits until nothing is being written. The SDK holds requests back while it sends some errors. */
  async drain(): Promise<void> {
    let last: Promise<void>;
    do {
      last = this.#written;
      await last;
      await nextTurn();
    } while (last !== this.#written);
  }

  async close(): Promise<void> {
    await this.#written;
    this.onclose?.();
  }

  #write(message: object): Promise<void> {
    const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    this.#written = this.#written.then(() => writeAll(bytes)).catch(() => this.#gone.resolve());
    return this.#written;
  }

  async #read(): Promise<void> {
    for await (const { text, isTooLong } of inputLines(MAX_REQUEST_BYTES)) {
      if (isTooLong) {
        this.#refuseLong(text);
      } else if (text.trim() !== "") {
        this.#receive(text.trim());
      }
    }
  }

  #receive(line: string): void {
    let json: { id?: unknown } | null;
    try {
      json = JSON.parse(line, LONG_NUMBER.test(line) ? keepDigits : undefined);
    } catch {
      return this.#fail(null, ProtocolErrorCode.ParseError, "The line is not valid JSON.");
    }
    const message = ifPossible(() => parseJSONRPCMessage(json));
    if (message) return this.onmessage?.(message);
    const id = json?.id ?? null;
    this.#fail(id, ProtocolErrorCode.InvalidRequest, "The line is not a JSON-RPC message.");
  }

  /** A tool call gets a result, which clients show to the model, rather than an error. */
  #refuseLong(ends: string): void {
    const written = /(?<!\\)"id"\s*:\s*(-?(?:0|[1-9]\d*)|"[\w.:-]*")/.exec(ends)?.[1];
    const id: unknown = JSON.parse(written ?? "null");
    const text = "The request is too large: the limit is 10 MiB. Send less at a time.";
    const isToolCall = id !== null && /"tools\\?\/call"/.test(ends);
    if (!isToolCall) return this.#fail(id, ProtocolErrorCode.InvalidRequest, text);
    // 2026-07-28 requires `resultType`, and earlier revisions allow it.
    const result = { resultType: "complete", content: [{ type: "text", text }], isError: true };
    this.#write({ jsonrpc: "2.0", id, result });
  }

  #fail(id: unknown, code: ProtocolErrorCode, message: string): void {
    this.#write({ jsonrpc: "2.0", id, error: { code, message } });
  }
}

async function writeAll(bytes: Uint8Array): Promise<void> {
  let written = 0;
  while (written < bytes.length) written += await Deno.stdout.write(bytes.subarray(written));
}

/** A number that a double cannot hold stays as the digits that were sent. */
function keepDigits(key: string, value: unknown, context?: { source?: string }): unknown {
  const isId = ["id", "requestId", "progressToken"].includes(key);
  if (typeof value !== "number" || isId) return value;
  const sent = context?.source ?? "";
  return sent !== String(value) && LONG_NUMBER.test(sent) ? sent : value;
}
