/** The long fault run: `deno task faults [--kills N] [--seed N]`. It throws at the first loss. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "../support/bundle.ts";
import { broadly, Connection } from "../support/client.ts";
import { HAS_PERMISSIONS, unprivileged } from "../support/machine.ts";
import { DIST } from "../support/project.ts";
import { killRun, type Launch } from "./kills.ts";
import { MISHAPS } from "./mishaps.ts";

const { values } = parseArgs({
  options: { kills: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
const main = await bundle(join(DIST, "faults"));
const launch: Launch = (roots) => {
  const server = broadly(main, ["--no-cache", ...roots]);
  return Connection.open(HAS_PERMISSIONS ? unprivileged(server) : server);
};

for (const [name, mishap] of Object.entries(MISHAPS)) {
  console.log(
    `${name}: ${
      await mishap(launch) ? "nothing lost" : "NOT RUN, as this machine cannot set it up"
    }`,
  );
}
const counts = await killRun(launch, Number(values.kills), Number(values.seed));
console.table(counts);
const kills = Object.values(counts).reduce(
  (sum, { applies, undos, byFile }) => sum + applies + undos + byFile,
  0,
);
console.log(`${kills} kills in mid-call: no file lost, and undo restored the folders after each`);
