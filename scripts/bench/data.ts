/** What the benchmark runs on. All of it is kept in one folder, and made only once. */
import { existsSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { writeAll } from "../../lib/fs/write.ts";
import { linesOf, output } from "./measure.ts";

export const DATA: string = Deno.env.get("FILECLERK_BENCH") ?? join(tmpdir(), "fileclerk-bench");
const LINE = "a line of ordinary text, with a word to find in it\n";

export async function made(name: string, make: (folder: string) => unknown): Promise<string> {
  const folder = join(DATA, name);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  Deno.mkdirSync(draft, { recursive: true });
  await make(draft);
  if (Deno.readDirSync(draft).next().done) {
    throw new Error(`Cannot make ${name}. See docs/performance.md for the packages.`);
  }
  Deno.renameSync(draft, folder);
  return folder;
}

/** Makes the next server start with no cache and no index. */
export function emptyCache(): void {
  rmSync(join(DATA, "cache", "fileclerk"), { recursive: true, force: true });
}

export function linuxSource(): Promise<string> {
  return made(
    "linux",
    (folder) =>
      output(
        "tar",
        "-xf",
        "/usr/src/linux-source-6.1.tar.xz",
        "--strip-components=1",
        "-C",
        folder,
      ),
  );
}

export function pdfs(): Promise<string> {
  return made("pdfs", async (folder) => {
    const paths = linesOf(await output("dpkg", "-L", "texlive-latex-recommended-doc"));
    for (const [index, path] of paths.filter((path) => path.endsWith(".pdf")).entries()) {
      if (Deno.lstatSync(path).isFile) {
        Deno.copyFileSync(path, join(folder, `${index}-${basename(path)}`));
      }
    }
  });
}

/** Debian's manuals in Spanish and Portuguese: a few long documents. */
export function manuals(): Promise<string> {
  return made("manuals", async (folder) => {
    const packages = [
      "debian-reference-es",
      "debian-reference-pt",
      "maint-guide-es",
      "debian-faq-pt",
    ];
    for (const path of linesOf(await output("dpkg", "-L", ...packages))) {
      if (!/\.pdf(\.gz)?$/.test(path) || !Deno.lstatSync(path).isFile) continue;
      const bytes = Deno.readFileSync(path);
      const name = basename(path, ".gz");
      Deno.writeFileSync(join(folder, name), path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    }
  });
}

export async function referenceServer(): Promise<string> {
  const name = "@modelcontextprotocol/server-filesystem";
  const folder = await made(
    "reference",
    (folder) => output("npm", "install", "--prefix", folder, name),
  );
  return join(folder, "node_modules", name, "dist", "index.js");
}

/** Ten folders of 100,000 one-line files, a hundred to a subfolder. */
export function millionFiles(): Promise<string> {
  return made("million", (folder) => {
    for (let index = 0; index < 10_000; index++) {
      const inner = join(folder, `${index % 10}`, `${index}`);
      Deno.mkdirSync(inner, { recursive: true });
      for (let file = 0; file < 100; file++) {
        Deno.writeTextFileSync(join(inner, `${file}.txt`), LINE);
      }
    }
  });
}

export function fiveGigabytes(): Promise<string> {
  return made("large", (folder) => {
    using file = Deno.openSync(join(folder, "large.log"), { create: true, write: true });
    const block = new TextEncoder().encode(LINE.repeat(20_000));
    for (let size = 0; size < 5e9; size += block.length) writeAll(file, block);
  });
}

/** Files to organise, in folders of a hundred. Those with `clashes` all have the same few names. */
export function untidy(files: number, clashes: boolean): Promise<string> {
  return made(`untidy-${files}-${clashes}`, (folder) => {
    for (let index = 0; index < files; index++) {
      const inner = join(folder, `from ${Math.floor(index / 100)}`);
      if (index % 100 === 0) Deno.mkdirSync(inner);
      Deno.writeTextFileSync(
        join(inner, `${clashes ? index % 100 : index}.${["pdf", "jpg", "txt", "zip"][index % 4]}`),
        "",
      );
    }
  });
}
