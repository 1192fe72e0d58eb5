/** How finding similar photos grows with their number. */
import { equal } from "node:assert/strict";
import { join } from "node:path";
import { jpegOf, scene } from "../support/scenes.ts";
import { emptyCache, made } from "./data.ts";
import { heading, megabytes, processorMs, row, timed } from "./measure.ts";
import type { Launch } from "./race.ts";

/** One picture in this many is a smaller, coarser copy of the one before it. */
const COPY_EVERY = 20;

function photos(count: number): Promise<string> {
  return made(`photos-${count}`, async (folder) => {
    for (let index = 0; index < count; index++) {
      const bytes = index % COPY_EVERY === 1
        ? await jpegOf(scene(index - 1, 160, 120), 0.6)
        : await jpegOf(scene(index, 240, 180));
      Deno.writeFileSync(join(folder, `${index}.jpg`), bytes);
    }
  });
}

export async function similar(launch: Launch): Promise<void> {
  heading("Pictures", "Groups found", "Time", "Processor time", "Asked again", "Peak");
  for (const count of [1000, 10_000]) {
    const path = await photos(count);
    emptyCache();
    await using server = await launch(path);
    const groups = async (): Promise<number> => {
      const reply = await server.ask("find_duplicates", { path, similar: true });
      return reply.startsWith("PARTIAL") ? groups() : Number(/^Found (\d+)/.exec(reply)![1]);
    };
    const [time, found] = await timed(groups);
    const processor = processorMs(server.pid);
    const [again, foundAgain] = await timed(groups);
    equal(foundAgain, found);
    const times = [time, processor, again].map((each) => `${(each / 1000).toFixed(1)} s`);
    row(count, `${found} of ${count / COPY_EVERY}`, ...times, `${megabytes(server.pid)} MB`);
  }
}
