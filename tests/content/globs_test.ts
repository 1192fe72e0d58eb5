/** Every tool reads a glob the same way. */
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { spreadBraces } from "../../lib/text/glob_syntax.ts";
import { Connection } from "../../scripts/support/client.ts";
import { apply, convert, move } from "../support/changes.ts";
import { zip } from "../support/documents.ts";
import { Home, IS_WINDOWS, program, refusal, serverTest } from "../support/harness.ts";

const rent = (amount: number) => `what,amount\nrent,${amount}\n`;
const FILES = {
  "a/one.csv": rent(1),
  "a/~$other.csv": "lock",
  "a/note.txt": "rent note",
  "b/two.CSV": rent(20),
  "c/three.csv": rent(300),
  "c/copy of one.csv": rent(1),
  "old.zip": zip({ "2024/four.csv": rent(4000), "2024/x.txt": "rent", "five.csv": rent(50_000) }),
};
const BOTH = "{a/o*.csv,b/*.csv}";
const sum = (server, path) => server.ask("query_table", { path, sql: "SELECT sum(amount) FROM t" });

Deno.test("only braces that span folders are spread", () => {
  deepEqual(spreadBraces("x/{a/*.{csv,tsv}, b/*}.gz"), ["x/a/*.{csv,tsv}.gz", "x/b/*.gz"]);
  deepEqual(spreadBraces("{a,b}/*.csv"), ["{a,b}/*.csv"]);
  deepEqual(spreadBraces("{a/b}"), ["{a/b}"]);
});

serverTest("braces span folders in every tool that reads", FILES, async (server) => {
  const calls = {
    read_file: {},
    list_folder: {},
    find_files: {},
    folder_stats: {},
    search_in_files: { query: "rent" },
    find_documents: { query: "rent" },
  };
  for (const [tool, args] of Object.entries(calls)) {
    const reply = await server.ask(tool, { path: BOTH, ...args });
    match(reply, /a\/one\.csv/, tool);
    match(reply, /b\/two\.CSV/, tool);
    doesNotMatch(reply, /three|note|four/, tool);
  }
  match(await sum(server, BOTH), /^21$/m);
  match(await server.ask("find_duplicates", { path: "{a/*,c/*}" }), /copy of one/);
  doesNotMatch(await server.ask("find_duplicates", { path: BOTH }), /copy of one/);
});

serverTest("and in every tool that changes", FILES, async (server, home) => {
  await convert(server, "both.zip", BOTH);
  match(await sum(server, "both.zip/{a/one.csv,b/two.CSV}"), /^21$/m);
  await move(server, [BOTH, "d/"]);
  deepEqual(home.files().filter((name) => name.startsWith("d/")), ["d/one.csv", "d/two.CSV"]);
  await server.ask("undo", { paths: [BOTH], confirm: true });
  equal(home.text("b/two.CSV"), rent(20));
  await apply(server, "edit_file", { path: "b/*", edits: [{ old_text: "20", new_text: "25" }] });
  equal(home.text("b/two.CSV"), rent(25));
  const edits = [{ old_text: "rent", new_text: "x" }];
  match(await refusal(server, "edit_file", { path: BOTH, edits }), /2 files fit it/);
  await apply(server, "trash_files", { paths: [BOTH] });
  deepEqual(home.files().filter((name) => /^[ab]\//.test(name)), ["a/note.txt", "a/~$other.csv"]);
});

serverTest("a file is taken once, and a branch with none is an error", FILES, async (server) => {
  match(await sum(server, "{a/*.csv,a/one.*,old.zip/**/*.csv}"), /^54001$/m);
  match(await refusal(server, "query_table", { path: "{a/*.csv,b/*.xls}" }), /"b\/\*\.xls"/);
});

serverTest("a glob goes on inside an archive", FILES, async (server) => {
  const path = "old.zip/*/*.csv";
  for (
    const [tool, args] of [["read_file"], ["list_folder"], ["search_in_files", { query: "rent" }]]
  ) {
    const reply = await server.ask(tool, { path, ...args });
    match(reply, /old\.zip\/2024\/four\.csv/, tool);
    doesNotMatch(reply, /five|x\.txt/, tool);
  }
  match(await refusal(server, "trash_files", { paths: [path] }), /read-only/);
});

serverTest("read_file names the matches that it has no room for", {
  ...Object.fromEntries(Array.from({ length: 52 }, (_, n) => [`n${100 + n}.txt`, `note ${n}`])),
  ".n999.txt.icloud": "stub",
}, async (server) => {
  const reply = await server.ask("read_file", { path: "*.txt" });
  match(reply, /note 49\n/);
  match(reply, /first 50 files are read\. Not read: n150\.txt, n151\.txt/);
  match(reply, /online-only.*n999\.txt/);
});

Deno.test("a glob may span allowed folders, and one with no folder finds its own", async () => {
  using home = new Home({ "one.csv": rent(1), "../Papers/two.csv": rent(20) });
  const roots = [home.root, join(home.path, "Papers")];
  await using server = await Connection.open({ ...program(roots), env: home.env });
  match(await sum(server, "{Downloads/*.csv,Papers/*.csv}"), /^21$/m);
  match(await server.ask("read_file", { path: "t*.csv" }), /rent,20/);
  match(await refusal(server, "read_file", { path: "*.csv" }), /more than one allowed folder/);
});

serverTest("a member whose own name looks like a glob is that member", {
  "a.zip": zip({
    "Coming?.zip": zip({ "map.txt": "north" }),
    "[12].csv": rent(1),
    "x/1.csv": rent(20),
    "x/2.csv": rent(300),
    "1.csv": rent(4000),
  }),
}, async (server) => {
  match(await server.ask("read_file", { path: "a.zip/Coming?.zip/map.txt" }), /north/);
  match(await server.ask("list_folder", { path: "a.zip/Coming?.zip" }), /map\.txt/);
  match(await sum(server, "a.zip/[12].csv"), /^1$/m);
  match(await sum(server, "a.zip/x/[12].csv"), /^320$/m);
}, { ignore: IS_WINDOWS });
