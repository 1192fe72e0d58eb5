/** How time and memory grow with the job, and how the server behaves over a long day. */
import { equal } from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pdf } from "../support/pdf.ts";
import { plant } from "../support/tree.ts";
import { DATA, fiveGigabytes, millionFiles, untidy } from "./data.ts";
import {
  heading,
  median,
  megabytes,
  numberIn,
  processorMs,
  row,
  spread,
  timed,
  warm,
} from "./measure.ts";
import type { Launch } from "./peers.ts";

const growthRow = (job: string, [small, large]: number[][], peak: number): void =>
  row(
    job,
    spread(small!),
    spread(large!),
    `${(median(large!) / median(small!)).toFixed(1)}x`,
    `${peak} MB`,
  );

export async function scanning(launch: Launch): Promise<void> {
  const million = await millionFiles();
  heading("Job", "100,000 files", "1,000,000 files", "Growth (target 12x)", "Peak (target 400 MB)");
  const jobs = {
    folder_stats: {},
    find_files: { name: "*.txt" },
    search_in_files: { query: "word" },
  };
  for (const [tool, args] of Object.entries(jobs)) {
    await warm(million);
    await using server = await launch(million);
    const times: number[][] = [[], []];
    for (let round = 0; round < 3; round++) {
      for (const [index, path] of [join(million, "0"), million].entries()) {
        const [time, reply] = await timed(() => server.ask(tool, { path, ...args }));
        equal(numberIn(reply, /(\d+) files/), index === 0 ? 100_000 : 1_000_000);
        times[index]!.push(time);
      }
    }
    growthRow(`\`${tool}\``, times, megabytes(server.pid));
  }
}

export async function organising(launch: Launch): Promise<void> {
  heading("Job", "10,000 files", "100,000 files", "Growth (target 12x)", "Peak");
  for (const clashes of [false, true]) {
    const times: number[][] = [[], []];
    let peak = 0;
    for (const [index, files] of [10_000, 100_000].entries()) {
      const path = await untidy(files, clashes);
      for (let round = 0; round < 3; round++) {
        const [time, memory] = await organiseAndUndo(launch, path, files);
        times[index]!.push(time);
        peak = Math.max(peak, memory);
      }
    }
    growthRow(
      `Organise and undo${clashes ? ", with 100 names for all the files" : ""}`,
      times,
      peak,
    );
  }
}

/** One round on a new server, which leaves the folder as it was. */
async function organiseAndUndo(
  launch: Launch,
  path: string,
  files: number,
): Promise<[time: number, peak: number]> {
  await using server = await launch(path);
  const [time] = await timed(async () => {
    const moved = await server.ask("organize_folder", { path, recursive: true, confirm: true });
    equal(numberIn(moved, /^Moved (\d+)/), files);
    const undone = await server.ask("undo", { confirm: true });
    equal(numberIn(undone, /(\d+) items restored/), files);
  });
  rmSync(join(path, ".fileclerk"), { recursive: true });
  return [time, megabytes(server.pid)];
}

export async function living(launch: Launch): Promise<void> {
  const path = await fiveGigabytes();
  heading("Measure", "Result", "Target");
  await warm(path);
  await using server = await launch(path);
  for (const query of ["absent", "word"]) {
    const [time, reply] = await timed(() => server.ask("search_in_files", { path, query }));
    row(
      `Search of one 5 GB file, ${numberIn(reply, /^Found (\d+)/)} matches`,
      `${spread([time])}, peak ${megabytes(server.pid)} MB`,
      "400 MB",
    );
  }

  await using busy = await launch(await millionFiles());
  const cancel = new AbortController();
  const search = busy.call("search_in_files", { path: await millionFiles(), query: "word" }, {
    signal: cancel.signal,
  }).catch(() => {});
  const waits: number[] = [];
  while (waits.length < 50) {
    waits.push((await sleep(40).then(() => timed(() => busy.ask("add", { a: 1, b: 2 }))))[0]);
  }
  row("`add` during a long search", spread(waits), "50 ms");
  cancel.abort();
  await search;
  const [quiet] = await timed(async () => {
    for (let before = -Infinity; processorMs(busy.pid) - before > 10; await sleep(100)) {
      before = processorMs(busy.pid);
    }
  });
  row("From cancelling to a tenth of a second with an idle processor", spread([quiet]), "1000 ms");
  await sleep(20_000);
  row(
    "Memory 20 s after those searches",
    `${Math.max(...[server, busy].map(({ pid }) => megabytes(pid, "VmRSS")))} MB`,
    "120 MB",
  );
  await mixedCalls(launch);
}

async function mixedCalls(launch: Launch): Promise<void> {
  const path = join(DATA, "mixed");
  plant(path, { "a.txt": "a word\n".repeat(500), "b.pdf": pdf(["a word"]), "c/d.jpg": "" });
  await using server = await launch(path);
  const calls = Object.entries({
    read_file: { paths: ["a.txt", "b.pdf"] },
    search_in_files: { path, query: "word" },
    folder_stats: { path },
    list_folder: { path },
    find_duplicates: { path },
    organize_folder: { path },
    undo: {},
    calculate: { expression: "sqrt(2) + 1/3" },
  });
  const sizes: number[] = [];
  for (let call = 1; call <= 10_000; call++) {
    await server.ask(...calls[call % calls.length]!);
    if (call % 2000 === 0) sizes.push(megabytes(server.pid, "VmRSS"));
  }
  row("Memory after each 2,000 of 10,000 mixed calls", `${sizes.join(", ")} MB`, "flat");
  await sleep(20_000);
  row("Memory 20 s after those calls", `${megabytes(server.pid, "VmRSS")} MB`, "120 MB");
}
