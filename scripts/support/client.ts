/** A real MCP client, for the demo, the benchmark and the tests. */
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import {
  StdioClientTransport,
  type StdioServerParameters,
} from "@modelcontextprotocol/sdk/client/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  type CallToolResult,
  type ClientCapabilities,
  ErrorCode,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { join } from "node:path";
import { LAUNCH_FLAGS } from "./bundle.ts";
import { PROJECT } from "./project.ts";

export const MAIN: string = join(PROJECT, "main.ts");

export interface Answer {
  text: string;
  isError: boolean;
  images: { data: string; mimeType: string }[];
}

/** The command line of a script that has the executable's permissions, and downloads nothing. */
export function broadly(script: string, args: string[]): StdioServerParameters {
  // Unlike the executable, a script has packages, and `install` passes on where they are.
  const flags = [...LAUNCH_FLAGS, "--allow-env=DENO_DIR"];
  return {
    command: Deno.execPath(),
    args: ["run", "--cached-only", ...flags, script, ...args],
  };
}

export class Connection implements AsyncDisposable {
  private constructor(
    readonly client: Client,
    readonly pid: number,
    readonly closed: Promise<void>,
  ) {}

  static async open(
    server: StdioServerParameters,
    capabilities: ClientCapabilities = {},
  ): Promise<Connection> {
    const client = new Client({ name: "fileclerk-scripts", version: "1" }, { capabilities });
    const closed = new Promise<void>((resolve) => client.onclose = resolve);
    const denoDir = Deno.env.get("DENO_DIR");
    const transport = new StdioClientTransport({
      ...server,
      env: { ...denoDir && { DENO_DIR: denoDir }, ...server.env },
    });
    await client.connect(transport);
    return new Connection(client, transport.pid!, closed);
  }

  async call(
    name: string,
    args: Record<string, unknown> = {},
    options?: Parameters<Client["callTool"]>[2],
  ): Promise<Answer> {
    const calling = this.client.callTool({ name, arguments: args }, undefined, options);
    const { content, isError = false } = await calling.catch(asRefusal) as CallToolResult;
    const text = content.map((part) => part.type === "text" ? part.text : "").join("");
    return { text, isError, images: content.filter((part) => part.type === "image") };
  }

  /** The text of a call that must succeed. */
  async ask(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const { text, isError } = await this.call(name, args);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  async kill(): Promise<void> {
    Deno.kill(this.pid, "SIGKILL");
    await this.closed;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.client.close();
    await this.closed;
  }
}

/** A chat client shows the model the error for an unknown tool as it shows any refusal. */
function asRefusal(error: unknown): CallToolResult {
  if (!(error instanceof McpError) || error.code !== ErrorCode.InvalidParams) throw error;
  return { content: [{ type: "text", text: error.message }], isError: true };
}
