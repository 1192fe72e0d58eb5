/** Makes a release in `dist/`: everything, or only what is named, such as `portable linux-x64`. */
import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { hasMcpBundle, mcpBundle, portableArchive } from "./release/archives.ts";
import { compile, TARGETS } from "./release/executable.ts";
import { bundle } from "./support/bundle.ts";
import { DIST, PROJECT } from "./support/project.ts";

const ALL = ["portable", ...Object.keys(TARGETS)];
const NOTICES = "THIRD_PARTY_NOTICES.txt";

async function release(wanted: string[], out: string): Promise<void> {
  const unknown = wanted.find((name) => !ALL.includes(name));
  if (unknown) throw new Error(`There is no target "${unknown}". Choose from: ${ALL.join(", ")}`);
  if (Deno.env.has("DENORT_BIN") && wanted.some((name) => name !== "portable")) {
    throw new Error("DENORT_BIN is set, and a release is only built on Deno's own base runtime.");
  }
  const bundleFolder = join(out, "bundle");
  await bundle(bundleFolder);
  const papers = {
    LICENSE: await Deno.readFile(join(PROJECT, "LICENSE")),
    [NOTICES]: await Deno.readFile(join(PROJECT, "lib", "cli", "notices.txt")),
  };
  await Deno.writeFile(join(out, NOTICES), papers[NOTICES]);
  try {
    for (const name of wanted) {
      const stem = join(out, `fileclerk-${name}`);
      if (name === "portable") {
        await Deno.writeFile(`${stem}.zip`, portableArchive(bundleFolder, papers));
      } else {
        await rm(`${stem}.mcpb`, { force: true });
        const executable = await compile(bundleFolder, stem, TARGETS[name]!);
        if (hasMcpBundle(name)) {
          await Deno.writeFile(`${stem}.mcpb`, mcpBundle(name, executable, papers));
        }
      }
      console.log(`Built ${name}`);
    }
  } finally {
    writeChecksums(out);
  }
}

function writeChecksums(out: string): void {
  const names = Array.from(Deno.readDirSync(out), ({ name }) => name);
  const built = names.filter((name) => name.startsWith("fileclerk-")).sort();
  const lines = [...built, NOTICES].map((name) => {
    const sum = createHash("sha256").update(Deno.readFileSync(join(out, name))).digest("hex");
    return `${sum}  ${name}\n`;
  });
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), lines.join(""));
}

try {
  const { values, positionals } = parseArgs({
    options: { out: { type: "string", default: DIST } },
    allowPositionals: true,
  });
  await release(positionals.length > 0 ? positionals : ALL, resolve(values.out));
} catch (error) {
  console.error((error as Error).message);
  Deno.exit(1);
}
