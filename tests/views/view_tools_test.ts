import { deepEqual, equal, match, ok } from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { field, refusal, serverTest, WITH_VIEWS } from "../support/harness.ts";

const options = { capabilities: WITH_VIEWS };

serverTest(
  "a client with views gets a page for each, and tools that only they see",
  {},
  async ({ client }) => {
    const { tools } = await client.listTools();
    const withUi = (key) => tools.filter(({ _meta }) => _meta?.ui[key]);
    deepEqual(withUi("resourceUri").map(({ name }) => name), [
      "find_duplicates",
      "folder_stats",
      "query_table",
      "organize_folder",
      "move_files",
      "trash_files",
      "write_file",
      "edit_file",
      "convert_files",
      "edit_pdf",
    ]);
    deepEqual(withUi("visibility").map(({ name }) => name), [
      "view_map",
      "view_plan",
      "view_apply",
      "view_figures",
    ]);
    for (const { _meta } of withUi("resourceUri")) {
      const { contents: [{ mimeType, text }] } = await client.readResource({
        uri: _meta.ui.resourceUri,
      });
      equal(_meta["ui/resourceUri"], _meta.ui.resourceUri);
      equal(mimeType, "text/html;profile=mcp-app");
      match(text, /^<!doctype html>[^]*default-src 'none'/);
    }
  },
  options,
);

serverTest("a view applies only the ticked groups, and the chat cannot apply the plan again", {
  "a.pdf": "",
  "p.jpg": "",
  "p.xmp": "",
}, async (server, home) => {
  const plan_id = field("plan_id", await server.ask("organize_folder", { path: "Downloads" }));
  const { rows } = JSON.parse(await server.ask("view_plan", { plan_id }));
  match(
    await server.ask("view_apply", { plan_id, groups: [rows.at(-1).group] }),
    /a.pdf: unticked by the user/,
  );
  for (const args of [{ plan_id }, { path: "Downloads" }, { path: home.root }]) {
    match(
      await refusal(server, "organize_folder", { ...args, confirm: true }),
      /already applied by the user in the plan view/,
    );
  }
  deepEqual(home.files(), ["Images/p.jpg", "Images/p.xmp", "a.pdf"]);
}, options);

serverTest("a reply tells the view what it is, apart from its words", {
  "a.pdf": "",
}, async ({ client }) => {
  async function dataOf(name, args) {
    const { _meta, content: [{ text }] } = await client.callTool({ name, arguments: args });
    // For hosts that pass a view only the text.
    const again = await client.callTool({ name: "view_plan", arguments: { reply: text } });
    deepEqual(JSON.parse(again.content[0].text), _meta["fileclerk/view"]);
    return _meta["fileclerk/view"];
  }
  const { kind, planId } = await dataOf("organize_folder", { path: "Downloads" });
  equal(kind, "preview");
  const { operationId, ...applied } = await dataOf("view_apply", { plan_id: planId, groups: [0] });
  deepEqual(applied, { kind: "outcome", heading: "Moved 1 file (0 B)", hasProblems: false });
  deepEqual(await dataOf("organize_folder", { path: "Downloads" }), { kind: "nothing" });
  const undone = await dataOf("undo", { operation_id: operationId, confirm: true });
  equal(undone.heading, 'Undone: Organise "Downloads"');
}, options);

serverTest(
  "a map is bounded, and still accounts for every byte",
  Object.fromEntries(
    Array.from({ length: 2500 }, (_, n) => [`d${n % 1200}/s/${n}.pdf`, "x".repeat(n % 7)]),
  ),
  async (server) => {
    const { top } = JSON.parse(await server.ask("view_map", { path: "Downloads" }));
    const leaves = (node) => node.children?.flatMap(leaves) ?? [node];
    const sum = (key) => leaves(top).reduce((total, leaf) => total + leaf[key], 0);
    deepEqual([sum("files"), sum("size"), top.split], [2500, 7497, { PDFs: 7497 }]);
    ok(leaves(top).length <= 2000);
  },
  options,
);

serverTest(
  "a map lists every subfolder, the undrawn and the empty too",
  Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`d${n}/a.pdf`, "x"])),
  async (server, home) => {
    Deno.mkdirSync(home.at("empty"));
    const { top } = JSON.parse(await server.ask("view_map", { path: "Downloads" }));
    equal([...top.children, ...top.undrawn].filter(({ kind }) => kind === "folder").length, 1101);
  },
  options,
);

serverTest("--html refuses a place where it cannot save, before any work", {}, async (_, home) => {
  const missing = await home.run(["stats", "Downloads", "--html", "nope/x.html"]);
  deepEqual([missing.code, missing.out], [1, ""]);
  match(missing.err, /there is no folder ".*nope"/);
  const empty = await home.run(["stats", "Downloads", "--html", ""]);
  deepEqual([empty.code, empty.out], [2, ""]);
  match(empty.err, /--html needs the name of a file/);
});

serverTest(
  "after a call is cancelled in mid-change, a view learns how many files had moved",
  Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`${n}.pdf`, ""])),
  async (server, home) => {
    const args = { path: "Downloads", confirm: true };
    const stop = new AbortController();
    const call = server.call("organize_folder", args, { signal: stop.signal }).catch(() => {});
    const hasBegun = () => [...Deno.readDirSync(home.root)].length < 590;
    while (!hasBegun()) await setImmediate();
    stop.abort();
    await call;
    const cancelled = JSON.stringify({ confirm: true, path: "Downloads" });
    const { data } = JSON.parse(await server.ask("view_plan", { cancelled }));
    const { heading } = JSON.parse(
      await server.ask("view_plan", { operation_id: data.operationId }),
    );
    const moved = home.files().filter((name) => name.startsWith("PDFs/")).length;
    equal(heading, moved < 600 ? `${moved} of 600 moved` : "Moved 600 files (0 B)");
  },
  options,
);
