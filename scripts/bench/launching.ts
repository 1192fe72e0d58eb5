/** From starting each package to its list of tools, beside the reference server. */
import { join } from "node:path";
import { TARBALL } from "../release/npm.ts";
import { Connection } from "../support/client.ts";
import { deno, emptyFolder, output } from "../support/project.ts";
import { DATA, referenceServer } from "./data.ts";
import { heading, median, megabytes, row, spread } from "./measure.ts";

const ROUNDS = 21;

export async function launching(): Promise<void> {
  const folder = await emptyFolder(join(DATA, "packages"));
  const served = await emptyFolder(join(DATA, "nothing"));
  await deno(["task", "release", "linux-x64.mcpb", "npm", "--out", folder]);
  await output("unzip", ["-qo", "fileclerk-linux-x64.mcpb"], { cwd: folder });
  await output("npm", ["install", "--prefix", join(folder, "npm"), join(folder, TARBALL)]);
  const commands = {
    "The reference server": ["node", await referenceServer()],
    "The Claude Desktop bundle": ["/bin/sh", join(folder, "server", "start.sh")],
    "The npm package": ["node", join(folder, "npm", "node_modules", ".bin", "fileclerk")],
  };
  const env = { XDG_CACHE_HOME: join(DATA, "cache"), XDG_DATA_HOME: folder };
  const results = Object.entries(commands).map(([name, [command, ...args]]) => {
    return { name, command: command!, args: [...args, served], times: [] as number[], peak: 0 };
  });
  for (let round = 0; round <= ROUNDS; round++) {
    for (const result of results) {
      const began = performance.now();
      await using server = await Connection.open({ ...result, env, stderr: "ignore" });
      await server.client.listTools();
      // The first round copies the program, and fills Deno's cache of compiled code.
      if (round > 0) result.times.push(performance.now() - began);
      result.peak = megabytes(server.pid);
    }
  }
  heading(
    "Launch to `tools/list`",
    "Time",
    "Of the reference server's",
    "Peak memory of the first process",
  );
  for (const { name, times, peak } of results) {
    row(
      name,
      spread(times),
      `${(median(times) / median(results[0]!.times)).toPrecision(2)}x`,
      `${peak} MB`,
    );
  }
}
