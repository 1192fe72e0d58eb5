import { deepEqual, equal } from "node:assert/strict";
import { Background } from "../../lib/jobs/background.ts";
import { JobGroup } from "../../lib/jobs/group.ts";
import { RecognitionQueue } from "../../lib/recognition/queue.ts";
import { worthWaitingFor } from "../../lib/recognition/waiting.ts";

const at = (relative, waiting) => ({
  ...waiting,
  location: { file: { root: "/papers", relative }, inner: "" },
});

/** A queue whose jobs are answered by `run`. */
function setUp(run) {
  const runner = { concurrency: 1, run };
  const background = new Background({ runner });
  const signal = new AbortController().signal;
  const call = new JobGroup({ runner, signal, deadline: Infinity, progress() {} });
  return { background, call, queue: new RecognitionQueue(background) };
}

/** What waits in a file: at first, and after each job. */
const COURSES = {
  "a scanned page is followed by figures": [
    { pages: 3, textPresence: "likely" },
    { pages: 2, textPresence: "figuresOnly" },
  ],
  "a doubtful file is replaced by a paper": [
    { pages: 1, textPresence: "possible" },
    { pages: 1, textPresence: "likely" },
  ],
};

for (const [name, [first, ...later]] of Object.entries(COURSES)) {
  Deno.test(`recognition finishes a file when ${name}`, async () => {
    const run = () =>
      Promise.resolve({ left: new Map([["", later.shift()]]), pagesRead: 1, milliseconds: 1 });
    const { background, call, queue } = setUp(run);
    const { pages, pictures } = await queue.recognise([at("a.pdf", first)], call, 5000);
    await background.close();
    equal(pages + pictures, 0);
    equal(later.length, 0);
  });
}

Deno.test("a search waits for scans, and for figures only if they are few", async () => {
  const scan = at("scan.pdf", { pages: 1, textPresence: "likely" });
  const figures = (pages) => at("manual.pdf", { pages, textPresence: "figuresOnly" });
  deepEqual(worthWaitingFor([scan, figures(12)]), [scan, figures(12)]);

  const figuresMayEnd = Promise.withResolvers();
  const { background, call, queue } = setUp(async ({ input }) => {
    if (input.file.relative === "manual.pdf") await figuresMayEnd.promise;
    return { left: new Map([["", undefined]]), pagesRead: 1, milliseconds: 1 };
  });
  const waiting = [scan, figures(13)];
  deepEqual(worthWaitingFor(waiting), [scan]);
  const { pages, advanced } = await queue.recognise(waiting, call, Infinity, [scan]);
  figuresMayEnd.resolve();
  await background.close();
  deepEqual([pages, [...advanced]], [13, [scan]]);
});
