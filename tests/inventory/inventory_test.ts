import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { isOnlineOnly } from "../../lib/walk/kinds.ts";
import { refusal, serverTest } from "../support/harness.ts";

const path = "Downloads";
const FILES = {
  "Canción (1).MP3": "x".repeat(3000),
  "setup.exe": "x".repeat(2000),
  "docs/a.pdf": "x".repeat(500),
  "docs/deep/b.PDF": "x".repeat(40),
  "README": "x",
};
const found = async (server, args) =>
  (await server.ask("find_files", { path, ...args })).match(/^\S.*(?= \([\d.]+ k?B, )/gm) ?? [];

serverTest("folder_stats counts, ranks, and ends with leads", FILES, async (server, home) => {
  home.touch("setup.exe", "2020-01-01");
  home.touch("README", "2090-01-01");
  const reply = await server.ask("folder_stats", { path });
  match(reply, /^5 files, 2 folders, 5.54 kB in total \(5541 bytes\)$/m);
  match(reply, /By extension:\n {2}.pdf: 2 files, 540 B\n {2}\(no extension\): 1 file/);
  match(
    reply,
    /Largest files:\n {2}Canción[^]*Smallest files:\n {2}README[^]*modified:\n {2}README[^]*subfolders:\n {2}docs\/: 2 files, 540 B/,
  );
  match(
    reply,
    /Leads for a clean-up:\n {2}Installers older than 30 days: 1 file, 2 kB\n {4}setup.exe/,
  );
});

serverTest("list_folder gives the allowed folders, a list or a tree", FILES, async (server) => {
  match(await server.ask("list_folder"), /Downloads \(writable\)/);
  const list = await server.ask("list_folder", { path, sort: "size" });
  match(list, /: 3 files, 1 folder\n\nCanción \(1\).MP3 \(file, 3 kB, \d{4}-.*\nsetup.exe/);
  doesNotMatch(list, /a.pdf/);
  match(
    await server.ask("list_folder", { path, depth: 3 }),
    /\ndocs\/ .*\n {2}docs\/deep\/ .*\n {4}docs\/deep\/b.PDF/,
  );
});

serverTest(
  "long lists page without a gap or a repeat",
  Object.fromEntries(Array.from({ length: 450 }, (_, n) => [`f${n}`, ""])),
  async (server, home) => {
    for (const [tool, sort] of [["list_folder", "name"], ["find_files", "size"]]) {
      const names = [];
      for (let offset = "0"; offset;) {
        const reply = await server.ask(tool, { path, sort, offset });
        names.push(...reply.match(/^f\d+/gm));
        offset = /offset: (\d+)/.exec(reply)?.[1];
      }
      deepEqual(names, home.files());
    }
  },
);

serverTest(
  "find_files takes words, globs, categories, sizes and dates",
  FILES,
  async (server, home) => {
    home.touch("docs/a.pdf", "2024-03-09T10:00:00");
    for (const name of ["cancion", "* (1).mp3", "CANCIÓN".normalize("NFD")]) {
      deepEqual(
        await found(server, { name }),
        ["Canción (1).MP3"],
      );
    }
    deepEqual(await found(server, { name: "*.pdf", sort: "date" }), [
      "docs/deep/b.PDF",
      "docs/a.pdf",
    ]);
    deepEqual(await found(server, { category: "instaladores" }), ["setup.exe"]);
    deepEqual(await found(server, { min_size: "0,5 KB", max_size: 2000, sort: "size" }), [
      "setup.exe",
      "docs/a.pdf",
    ]);
    deepEqual(
      await found(server, { modified_after: "2024-03-09", modified_before: "2024-03-10" }),
      ["docs/a.pdf"],
    );
    match(
      await server.ask("find_files", { path, max_results: 1 }),
      /^Found 5 files, 5.54 kB in total/,
    );
    match(
      await refusal(server, "find_files", { path, modified_after: "03/09/2024" }),
      /not an ISO date/,
    );
    match(await refusal(server, "find_files", { path, min_size: "1,500MB" }), /ambiguous/);
    match(await refusal(server, "find_files", { path, category: "stuff" }), /Use one of: PDFs/);
  },
);

serverTest("duplicates are whole equal contents, never empty files or hard links", {
  "report (1).pdf": "r".repeat(9000),
  "report - Copy.pdf": "r".repeat(9000),
  "old/report.pdf": "r".repeat(9000),
  "nearly.pdf": `${"r".repeat(8999)}!`,
  "a.txt": "same",
  "b.txt": "same",
  "linked": "linked",
  "empty1": "",
  "empty2": "",
}, async (server, home) => {
  Deno.linkSync(home.at("linked"), home.at("linked too"));
  home.touch("b.txt", "2020-01-01");
  const reply = await server.ask("find_duplicates", { path });
  match(reply, /^Found 2 groups of duplicates: 3 extra copies, 18 kB to reclaim/);
  deepEqual(reply.match(/(?<=keep: ).*/g), ["old/report.pdf", "b.txt"]);
  doesNotMatch(reply, /nearly|empty|copy: linked/);
  match(await server.ask("find_duplicates", { path, min_size: "1KB" }), /^Found 1 group /);
});

Deno.test("a size with no blocks means online-only where that is reliable", () => {
  for (const [os, expected] of [["darwin", true], ["windows", true], ["linux", false]]) {
    equal(isOnlineOnly({ size: 1e6, blocks: 0 }, os), expected);
  }
  equal(isOnlineOnly({ size: 100, blocks: 0 }, "windows"), false);
});
