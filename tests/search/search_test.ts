import * as fc from "fast-check";
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { savedForms } from "../support/encodings.ts";
import { refusal, serverTest } from "../support/harness.ts";

const search = (server, query, more = {}) =>
  server.ask("search_in_files", { path: "Downloads", query, ...more });
const total = async (...args) => Number(/^Found (\d+)/.exec(await search(...args))[1]);

serverTest("matches come with a line of context, in order of path", {
  "b.txt": "1\n2\nTODO x todo\n4\n5\n",
  "a/c.md": "todo",
}, async (server) => {
  equal(
    await search(server, "todo"),
    "Found 2 matches in 2 files\n\na/c.md:1:todo\n--\nb.txt-2-2\nb.txt:3:TODO x todo\nb.txt-4-4",
  );
  equal(
    await search(server, "todo", { path: "b.txt", context: 0 }),
    "Found 1 match in 1 file\n\nb.txt:3:TODO x todo",
  );
  deepEqual([
    await total(server, "TODO", { case_sensitive: true }),
    await total(server, "todo", { glob: "*.MD" }),
  ], [1, 1]);
});

serverTest("every saved form gives the same line", {
  ...savedForms("uno\nLa Definición\n"),
  "nfd.txt": "uno\nLa Definición".normalize("NFD"),
}, async (server, home) => {
  for (const regex of [false, true]) {
    const found = (await search(server, "definicion", { context: 0, regex })).split("\n").slice(2);
    deepEqual(found, home.files().map((name) => `${name}:2:La Definición`));
  }
});

serverTest("an accent in the query must match; a ligature and a regex's signs are plain", {
  "a.txt": "el año\nel ano\nde\ufb01nir\na.c (1)\nabc",
}, async (server) => {
  const queries = {
    "año": 1,
    "AÑO": 1,
    ["año".normalize("NFD")]: 1,
    "ano": 2,
    "definir": 1,
    "a.c (1": 1,
    "a.c": 1,
  };
  for (const [query, expected] of Object.entries(queries)) {
    equal(await total(server, query), expected, query);
  }
  equal(await total(server, "^a.c", { regex: true }), 2);
});

serverTest(
  "counts, pages and context agree with a line-by-line search",
  {},
  async (server, home) => {
    const line = fc.constantFrom("", "", "hit", "a HIT hit", "miss", "ñ", "x".repeat(390));
    const file = fc.tuple(fc.array(line, { maxLength: 25 }), fc.constantFrom(1, 1, 120));
    const page = fc.record({
      offset: fc.nat(900),
      max_results: fc.integer({ min: 1, max: 12 }),
      context: fc.nat(2),
      regex: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.tuple(file, file), page, async (specs, asked) => {
        const files = specs.map(([lines, times]) => Array(times).fill(lines).flat());
        home.plant(Object.fromEntries(files.map((lines, name) => [
          name,
          lines.map((text) => `${text}\n`).join(""),
        ])));
        const hits = files.flatMap((lines, name) =>
          lines.flatMap((text, at) => /hit/i.test(text) ? [[name, at]] : [])
        );
        const offset = asked.offset % (hits.length || 1);
        const reply = (await search(server, "hit", { ...asked, offset })).split("\n");
        const fileCount = new Set(hits.map(([name]) => name)).size;
        equal(
          reply[0],
          `Found ${hits.length} ${hits.length === 1 ? "match" : "matches"} ` +
            `in ${fileCount} ${fileCount === 1 ? "file" : "files"}`,
        );
        const shown = hits.slice(offset, offset + asked.max_results);
        const expected = files.flatMap((lines, name) =>
          lines.flatMap((text, at) => {
            const distance = Math.min(
              ...shown.map(([own, hit]) => own === name ? Math.abs(hit - at) : Infinity),
            );
            return distance <= asked.context
              ? [[name, at + 1, text].join(distance === 0 ? ":" : "-")]
              : [];
          })
        );
        deepEqual(reply.filter((text) => /^\d[:-]/.test(text)), expected);
      }),
      { seed: 3, numRuns: 200 },
    );
  },
);

serverTest("a reply that fills up says where to go on", {
  "a.txt": `${"word ".repeat(70)}\n`.repeat(500),
}, async (server) => {
  const reply = await search(server, "word", { max_results: 500 });
  ok(reply.length < 40_000);
  equal(
    reply.match(/^a.txt:/gm).length,
    Number(/of 500. Continue with offset: (\d+)\]/.exec(reply)[1]),
  );
});

serverTest("one line of 50 MB gives a clipped excerpt", {
  "a.txt": `${"x".repeat(3e7)}needle${"y".repeat(2e7)}needle\nneedle`,
}, async (server) => {
  match(
    await search(server, "needle"),
    /^Found 2 matches in 1 file\n\na.txt:1:…x{100,}needley{100,300}…\na.txt:2:needle$/,
  );
});

serverTest("what is not searched is named, and can be asked for", {
  "node_modules/m.js": "word",
  "pic.txt": "word\0",
  "text.bin": "word",
  ".report.pdf.icloud": "word",
  "repo/.git/HEAD": "word",
  "repo/.gitignore": "build/\r\n*.log\r\n!keep.log\r\n",
  "repo/build/x": "word",
  "repo/src/a.log": "word",
  "repo/src/keep.log": "word",
  "plain/.gitignore": "*",
  "plain/a": "word",
}, async (server) => {
  const reply = await search(server, "word", { context: 0 });
  deepEqual(reply.match(/^\S+(?=:1:)/gm), ["plain/a", "repo/src/keep.log", "text.bin"]);
  for (
    const note of [
      /binary.*pic.txt/,
      /tool folders.*node_modules\/, repo\/.git\//,
      /gitignore.*repo\/build\/, repo\/src\/a.log/,
      /online-only.*icloud/,
    ]
  ) match(reply, note);
  equal(await total(server, "word", { path: "repo/src" }), 1);
  equal(await total(server, "word", { include_ignored: true }), 7);
});

serverTest("a runaway regex is stopped, a broken one is explained, and the next call works", {
  "a.txt": `${"a".repeat(60)}!`,
}, async (server) => {
  match(
    await refusal(server, "search_in_files", { path: "Downloads", query: "^(a+)+$", regex: true }),
    /takes too long/,
  );
  match(
    await refusal(server, "search_in_files", { path: "Downloads", query: "(", regex: true }),
    /not a valid regular expression/,
  );
  doesNotMatch(await search(server, "a!"), /^Found 0/);
});

serverTest(
  "a word is found at any byte of a file, across the edge of a block too",
  {},
  async (server, home) => {
    const places = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((
      shift,
    ) => [shift, 98_304 - shift, 98_280 - shift, 196_584 - shift]);
    for (const word of ["Fours", "dead_LOCK", "a long phrase that is past the sieve's length"]) {
      home.plant(
        Object.fromEntries(
          places.map((at) => [at, `${"fou deadlock\n".repeat(20_000).slice(0, at)}${word}`]),
        ),
      );
      equal(await total(server, word.toUpperCase()), places.length, word);
    }
  },
);
