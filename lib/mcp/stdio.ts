/** Stdio for MCP. The SDK's own transport exits in silence on a long line and throws on a closed pipe. */
// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { Buffer } from "node:buffer";

export const MAX_REQUEST_BYTES = 10 * 1024 * 1024;
/** What is kept of each end of a line that is too long, to find its id. */
const END_BYTES = 300;
const LINE_FEED = 10;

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

  async close(): Promise<void> {
    await this.#written;
    this.onclose?.();
  }

  #write(message: object): Promise<void> {
    const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    return this.#written = this.#written.then(async () => {
      for (let at = 0; at < bytes.length;) at += await Deno.stdout.write(bytes.subarray(at));
    }).catch(() => this.#gone.resolve());
  }

  async #read(): Promise<void> {
    const buffer = Buffer.alloc(64 * 1024);
    let parts: Buffer[] = [];
    let length = 0;
    for (let read; (read = await Deno.stdin.read(buffer)) !== null;) {
      for (let rest = buffer.subarray(0, read); rest.length > 0;) {
        const end = rest.indexOf(LINE_FEED);
        parts.push(Buffer.from(end < 0 ? rest : rest.subarray(0, end)));
        if ((length += parts.at(-1)!.length) > MAX_REQUEST_BYTES) {
          const whole = Buffer.concat(parts);
          parts = [whole.subarray(0, END_BYTES), whole.subarray(-END_BYTES)];
        }
        if (end < 0) break;
        const line = Buffer.concat(parts).toString();
        if (length > MAX_REQUEST_BYTES) this.#refuseLong(line);
        else this.#receive(line);
        [parts, length, rest] = [[], 0, rest.subarray(end + 1)];
      }
    }
    if (length <= MAX_REQUEST_BYTES) this.#receive(Buffer.concat(parts).toString());
  }

  #receive(line: string): void {
    if (line.trim() === "") return;
    let json: { id?: unknown } | null;
    try {
      json = JSON.parse(
        line.trim(),
        /[\d.]{16}|\de[-+]?\d{3}/i.test(line) ? keepDigits : undefined,
      );
    } catch {
      return this.#fail(null, ErrorCode.ParseError, "The line is not valid JSON.");
    }
    const message = JSONRPCMessageSchema.safeParse(json).data;
    if (message) this.onmessage?.(message);
    else {this.#fail(
        json?.id ?? null,
        ErrorCode.InvalidRequest,
        "The line is not a JSON-RPC message.",
      );}
  }

  #refuseLong(ends: string): void {
    const written = /(?<!\\)"id"\s*:\s*(-?(?:0|[1-9]\d*)|"[\w.:-]*")/.exec(ends)?.[1];
    const id: unknown = JSON.parse(written ?? "null");
    const text = "The request is too large: the limit is 10 MiB. Send less at a time.";
    if (id === null || !/"tools\\?\/call"/.test(ends)) {
      return this.#fail(id, ErrorCode.InvalidRequest, text);
    }
    this.#write({
      jsonrpc: "2.0",
      id,
      result: { content: [{ type: "text", text }], isError: true },
    });
  }

  #fail(id: unknown, code: ErrorCode, message: string): void {
    this.#write({ jsonrpc: "2.0", id, error: { code, message } });
  }
}

/** A number that a double cannot hold stays as the digits that were sent. */
function keepDigits(key: string, value: unknown, context?: { source?: string }): unknown {
  const isArgument = !["id", "requestId", "progressToken"].includes(key);
  const source = typeof value === "number" && isArgument ? context?.source : undefined;
  return source && source !== String(value) && /[\d.]{16}|e[-+]?\d{3}/i.test(source)
    ? source
    : value;
}
