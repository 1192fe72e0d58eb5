import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { Connection } from "../../scripts/support/client.ts";
import { Home, program, refusal, run, scoped, serverTest, WITH_VIEWS } from "../support/harness.ts";

const READING = [
  "list_folder",
  "read_file",
  "search_in_files",
  "find_documents",
  "find_files",
  "find_duplicates",
  "folder_stats",
  "query_table",
  "list_changes",
];
const CHANGING = [
  "organize_folder",
  "move_files",
  "trash_files",
  "write_file",
  "edit_file",
  "create_folder",
  "convert_files",
  "edit_pdf",
  "undo",
];
const SUMS = ["calculate", "add", "subtract", "multiply", "divide", "power"];

const namesOf = async (server) => (await server.client.listTools()).tools.map(({ name }) => name);
const request = (id, name, args) =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}\n`;

serverTest(
  "the tool list is pinned, truthful, small, and in the plainest schema",
  {},
  async (server) => {
    const { tools } = await server.client.listTools();
    deepEqual(tools.map(({ name }) => name), [...READING, ...CHANGING, ...SUMS]);
    for (const { name, title, description, annotations } of tools) {
      ok(title);
      match(description, /\bUse it\b/);
      equal(annotations.readOnlyHint, !CHANGING.includes(name));
      equal(annotations.openWorldHint, false);
    }
    doesNotMatch(JSON.stringify(tools), /\$schema|\$ref|"type":\[|prefixItems|_meta|ui:\/\//);
    match(await refusal(server, "view_map", { path: "Downloads" }), /Unknown tool/);
  },
);

serverTest("the tool list stays under 24,000 characters, views included", {}, async (server) => {
  const listed = await server.client.listTools();
  equal(listed.tools.length, READING.length + CHANGING.length + SUMS.length + 4);
  ok(JSON.stringify(listed).length < 24_000);
}, { capabilities: WITH_VIEWS });

serverTest(
  "--read-only has no changing tool under any name",
  { "a.pdf": "" },
  async (server, home) => {
    deepEqual(await namesOf(server), [...READING, ...SUMS]);
    match(
      await refusal(server, "organizar_por_tipo", { pasta: "Downloads", confirmar: true }),
      /--read-only/,
    );
    match(await server.ask("list_folder"), /Downloads \(read-only\)/);
    deepEqual(Object.keys(home.snapshot({ withState: true })), ["a.pdf"]);
  },
  { options: ["--read-only"] },
);

serverTest("Spanish and Portuguese names are callable without being listed", {
  "a.jpg": "",
  "n.txt": "hola",
}, async (server) => {
  equal(await server.ask("somar", { a: 1, b: 2 }), "3");
  equal(await server.ask("restar", { a: 1, b: 2 }), "-1");
  equal(await server.ask("potenciar", { base: 2, expoente: 3 }), "8");
  match(await server.ask("ler_arquivo", { caminho: "n.txt" }), /hola$/);
  match(
    await server.ask("buscar_em_arquivos", { pasta: "Downloads", texto: "hola" }),
    /^Found 1 match /,
  );
  match(
    await server.ask("organizar_por_tipo", { pasta: "Downloads" }),
    /a.jpg -> Imagens\/a.jpg[^]*confirmar: true/,
  );
});

serverTest(
  "--lang es lists Spanish names and makes Spanish folders",
  { "a.jpg": "", "b.xyz": "" },
  async (server) => {
    const { tools } = await server.client.listTools();
    deepEqual(tools.find(({ name }) => name === "buscar_en_arquivos").inputSchema.required, [
      "pasta",
      "texto",
    ]);
    ok(!tools.some(({ name }) => name === "add" || name === "somar"));
    match(
      await server.ask("organizar_por_tipo", { pasta: "Downloads" }),
      /Imágenes\/a.jpg\nb.xyz -> Otros\//,
    );
    match(
      await server.ask("organize_folder", { path: "Downloads", language: "pt" }),
      /Outros\/b.xyz/,
    );
  },
  { options: ["--lang", "es"] },
);

serverTest(
  "arguments that arrive as strings or null are understood",
  { "a.pdf": "one two" },
  async (server, home) => {
    match(
      await server.ask("organize_folder", { path: "Downloads", confirm: "false", plan_id: null }),
      /^Preview/,
    );
    deepEqual(home.files(), ["a.pdf"]);
    match(
      await server.ask("read_file", { paths: '["a.pdf"]', max_chars: "3" }),
      /\n\none\n\n\[Truncated/,
    );
  },
);

serverTest("a wrong argument is answered with the accepted ones", {}, async (server) => {
  match(
    await refusal(server, "folder_stats", { folder: "x" }),
    /unknown argument "folder".*"path" is required.*accepts: path/,
  );
  match(await refusal(server, "undo", { confirm: "maybe" }), /"confirm".*boolean/);
  match(
    await refusal(server, "move_files", { moves: [{ from: "a", into: "b" }] }),
    /"into" in moves, which takes from, to/,
  );
  match(await refusal(server, "organize_folder", {}), /path.*required/);
  match(await refusal(server, "constructor", {}), /Unknown tool.*read_file/);
});

Deno.test("with no folder the calculator works, and file tools say how to add one", async () => {
  await using server = await Connection.open(program(["${user_config.folders}"]));
  equal(await server.ask("add", { a: 0.1, b: 0.2 }), "0.3");
  for (const [tool, args] of [["list_folder", {}], ["read_file", { path: "a" }], ["undo", {}]]) {
    match(await refusal(server, tool, args), /no allowed folder.*fileclerk install FOLDER/);
  }
});

Deno.test("the scoped line works from any directory, with no other permission", async () => {
  using home = new Home({ "a.txt": "TODO uno", "b.bin": new Uint8Array(9) });
  const before = home.snapshot();
  await using server = await Connection.open(scoped(home.root));
  match(
    await server.ask("search_in_files", { path: "~/Downloads", query: "todo" }),
    /a.txt:1:TODO uno/,
  );
  match(await server.ask("read_file", { path: "b.bin" }), /Binary file/);
  match(await server.ask("organize_folder", { path: home.root, confirm: true }), /^Moved 2 files/);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
});

Deno.test("bad lines get errors, long numbers keep their digits, and stdout is only protocol", async () => {
  const input = "not json\n[]\n" +
    request(1, "write_file", `{"content":"${"x".repeat(11_000_000)}"}`) +
    request(2, "add", '{"a":12345678901234567890123,"b":1}');
  const { code, out } = await run(program([]), input);
  const [garbled, notRpc, long, sum] = out.trim().split("\n").map((line) => JSON.parse(line));
  deepEqual([code, garbled.error.code, notRpc.error.code, long.id], [0, -32700, -32600, 1]);
  match(long.result.content[0].text, /too large.*10 MiB/);
  equal(sum.result.content[0].text, "12345678901234567890124");
});

Deno.test("a closed stdout ends the server quietly", async () => {
  const { command, args } = program([]);
  const child = new Deno.Command(command, {
    args,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  await child.stdout.cancel();
  const stdin = child.stdin.getWriter();
  await stdin.write(new TextEncoder().encode(request(1, "add", '{"a":1,"b":1}')));
  doesNotMatch(await new Response(child.stderr).text(), /error/i);
  equal((await child.status).code, 0);
  await stdin.close().catch(() => {});
});

serverTest("a long call sends progress, lets others through, and can be cancelled", {
  "big.txt": "a fairly ordinary line of text\n".repeat(2_000_000),
}, async (server) => {
  const cancel = new AbortController();
  const progressed = Promise.withResolvers();
  const slow = { path: "Downloads", query: "(\\w+\\s){3}\\w+\\d", regex: true };
  const search = server.call("search_in_files", slow, {
    signal: cancel.signal,
    onprogress: progressed.resolve,
  });
  const ending = rejects(search, /abort/i);
  ok((await progressed.promise).progress > 0);
  equal(await server.ask("add", { a: 1, b: 1 }), "2");
  cancel.abort();
  await ending;
  match(await server.ask("list_folder", { path: "Downloads" }), /big.txt/);
});

serverTest(
  "prompts name the usual jobs, and keep what the user typed as text",
  {},
  async ({ client }) => {
    deepEqual((await client.listPrompts()).prompts.map(({ name }) => name), [
      "review_spending",
      "list_invoices",
      "make_safe_to_send",
      "tidy_folder",
      "free_up_space",
      "summarize",
    ]);
    const { messages } = await client.getPrompt({
      name: "tidy_folder",
      arguments: { folder: 'My "old"\nfiles' },
    });
    match(messages[0].content.text, /tidy "My \\"old\\"\\nfiles"\./);
    await rejects(client.getPrompt({ name: "none" }), /Unknown prompt/);
  },
);
