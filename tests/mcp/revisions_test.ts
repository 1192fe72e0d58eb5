import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { Home, program, run, WITH_VIEWS } from "../support/harness.ts";

const HANDSHAKE_REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
const LATEST = "2026-07-28";
const CLIENT = { name: "test", version: "1" };

/** Sends requests as bare lines, and gives their responses in the same order. */
async function exchange(home, requests) {
  const lines = requests.map(([method, params], id) =>
    `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`
  );
  const { out } = await run({ ...program([home.root]), env: home.env }, lines.join(""));
  return out.trim().split("\n").map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id);
}

const envelope = (capabilities = {}, revision = LATEST) => ({
  _meta: {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientInfo": CLIENT,
    "io.modelcontextprotocol/clientCapabilities": capabilities,
  },
});

async function connect(home, options) {
  const client = new Client(CLIENT, options);
  await client.connect(new StdioClientTransport({ ...program([home.root]), env: home.env }));
  return { client, [Symbol.asyncDispose]: () => client.close() };
}

for (const revision of [...HANDSHAKE_REVISIONS, LATEST]) {
  Deno.test(`a 2.x client on ${revision} lists, reads, changes and undoes`, async () => {
    using home = new Home({ "a.txt": "año" });
    const choice = revision === LATEST
      ? { versionNegotiation: { mode: { pin: revision } } }
      : { supportedProtocolVersions: [revision] };
    await using connection = await connect(home, { ...choice, capabilities: WITH_VIEWS });
    const { client } = connection;
    const ask = async (name, args) =>
      (await client.callTool({ name, arguments: args })).content[0].text;

    equal(client.getNegotiatedProtocolVersion(), revision);
    ok(client.getServerCapabilities().extensions["io.modelcontextprotocol/ui"]);
    match(client.getInstructions(), /Allowed folders/);
    ok((await client.listTools()).tools.some(({ name }) => name === "view_map"));
    match(await ask("read_file", { path: "a.txt" }), /año$/);
    match(await ask("organize_folder", { path: home.root, confirm: true }), /^Moved 1 /);
    await ask("undo", { confirm: true });
    deepEqual(home.files(), ["a.txt"]);
    await rejects(ask("nothing", {}), { code: -32602, message: /Unknown tool.*read_file/ });
    match((await client.getPrompt({ name: "summarize" })).messages[0].content.text, /folders/);
    const [{ uri }] = (await client.listResources()).resources;
    match((await client.readResource({ uri })).contents[0].text, /^<!doctype html>/);
  });
}

Deno.test("2026-07-28 needs no handshake, and each request says what its client can do", async () => {
  using home = new Home();
  const [discovered, withViews, plain, sum, hidden] = await exchange(home, [
    ["server/discover", envelope()],
    ["tools/list", envelope(WITH_VIEWS)],
    ["tools/list", envelope()],
    ["tools/call", { name: "add", arguments: { a: 1, b: 2 }, ...envelope() }],
    ["tools/call", { name: "view_map", arguments: { path: home.root }, ...envelope() }],
  ]);
  ok(discovered.result.supportedVersions.includes(LATEST));
  deepEqual(discovered.result.capabilities.extensions, WITH_VIEWS.extensions);
  for (const { result } of [discovered, withViews, plain, sum]) {
    equal(result.resultType, "complete");
  }
  equal(withViews.result.tools.length - plain.result.tools.length, 4);
  equal(sum.result.content[0].text, "3");
  equal(hidden.error.code, -32602);
});

Deno.test("a client on an unknown revision is told of the known ones, and may fall back", async () => {
  using home = new Home();
  const [refused, , initialized] = await exchange(home, [
    ["server/discover", envelope({}, "2099-01-01")],
    ["server/discover", envelope()],
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: CLIENT }],
  ]);
  ok(refused.error.data.supported.includes(LATEST));
  equal(initialized.result.protocolVersion, "2025-06-18");
});

Deno.test("on 2026-07-28 a long call sends progress, and a request too large gets a result", async () => {
  using home = new Home({ "big.txt": "a fairly ordinary line of text\n".repeat(2_000_000) });
  await using connection = await connect(home, { versionNegotiation: { mode: { pin: LATEST } } });
  const { client } = connection;
  const cancel = new AbortController();
  const slow = { path: home.root, query: "(\\w+\\s){3}\\w+\\d", regex: true };
  const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
  await rejects(client.callTool({ name: "search_in_files", arguments: slow }, options), /abort/i);
  const large = { path: "a.txt", content: "x".repeat(11_000_000) };
  const { content } = await client.callTool({ name: "write_file", arguments: large });
  match(content[0].text, /too large/);
});
