import * as fc from "fast-check";
import { equal, match, ok } from "node:assert/strict";
import { savedForms } from "../support/encodings.ts";
import { bodyOf, IS_WINDOWS, refusal, serverTest } from "../support/harness.ts";

const TEXT = "Definición del año\nOrçamento: 12 €\n";

serverTest("every saved form of a text reads the same", savedForms(TEXT), async (server, home) => {
  for (const path of home.files()) {
    equal(bodyOf(await server.ask("read_file", { path })), TEXT, path);
    equal(bodyOf(await server.ask("read_file", { path, tail: 1 })), "Orçamento: 12 €\n", path);
    equal(
      bodyOf(await server.ask("read_file", { path, start_line: 2 })),
      "Orçamento: 12 €\n",
      path,
    );
  }
});

serverTest("a long file is truncated, with its size and the way on", {
  "a.txt": "x".repeat(25_000),
}, async (server, home) => {
  home.touch("a.txt", "2024-03-09T12:00:00");
  const reply = await server.ask("read_file", { path: "a.txt" });
  match(reply, /^File: a.txt\nSize: 25 kB \(25000 bytes\)\nModified: 2024-03-09 12:00\n\n/);
  match(reply, /\[Truncated.*25000 bytes.*offset: 10000\]$/);
  equal(bodyOf(reply).length, 10_000);
  match(
    await server.ask("read_file", { path: "a.txt", offset: 30_000 }),
    /past the end.*25000 characters in 1 line/,
  );
});

serverTest("pages join up to the exact text", {}, async (server, home) => {
  const unit = fc.array(fc.constantFrom("a", "ñ", "😀", "\r\n", "\n", "日本"), {
    minLength: 1,
    maxLength: 9,
  });
  await fc.assert(
    fc.asyncProperty(
      unit,
      fc.integer({ min: 9000, max: 99_000 }),
      fc.constantFrom("utf8.txt", "utf16be.txt"),
      async (parts, max_chars, form) => {
        const text = parts.join("").repeat(20_000);
        home.plant({ "a.txt": savedForms(text)[form] });
        let joined = "";
        for (let offset = "0"; offset;) {
          const reply = await server.ask("read_file", { path: "a.txt", offset, max_chars });
          ok(reply.length < 40_000 && reply.isWellFormed());
          joined += bodyOf(reply);
          offset = /offset: (\d+)\]$/.exec(reply)?.[1];
        }
        ok(joined === text.replaceAll("\r\n", "\n"));
      },
    ),
    { seed: 2, numRuns: 12 },
  );
});

serverTest("the head and the tail of a 5 GB file are read without the rest", {
  "huge.log": "first line\n".repeat(10_000),
}, async (server, home) => {
  Deno.truncateSync(home.at("huge.log"), 5e9);
  Deno.writeTextFileSync(home.at("huge.log"), "\nlast line\n", { append: true });
  equal(bodyOf(await server.ask("read_file", { path: "huge.log", max_chars: 10 })), "first line");
  equal(bodyOf(await server.ask("read_file", { path: "huge.log", tail: 1 })), "last line\n");
}, { ignore: IS_WINDOWS });

serverTest("a binary file gives its type, and an empty one says so", {
  "a.dat": new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0]),
  "e.txt": "",
}, async (server) => {
  match(
    await server.ask("read_file", { path: "a.dat" }),
    /Type: Binary file, application\/gzip\n\nIt has no text/,
  );
  match(await server.ask("read_file", { path: "e.txt" }), /The file is empty/);
  match(await refusal(server, "read_file", { path: "e.txt", tail: 1, offset: 3 }), /only one of/);
});

serverTest("several files come in one bounded reply, past a failure", {
  "a.txt": "A".repeat(50_000),
  "b.txt": "B".repeat(50_000),
  "c.txt": "small",
}, async (server) => {
  const reply = await server.ask("read_file", {
    paths: ["a.txt", "none.txt", "b.txt", "c.txt"],
    max_chars: 36_000,
  });
  match(reply, /AAA\n\n\[Truncated[^]*Cannot read "none.txt"[^]*BBB\n\n\[Truncated[^]*small$/);
  ok(reply.length < 40_000);
});
