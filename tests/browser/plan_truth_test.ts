/** What the plan view says, and tells the model, is what happened on the disk. */
import { deepEqual, doesNotMatch, equal, match, notEqual, ok } from "node:assert/strict";
import { pdf } from "../../scripts/support/pdf.ts";
import { zip } from "../support/documents.ts";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { openView, USERS } from "./chat.ts";
import { seaside } from "./seaside.ts";

const path = "Downloads";
const button = ({ view }, name) => view.getByRole("button", { name });
const heading = ({ view }, name) => view.getByRole("heading", { name }).waitFor();
const row = ({ view }, hasText) => view.locator(".row").filter({ hasText });
const photo = await seaside();
const other = await noise(60, 40, "image/jpeg");
const archive = await zip({ "x/a.txt": "a".repeat(3000), "x/b.txt": "b".repeat(1000) });

for (const { use, ...look } of USERS) {
  const test = (name, files, body) =>
    serverTest(`${name} (${look.width} px)`, files, body, { capabilities: WITH_VIEWS });

  test("what could no longer be done keeps its real reason", {
    "a.pdf": "a",
    "b.pdf": "b",
    "c.pdf": "c",
    "d.pdf": "d",
    "e.pdf": "e",
  }, async (server, home) => {
    await using chat = await openView(server, "organize_folder", { path }, look);
    await chat.view.getByRole("checkbox", { name: "e.pdf" }).press("Space");
    while (!chat.calls.some(({ unticked }) => unticked)) await chat.page.waitForTimeout(20);
    Deno.removeSync(home.at("a.pdf"));
    home.plant({ "b.pdf": "longer", "PDFs/c.pdf": "another" });
    await chat.reopen();
    await use(button(chat, "Apply to 1"));
    await heading(chat, "1 of 4 moved");
    const told = await chat.told();
    for (
      const reason of [
        /a\.pdf.*no longer there/,
        /b\.pdf.*changed after/,
        /c\.pdf.*has taken/,
        /e\.pdf.*unticked/,
      ]
    ) {
      await row(chat, reason).waitFor();
      match(told, reason);
    }
    equal(told.match(/unticked/g).length, 1);
    await chat.look("not-done");
  });

  test("duplicates show the copy that stayed, and one whose keeper has gone says so", {
    "a.txt": "a",
    "a (1).txt": "a",
    "playa.jpg": photo,
    "playa (1).jpg": photo,
  }, async (server, home) => {
    await using chat = await openView(server, "trash_files", { duplicates_in: path }, look);
    Deno.removeSync(home.at("a.txt"));
    await chat.reopen();
    await use(button(chat, "Apply to 1"));
    await heading(chat, "1 of 2 trashed");
    await row(chat, "Copies of playa.jpg").locator("img").waitFor();
    await row(chat, /a \(1\).*copy to keep is no longer there/).waitFor();
    match(await chat.told(), /a \(1\).txt: the copy to keep is no longer there/);
  });

  test("a folder that is copied, unpacked or trashed has its size", {
    "old/a.txt": "a".repeat(2000),
    "x.zip": archive,
  }, async (server, home) => {
    const calls = [
      ["move_files", { moves: [{ from: "old", to: "new" }], copy: true }, "Copied 1 folder (2 kB)"],
      ["convert_files", { inputs: [{ path: "x.zip" }], to: "out/" }, "Made 1 folder (4 kB)"],
    ];
    for (const [tool, args, words] of calls) {
      await using chat = await openView(server, tool, { ...args, confirm: true }, look);
      await heading(chat, words);
      await use(button(chat, "Undo"));
      await row(chat, "removed").waitFor();
      equal(await row(chat, "put back").count(), 0);
      match(await chat.told(), /1 new item removed/);
      doesNotMatch(await chat.told(), /restored/);
    }
    const unpacking = { inputs: [{ path: "x.zip" }], to: "out/" };
    await using pending = await openView(server, "convert_files", unpacking, look);
    await row(pending, "x.zip → out/").waitFor();
    await using chat = await openView(
      server,
      "trash_files",
      { paths: ["old"], confirm: true },
      look,
    );
    await heading(chat, "Trashed 1 folder (2 kB)");
    Deno.removeSync(home.at(".fileclerk/trash"), { recursive: true });
    await chat.reopen();
    await row(chat, "the trash was emptied").waitFor();
    equal(await button(chat, "Undo").count(), 0);
  });

  test(
    "a cancelled call shows what it had done",
    { "a.pdf": "a", "b.pdf": "b" },
    async (server, home) => {
      const args = { path, confirm: true };
      await using chat = await openView(server, "organize_folder", args, {
        ...look,
        isPending: true,
      });
      const cancel = async () => {
        await chat.view.getByText("Looking through").waitFor();
        await chat.page.waitForFunction("globalThis.isReady");
        await chat.page.evaluate(() => globalThis.bridge.sendToolCancelled({}));
      };
      await cancel();
      await chat.view.getByText("cannot say whether files were changed").waitFor();
      await server.ask("organize_folder", args);
      await chat.reopen();
      await cancel();
      await heading(chat, "Moved 2 files");
      match(await chat.told(), /cancelled, but[^]*Moved 2 files/);
      await use(button(chat, "Undo"));
      await heading(chat, "Undone");
      deepEqual(home.files(), ["a.pdf", "b.pdf"]);
    },
  );

  test("a conversion's row has its pages, turns, limit and inputs, and no size", {
    "a.pdf": pdf(["1", "2", "3"]),
    "playa.jpg": photo,
  }, async (server) => {
    const inputs = [{ path: "a.pdf", pages: "3, 1", rotate: 90 }, { path: "playa.jpg" }];
    await using chat = await openView(server, "convert_files", {
      inputs,
      to: "b.pdf",
      max_size: "2MB",
    }, look);
    await row(chat, /3 pages, at most 2 MB.*a\.pdf, pages 3, 1, turned 90°.*playa\.jpg$/).waitFor();
    doesNotMatch(await chat.view.locator("main").innerText(), /\d k?B/);
  });

  test(
    "an undo that put nothing back does not say that it did",
    { "a.pdf": "a" },
    async (server, home) => {
      await using chat = await openView(
        server,
        "trash_files",
        { paths: ["a.pdf"], confirm: true },
        look,
      );
      await heading(chat, "Trashed 1 file");
      Deno.removeSync(home.at(".fileclerk/trash"), { recursive: true });
      await use(button(chat, "Undo"));
      await row(chat, "the trash was emptied").waitFor();
      match(await chat.told(), /Not undone/);
      doesNotMatch(await chat.told(), /undid/);
    },
  );

  test("photos that swap names are renamed, and keep their own thumbnails", {
    "a.jpg": photo,
    "b.jpg": other,
  }, async (server, home) => {
    const moves = [{ from: "a.jpg", to: "b.jpg" }, { from: "b.jpg", to: "a.jpg" }];
    await using chat = await openView(server, "move_files", { moves }, look);
    const thumbnail = (text) => row(chat, text).locator("img").getAttribute("src");
    const before = await thumbnail("a.jpg → b.jpg");
    notEqual(await thumbnail("b.jpg → a.jpg"), before);
    await chat.view.getByText("ticked to rename").waitFor();
    await button(chat, /^Downloads ?\//).waitFor();
    await use(button(chat, "Apply"));
    await heading(chat, "Renamed 2 files");
    equal(await thumbnail("a.jpg → b.jpg"), before);
    await use(button(chat, "Undo"));
    await row(chat, /a\.jpg → b\.jpg.*renamed back/).waitFor();

    const again = await server.client.callTool({ name: "move_files", arguments: { moves } });
    await using restarted = await home.serve([], WITH_VIEWS);
    chat.server = restarted;
    await chat.reopen(again);
    await chat.view.getByText("This plan has expired").waitFor();
  });

  test("a map's labels have whole lines, and loose files have one", {}, async (server, home) => {
    const sizes = {
      "big/a.mp4": 900,
      "small/a.mp3": 70,
      "b.pdf": 75,
      "c.zip": 50,
      "d.jpg": 32,
      "e.doc": 20,
    };
    for (const [name, size] of Object.entries(sizes)) {
      home.plant({ [name]: "x".repeat(size * 1000) });
    }
    await using chat = await openView(server, "folder_stats", { path }, look);
    for (const name of ["b.pdf", "c.zip", "d.jpg", "e.doc"]) {
      await chat.view.locator(".label").getByText(name).waitFor();
    }
    const areWhole = await chat.view.locator(".label").evaluateAll((labels) =>
      labels.map((label) => label.offsetHeight <= label.parentElement.offsetHeight)
    );
    ok(areWhole.every(Boolean));
    await chat.look("labels");
  });
}
