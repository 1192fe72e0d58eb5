/** Launching, scanning and reading PDFs, beside the usual tools. */
import { join } from "node:path";
import { Connection } from "../support/client.ts";
import { DATA, emptyCache, linuxSource, manuals, pdfs, referenceServer } from "./data.ts";
import { linesOf, megabytes, numberIn, output, timed, warm } from "./measure.ts";
import { type Attempt, type Launch, type Peer, peer, race, raceHeading } from "./race.ts";

const sum = (text: string): number =>
  linesOf(text).reduce((total, line) => total + Number(line), 0);

export async function onSource(launch: Launch): Promise<void> {
  const path = await linuxSource();
  const reference = {
    command: "node",
    args: [await referenceServer(), path],
    stderr: "ignore" as const,
  };
  raceHeading();

  const compare = async (
    tool: string,
    args: Record<string, unknown>,
    pattern: RegExp,
    peers: Peer[],
  ): Promise<void> => {
    await warm(path);
    await using server = await launch(path);
    const ours: Attempt = () =>
      timed(async () => numberIn(await server.ask(tool, { path, ...args }), pattern));
    const [first] = await ours();
    await race(
      `\`${tool}\` (first call ${Math.round(first)} ms)`,
      ours,
      peers,
      () => megabytes(server.pid),
    );
  };
  await compare("search_in_files", { query: "deadlock", include_ignored: true }, /^Found (\d+)/, [
    peer(
      "`rg -uu -i`",
      3,
      async () => sum(await output("rg", "-uu", "-i", "-c", "--no-filename", "deadlock", path)),
    ),
  ]);
  // `du` counts blocks, and folders too, so the answer to compare with is `find`'s.
  const bytes = sum(await output("find", path, "-type", "f", "-printf", "%s\\n"));
  await compare("folder_stats", {}, /\((\d+) bytes\)/, [
    peer("`du -s`", 2, () => output("du", "-s", path).then(() => bytes)),
  ]);
  await using other = await Connection.open(reference);
  await compare("find_files", { name: "*sched*.c" }, /^Found (\d+)/, [
    peer(
      "`fd -u`",
      2.5,
      async () => linesOf(await output("fdfind", "-u", "-t", "f", "-g", "*sched*.c", path)).length,
    ),
    peer(
      "reference server",
      0.025,
      async () =>
        linesOf(await other.ask("search_files", { path, pattern: "**/*sched*.c" })).length,
      3,
    ),
  ]);
  const countGroups = async (): Promise<number> =>
    (await output("jdupes", "-rq", path)).trim().split("\n\n").length;
  await compare("find_duplicates", {}, /^Found (\d+)/, [
    // The copies that something needs, such as dotfiles, are in no group.
    { ...peer("`jdupes -r`", 1.5, countGroups), leftOut: 0.1 },
  ]);
}

export async function onPdfs(launch: Launch): Promise<void> {
  const corpus = await pdfs();
  const cache = join(DATA, "cache");
  let peak = 0;
  /** The first call of a new server, whose launch has its own row. Answers how many files match. */
  const search = async (query: string, path = corpus): Promise<[number, number]> => {
    await using server = await launch(path);
    const [time] = await timed(() => server.ask("search_in_files", { path, query }));
    peak = megabytes(server.pid);
    // The peers do not read the files that are attached to a PDF.
    const reply = await server.ask("search_in_files", { path, query, glob: "*.pdf,!**/*.pdf/*" });
    return [time, numberIn(reply, /match(?:es)? in (\d+)/)];
  };
  const files = async (script: string, path = corpus): Promise<number> =>
    linesOf(await output("sh", "-c", `export XDG_CACHE_HOME="$1"; ${script}`, path, cache)).length;
  const pdfgrep = (options: string): Promise<number> =>
    files(`pdfgrep -ric ${options} "$0" | grep -v ':0$'`);

  raceHeading();
  const first = (query: string, path: string): Attempt => () => {
    emptyCache();
    return search(query, path);
  };
  const pdftotext = (query: string, path: string, target = 1): Peer => {
    const each = `sh -c 'pdftotext "$0" - | grep -ic ${query}'`;
    const script = `find "$0" -type f -print0 | xargs -0 -n1 -P"$(nproc)" ${each} | grep -v '^0$'`;
    return peer("`pdftotext` on all cores", target, () => files(script, path));
  };
  const few = await manuals();
  await race(
    "First search of four manuals",
    first("debian", few),
    [pdftotext("debian", few, 1.5)],
    () => peak,
    7,
  );
  await race(
    "First search of the PDFs",
    first("kerning", corpus),
    [pdftotext("kerning", corpus), peer("`pdfgrep -r`", 0.33, () => pdfgrep("kerning"), 1)],
    () => peak,
    3,
  );
  // A search that finds the index behind has it brought up to date, if the server lives on.
  {
    await using server = await launch(corpus);
    await server.ask("find_documents", { path: corpus, query: "warming" });
  }
  await pdfgrep("--cache warming");
  await race(
    "Another query, after a restart",
    () => search("unicode"),
    [
      peer("`pdfgrep -r --cache`", 0.5, () => pdfgrep("--cache unicode")),
    ],
    () => peak,
    5,
  );
}

export type { Launch };
