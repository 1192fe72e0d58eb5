/** One small edit of each real Word and Excel file in the public test sets. */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unzip } from "../../scripts/support/zip.ts";
import { apply } from "../support/changes.ts";
import { bodyOf, refusal, serverTest } from "../support/harness.ts";
import { DOCUMENTS, HARD_DOCUMENTS } from "../support/public_documents.ts";

const folders = [DOCUMENTS, HARD_DOCUMENTS].filter((folder) => existsSync(folder));
const ignore = folders.length === 0;
/** All their text is imported HTML, or a drop-down. */
const ONLY_IN_WORD = { "testAltChunkHTML.docx": "emphasized", "checked_drop1.docx": "PIlihan" };

serverTest(
  `a small edit of a public document changes nothing else${
    ignore ? " (skipped: no such folder)" : ""
  }`,
  {},
  async (server, home) => {
    const read = async (path) =>
      bodyOf(await server.ask("read_file", { path, max_chars: 36_000 })).split("\n--- Picture")[0];
    for (const folder of folders) {
      for (const { name: path } of Deno.readDirSync(folder)) {
        if (!/\.(docx|xlsx)$/.test(path) || path.includes("protected")) continue;
        const original = Deno.readFileSync(join(folder, path));
        home.plant({ [path]: original });
        const before = await read(path);
        if (path in ONLY_IN_WORD) {
          const edits = [{ old_text: ONLY_IN_WORD[path], new_text: "x" }];
          match(await refusal(server, "edit_file", { path, edits }), /only Word can edit/);
          continue;
        }
        if (path.endsWith(".docx")) {
          const word = before.match(/\b[A-Z]\w{3,}/g).find((one) => before.split(one).length === 2);
          await apply(server, "edit_file", {
            path,
            edits: [{ old_text: word, new_text: "Cambio" }],
          });
          equal(await read(path), before.replace(word, "Cambio"), path);
        } else {
          const sheet = /--- Sheet: (.*) ---/.exec(before)![1];
          await apply(server, "edit_file", {
            path,
            sheet,
            cells: [{ cell: "Z1", value: "Cambio" }],
          });
          equal(
            (await read(path)).replace(/ \| Z1: Cambio|^Z1: Cambio\n/m, ""),
            before.replace(`${sheet} ---\n[Empty]\n`, `${sheet} ---\n`),
            path,
          );
        }
        const [was, is] = [original, Deno.readFileSync(home.at(path))].map(unzip);
        deepEqual(Object.keys(is), Object.keys(was), path);
        const changed = Object.keys(was).filter((part) => !was[part].equals(is[part]));
        ok(
          changed.filter((part) => part !== "xl/workbook.xml").length === 1,
          `${path}: ${changed}`,
        );
      }
    }
  },
  { ignore },
);
