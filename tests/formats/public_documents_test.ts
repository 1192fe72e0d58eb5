/** Real files from other projects' test sets. FILECLERK_DOCUMENTS and FILECLERK_HARD_DOCUMENTS name their folders. */
import { equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Connection } from "../../scripts/support/client.ts";
import { program } from "../support/harness.ts";
import { DOCUMENTS as folder, HARD_DOCUMENTS as hardFolder } from "../support/public_documents.ts";

const ignore = !existsSync(join(folder, "MANIFEST.tsv"));

Deno.test(
  `public documents give their known contents${ignore ? " (skipped: no such folder)" : ""}`,
  { ignore },
  async () => {
    await using server = await Connection.open(program(["--read-only", "--no-cache", folder]));
    for (
      const row of Deno.readTextFileSync(join(folder, "MANIFEST.tsv")).trim().split("\n").slice(1)
    ) {
      const [path, , , , kind, ...columns] = row.split("\t");
      const { text, images, isError } = await server.call("read_file", { path, max_chars: 36_000 });
      const search = (query) => server.ask("search_in_files", { path, query });
      equal(isError, kind === "encrypted", path);
      if (kind === "scanned") ok(images.length > 0, path);
      if (kind === "encrypted") {
        match(await search("e"), new RegExp(`Not searched:\n.*${kind}`), path);
      }
      for (const phrase of columns.slice(0, 2).filter(Boolean)) {
        ok(text.includes(phrase), `${path}: ${phrase}`);
        if (kind === "text") match(await search(phrase), /^Found [1-9]/, `${path}: ${phrase}`);
      }
    }
  },
);

const lacksHard = !existsSync(join(hardFolder, "MANIFEST.tsv"));

Deno.test(
  `words that are hard to reach are found, and read where search says${
    lacksHard ? " (skipped: no such folder)" : ""
  }`,
  { ignore: lacksHard },
  async () => {
    await using server = await Connection.open(program(["--read-only", "--no-cache", hardFolder]));
    const missed = [];
    for (
      const row of Deno.readTextFileSync(join(hardFolder, "MANIFEST.tsv")).trim().split("\n").slice(
        1,
      )
    ) {
      const [file, , , , , phrase] = row.split("\t");
      const found = await server.ask("search_in_files", { path: file, query: phrase, context: 0 });
      const [, path, page] = /\n\n(.*?):(?:page (\d+)|[^:]+):/.exec(found) ?? [];
      const reading = { path, pages: page, as_text: true, max_chars: 36_000 };
      const text = /^Found [1-9]/.test(found) ? await server.ask("read_file", reading) : "";
      if (!text.replace(/\s+/g, " ").toLowerCase().includes(phrase.toLowerCase())) {
        missed.push(`${file}: ${found.slice(0, 300)}`);
      }
    }
    equal(missed.join("\n\n"), "");
  },
);
