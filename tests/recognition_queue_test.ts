import { equal } from "node:assert/strict";
import { RecognitionQueue } from "../lib/content/recognition_queue.ts";
import { IN_FIGURES } from "../lib/content/scan.ts";
import { Background } from "../lib/jobs/background.ts";
import { JobGroup } from "../lib/jobs/group.ts";

/** What waits in a file: at first, and after each job. */
const COURSES = {
  "a scanned page is followed by figures": [
    { pages: 3, likelihood: 1 },
    { pages: 2, likelihood: IN_FIGURES },
  ],
  "a doubtful file is replaced by a paper": [
    { pages: 1, likelihood: 0.5 },
    { pages: 1, likelihood: 1 },
  ],
};

for (const [name, [first, ...later]] of Object.entries(COURSES)) {
  Deno.test(`recognition finishes a file when ${name}`, async () => {
    const run = () =>
      Promise.resolve({ left: new Map([["", later.shift()]]), pagesRead: 1, milliseconds: 1 });
    const runner = { concurrency: 1, run };
    const background = new Background({ runner });
    const signal = new AbortController().signal;
    const call = new JobGroup({ runner, signal, deadline: Infinity, progress() {} });
    const location = { file: { root: "/papers", relative: "a.pdf" }, inner: "" };
    const queue = new RecognitionQueue(background);
    const { pages, pictures } = await queue.recognise([{ ...first, location }], call, 5000);
    await background.close();
    equal(pages + pictures, 0);
    equal(later.length, 0);
  });
}
