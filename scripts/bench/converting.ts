/** Packing, unpacking and joining PDFs, beside the usual programs. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathsIn } from "../support/tree.ts";
import { linuxSource, made, pdfs } from "./data.ts";
import { linesOf, megabytes, output, timed, warm } from "./measure.ts";
import { type Attempt, type Launch, race, raceHeading } from "./race.ts";

const JOINED = 100;

export async function converting(launch: Launch): Promise<void> {
  const root = await made("converting", makeInputs);
  const at = (name: string): string => join(root, name);
  const clear = (name: string): void => rmSync(at(name), { recursive: true, force: true });
  let peak = 0;

  /** A new server, with the preview's work and the confirmation's both on the clock. */
  const ours = (path: string, to: string, count: Counter): Attempt => async () => {
    for (const name of [to, ".fileclerk"]) clear(name);
    await output("sync");
    await using server = await launch(root);
    const [time] = await timed(async () => {
      let reply = await server.ask("convert_files", { inputs: [{ path }], to, confirm: true });
      const plan_id = /^Not finished.*plan_id: "(\w+)"/.exec(reply)?.[1];
      while (reply.startsWith("Not finished")) {
        reply = await server.ask("convert_files", { plan_id });
      }
    });
    peak = megabytes(server.pid);
    return [time, await count(at(to))];
  };
  const theirs = (command: string, to: string, count: Counter): Attempt => async () => {
    clear(to);
    await output("sync");
    const [time] = await timed(() => output("sh", "-c", `cd "$0" && ${command}`, root));
    return [time, await count(at(to))];
  };
  const compare = (job: Job, rounds: number): Promise<void> => {
    const attempt = theirs(job.command, `theirs${job.ending}`, job.count);
    const peer = { name: `\`${job.command.split(" ")[0]}\``, target: job.target, attempt };
    return race(
      job.name,
      ours(job.path, `ours${job.ending}`, job.count),
      [peer],
      () => peak,
      rounds,
    );
  };

  await warm(root);
  raceHeading();
  await compare(PACK, 1);
  await compare(UNPACK, 3);
  await compare(JOIN, 5);
  console.log(
    `\nZIP sizes: ${["ours", "theirs"].map((by) => Deno.statSync(at(`${by}.zip`)).size)}`,
  );
  for (const name of ["ours", "theirs", "ours.zip"]) clear(name);
}

type Counter = (path: string) => number | Promise<number>;

interface Job {
  name: string;
  path: string;
  ending: string;
  command: string;
  target: number;
  count: Counter;
}

const PACK: Job = {
  name: "Pack 1 GB",
  path: "files",
  ending: ".zip",
  command: "zip -qr theirs.zip files",
  target: 1.5,
  count: async (path) => linesOf(await output("unzip", "-Z1", path)).length,
};

const UNPACK: Job = {
  name: "Unpack it",
  path: "theirs.zip",
  ending: "/",
  command: "unzip -q theirs.zip -d theirs",
  target: 1.5,
  count: (path) => pathsIn(path).length,
};

const JOIN: Job = {
  name: `Join ${JOINED} PDFs`,
  path: "pdfs/*.pdf",
  ending: ".pdf",
  command: "qpdf --empty --pages pdfs/*.pdf -- theirs.pdf",
  target: 1.5,
  count: async (path) => Number(await output("qpdf", "--show-npages", path)),
};

/** Text, real PDFs, and noise that stands for photos and videos, to 1 GB in all. */
async function makeInputs(root: string): Promise<void> {
  const [files, joined] = [join(root, "files"), join(root, "pdfs")];
  for (const folder of [files, joined]) Deno.mkdirSync(folder);
  const [source, documents] = [await linuxSource(), await pdfs()];
  const names = pathsIn(documents).filter((name) => name.endsWith(".pdf")).slice(0, JOINED);
  for (const [index, name] of names.entries()) {
    Deno.copyFileSync(join(documents, name), join(joined, `${1000 + index}.pdf`));
  }
  const texts = await output("find", source, "-maxdepth", "2", "-type", "d", "-name", "fs");
  await output("cp", "-rL", joined, ...linesOf(texts), files);
  await output("sh", "-c", 'tar -c -C "$0" . | head -c 300000000 >"$1/source.tar"', source, files);
  const size = parseInt(await output("du", "-sb", files));
  const noise = `head -c ${1e9 - size} /dev/urandom | split -b 4000000 - "$0/photo-"`;
  await output("sh", "-c", noise, files);
}
