/** The plan view must say what is so, whatever has happened since the preview. */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { field, serverTest, WITH_VIEWS } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { openView } from "./chat.ts";

const options = { capabilities: WITH_VIEWS };
const path = "Downloads";
const FOUR = { "a.pdf": "a", "b.pdf": "b", "c.pdf": "c", "d.pdf": "d" };

const organise = (server) => openView(server, "organize_folder", { path });
const press = ({ view }, name) => view.getByRole("button", { name }).press("Enter");
const heading = ({ view }, name) => view.getByRole("heading", { name }).waitFor();
const tick = ({ view }, name) => view.getByRole("checkbox", { name, exact: true });
const row = ({ view }, hasText) => view.locator(".row").filter({ hasText }).waitFor();
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
async function until(isSo) {
  while (!isSo()) await sleep(20);
}

serverTest(
  "a file that has gone is counted out of Apply and of Undo",
  FOUR,
  async (server, home) => {
    await using chat = await organise(server);
    await tick(chat, "b.pdf").waitFor();
    Deno.removeSync(home.at("b.pdf"));
    await press(chat, "Apply");
    await heading(chat, "3 of 4 moved");
    await row(chat, /b\.pdf.*no longer there/);

    Deno.renameSync(home.at("PDFs/c.pdf"), home.at("elsewhere"));
    await press(chat, "Undo");
    await heading(chat, "2 of 3 put back");
    await row(chat, /c\.pdf.*not put back: /);
    ok(await hasFocus(chat.view.getByRole("button", { name: "Undo" })));
    Deno.mkdirSync(home.at("PDFs"), { recursive: true });
    Deno.renameSync(home.at("elsewhere"), home.at("PDFs/c.pdf"));
    await press(chat, "Undo");
    await heading(chat, "Undone");
    deepEqual(home.files(), ["a.pdf", "c.pdf", "d.pdf"]);
  },
  options,
);

serverTest("a reopened plan marks what has changed or gone", FOUR, async (server, home) => {
  await using chat = await organise(server);
  home.plant({ "a.pdf": "longer" });
  Deno.removeSync(home.at("b.pdf"));
  await chat.reopen();
  await row(chat, /a\.pdf.*changed after the preview/);
  await row(chat, /b\.pdf.*no longer there/);
  equal(await tick(chat, "a.pdf").isChecked(), false);
  await chat.view.getByRole("button", { name: "Apply to 2" }).waitFor();
}, options);

serverTest("moves that depend on each other tick together", {
  "12.txt": "12",
  "13.txt": "13",
  "14.txt": "14",
  "x.txt": "x",
}, async (server, home) => {
  const moves = [["12", "13"], ["13", "14"], ["14", "15"], ["x", "y"]]
    .map(([from, to]) => ({ from: `${from}.txt`, to: `${to}.txt` }));
  await using chat = await openView(server, "move_files", { moves });
  await tick(chat, "14.txt").press("Space");
  await chat.view.getByText("1 of 4 items ticked").waitFor();
  equal(await tick(chat, "12.txt").isChecked(), false);
  ok(await hasFocus(tick(chat, "14.txt")));
  await press(chat, "Apply to 1");
  await heading(chat, "Renamed 1 file");
  deepEqual(home.files(), ["12.txt", "13.txt", "14.txt", "y.txt"]);
}, options);

serverTest(
  "applied and undone are remembered, across a restart too",
  FOUR,
  async (server, home) => {
    await using chat = await openView(server, "trash_files", { paths: ["a.pdf", "b.pdf"] });
    await press(chat, "Apply");
    await heading(chat, "Trashed 2 files");
    await using restarted = await home.serve([], WITH_VIEWS);
    chat.server = restarted;
    // Some hosts pass on only the reply's text.
    await chat.reopen({ content: chat.result.content });
    await row(chat, /a\.pdf.*trashed/);
    await press(chat, "Undo");
    await heading(chat, "Undone");
    for (const asked of [restarted, server]) {
      chat.server = asked;
      await chat.reopen();
      await heading(chat, "Undone");
      equal(await chat.view.getByRole("button", { name: /Undo|Apply/ }).count(), 0);
    }
  },
  options,
);

serverTest("what the chat did and undid shows in its view", FOUR, async (server) => {
  await using chat = await openView(server, "organize_folder", { path, confirm: true });
  await heading(chat, "Moved 4 files");
  await server.ask("undo", { confirm: true });
  await chat.reopen();
  await heading(chat, "Undone");
}, options);

serverTest(
  "a plan that a restart has lost says that nothing was changed",
  FOUR,
  async (server, home) => {
    await using chat = await organise(server);
    await using restarted = await home.serve([], WITH_VIEWS);
    chat.server = restarted;
    await chat.reopen();
    await chat.view.locator(".state.empty").getByText("Nothing was changed").waitFor();
  },
  options,
);

serverTest("Apply counts the ticked rows that the filter hides", FOUR, async (server) => {
  await using chat = await organise(server);
  await chat.view.getByRole("searchbox").fill("a.pdf");
  await chat.view.getByRole("button", { name: "Apply to 4 (3 hidden by the filter)" }).waitFor();
  ok(await hasFocus(chat.view.getByRole("searchbox")));
}, options);

serverTest(
  "unticked rows stay out, when reopened and from the chat",
  FOUR,
  async (server, home) => {
    await using chat = await organise(server);
    await tick(chat, "c.pdf").uncheck();
    await until(() => chat.calls.some(({ unticked }) => unticked));
    await chat.reopen();
    await chat.view.getByText("3 of 4 items ticked").waitFor();
    equal(await tick(chat, "c.pdf").isChecked(), false);

    await using other = await home.serve();
    const plan_id = field("plan_id", chat.result.content[0].text);
    const reply = await other.ask("organize_folder", { path, plan_id, confirm: true });
    match(reply, /^Moved 3 files[^]*c\.pdf: unticked by the user/);
    ok(home.files().includes("c.pdf"));
    await chat.reopen();
    await heading(chat, "Moved 3 files");
    await row(chat, /c\.pdf.*unticked/);
  },
  options,
);

serverTest("a request or a reply that is lost can be tried again", FOUR, async (server, home) => {
  await using chat = await organise(server);
  const never = new Promise(() => {});
  chat.intercept = (name, call) => name === "view_apply" ? never : call();
  await press(chat, "Apply");
  await chat.view.getByRole("alert").getByText("no reply yet").waitFor();
  chat.intercept = (name, call) => name === "view_apply" ? call().then(() => never) : call();
  await press(chat, "Apply");
  await heading(chat, "Moved 4 files");
  chat.intercept = (name, call) => name === "undo" ? Promise.reject(new Error("Closed")) : call();
  await press(chat, "Undo");
  await chat.view.getByRole("alert").getByText("Closed").waitFor();
  chat.intercept = (_name, call) => call();
  await press(chat, "Undo");
  await heading(chat, "Undone");
  deepEqual(home.files(), Object.keys(FOUR));
}, options);

serverTest("names show as they are, with the base folder, and a folder as a folder", {
  "tax, in full.txt": "",
  "photo\u202egpj.exe": "",
  "old/a.txt": "a",
  "old/b.txt": "b",
}, async (server, home) => {
  const paths = ["tax, in full.txt", "photo\u202egpj.exe", "old"];
  await using chat = await openView(server, "trash_files", { paths });
  const shown = async () => {
    await chat.view.locator(".place").getByText(home.root).waitFor();
    await row(chat, "tax, in full.txt");
    await row(chat, "photo\\u202egpj.exe");
    await chat.view.getByRole("img", { name: "Folder" }).waitFor();
  };
  await shown();
  await row(chat, /old\/2 items/);
  await press(chat, "Apply");
  await heading(chat, "Trashed 2 files and 1 folder");
  await shown();
}, options);

const png = await noise(60, 40, "image/png");

serverTest(
  "thumbnails are fetched as they scroll into sight",
  Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`${100 + n}.png`, png])),
  async (server) => {
    await using chat = await organise(server);
    const pictureOf = (name) => chat.view.locator("label").filter({ hasText: name }).locator("img");
    await pictureOf("100.png").waitFor();
    const list = chat.view.locator(".checklist");
    while (await tick(chat, "249.png").count() === 0) {
      await list.evaluate((all) => all.scrollBy(0, 1e6));
    }
    await list.evaluate((all) => all.scrollBy(0, 1e6));
    equal(
      await pictureOf("249.png").evaluate((img) => img.decode().then(() => img.naturalWidth)),
      60,
    );
    ok(!chat.calls.some(({ picture }) => picture?.endsWith("150.png")));
  },
  options,
);
