/** A job is run on this thread here, so that a reader can be made to fail. */
import { deepEqual, match, rejects } from "node:assert/strict";
import { cannot } from "../../lib/base/errors.ts";
import { MemoryCache } from "../../lib/cache/memory_cache.ts";
import { visitContents } from "../../lib/content/driver.ts";
import { locate } from "../../lib/content/locate.ts";
import { formatNamed } from "../../lib/formats/registry.ts";
import { JobContext } from "../../lib/jobs/context.ts";
import { below, rootPath } from "../../lib/sandbox/checked_path.ts";
import { zip } from "../support/documents.ts";
import { Home } from "../support/harness.ts";

Deno.test("a reader's exception is a bug: it stops no other file, and is not cached", async () => {
  using home = new Home({ "a.zip": zip({ "a.rtf": String.raw`{\rtf1 word}`, "b.txt": "word" }) });
  const job = new JobContext({
    scope: { roots: [home.root], exclude: [], readOnly: true },
    limits: { cancelled: new Int32Array(1), deadline: Infinity },
    cache: new MemoryCache(1e6),
    progress() {},
    sharesThread: false,
  });
  const file = below(rootPath(home.root), "a.zip");
  const contents = () =>
    locate(
      { file, inner: "" },
      job,
      (start) =>
        Array.fromAsync(visitContents(start), ({ content }) => content.reason ?? content.kind),
    );
  const format = formatNamed("rtf");
  const { load } = format;
  const { error } = console;
  format.load = () => Promise.resolve({ extract: () => null.parts });
  console.error = () => {};
  try {
    const [first, ...others] = await contents();
    match(first, /a bug in FileClerk/);
    deepEqual(others, ["text", "names"]);
    const reading = locate({ file, inner: "a.rtf" }, job, (at) => at.reader.examine(at.input));
    await rejects(reading, (thrown) => /met a bug of its own/.test(cannot("read", thrown).message));
  } finally {
    format.load = load;
    console.error = error;
  }
  deepEqual(await contents(), ["document", "text", "names"]);
});
