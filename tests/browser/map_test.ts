import { equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { openPage, openView } from "./chat.ts";

const options = { capabilities: WITH_VIEWS };
const path = "Downloads";
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
const folderRow = (view, name) => view.getByRole("navigation").getByRole("button", { name });

serverTest("the map shows the trash, and reaches a small folder and a file by keyboard", {
  "film.mp4": "",
  "old.iso": "",
  "tiny/deep/note.txt": "x",
}, async (server, home) => {
  Deno.truncateSync(home.at("film.mp4"), 3e9);
  Deno.truncateSync(home.at("old.iso"), 1e9);
  await server.ask("trash_files", { paths: ["old.iso"], confirm: true });
  await using chat = await openView(server, "folder_stats", { path });
  await using saved = await openPage();
  await home.run(["stats", path, "--html", "map.html"]);
  await saved.page.goto(pathToFileURL(join(home.path, "map.html")).href);
  for (const view of [chat.view, saved.page]) {
    await view.getByRole("listitem").filter({ hasText: "Trash25% · 1 GB" }).waitFor();
    match(await view.locator(".place").textContent(), /Downloads · measured \d{4}-\d\d-\d\d/);
    const tile = view.getByRole("img", { name: "film.mp4, 3 GB" });
    await tile.focus();
    ok(await hasFocus(tile));
    await folderRow(view, "tiny").press("Enter");
    await folderRow(view, "deep").press("Enter");
    await view.getByRole("img", { name: "note.txt" }).press("Escape");
    ok(await hasFocus(folderRow(view, "deep")));
  }
}, options);

serverTest("the map can be refreshed, and says when a folder has gone", {
  "trips/a.mp4": "x".repeat(900),
}, async (server, home) => {
  await using chat = await openView(server, "folder_stats", { path });
  const { view } = chat;
  await view.getByText("900 B in 1 file").waitFor();
  home.plant({ "b.pdf": "x".repeat(50) });
  await view.getByRole("button", { name: "Refresh" }).press("Enter");
  await view.getByText("950 B in 2 files").waitFor();
  ok(await hasFocus(view.getByRole("button", { name: "Refresh" })));
  Deno.removeSync(home.at("trips"), { recursive: true });
  await folderRow(view, "trips").click();
  await view.getByRole("alert").getByText("This folder has gone").waitFor();
  await view.getByRole("button", { name: "Back" }).click();
  await view.getByText("50 B in 1 file").waitFor();
  equal(await view.getByRole("navigation").count(), 0);
}, options);
