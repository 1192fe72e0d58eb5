/** These call the tools without a client, since only a session can be given a shorter deadline. */
import { deepEqual, match, ok } from "node:assert/strict";
import { Catalogue } from "../../lib/app/catalogue.ts";
import { Session } from "../../lib/app/session.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { FEATURES } from "../../tools/mod.ts";
import { Home } from "../support/harness.ts";

const catalogue = new Catalogue(FEATURES, "en");
const settingsOf = (home) => ({
  scope: { roots: [home.root], exclude: [], readOnly: false },
  deadlineMs: 0,
});

Deno.test("at the deadline a result is labelled partial, and a change is not begun", async () => {
  using home = new Home({ "a.txt": "x", "b/c.txt": "x" });
  const session = new Session(settingsOf(home));
  const call = async (name, args = {}) =>
    (await session.call(catalogue.find(name), { path: "Downloads", ...args })).text;
  for (const name of ["folder_stats", "find_files", "find_duplicates"]) {
    match(await call(name), /PARTIAL RESULT/);
  }
  match(await call("search_in_files", { query: "x" }), /PARTIAL RESULT/);
  match(await call("list_folder", { depth: 2 }), /PARTIAL RESULT/);
  match(await call("organize_folder", { confirm: true }), /a.txt: not looked at, as time ran out/);
  deepEqual(home.files(), ["a.txt", "b/c.txt"]);
  await session.close();
});

Deno.test("a search cut short says how many documents remain, and the next carries on", async () => {
  using home = new Home(
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}.pdf`, pdf([`boiler ${n}`])])),
  );
  const session = new Session({ ...settingsOf(home), deadlineMs: 45_000 });
  const search = (options) =>
    session.call(
      catalogue.find("search_in_files"),
      { path: "Downloads", query: "boiler" },
      options,
    );
  // Stopping on a sign of progress, rather than on the clock, makes the cut certain.
  const stop = new AbortController();
  const cut = await search({
    signal: stop.signal,
    progress: (message) => /left to search/.test(message) && stop.abort(),
  });
  const [, found, left] =
    /^Found (\d+) matches[^]*PARTIAL.* (\d+) documents remain; the same call again/.exec(cut.text);
  ok(Number(found) > 0 && Number(found) + Number(left) === 200);
  match((await search()).text, /^Found 200 matches in 200 files\n\n/);
  await session.close();
});
