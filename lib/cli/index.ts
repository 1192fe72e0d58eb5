/** Does ahead of time the slow work that searches would otherwise leave to the background. */
import { ArgumentError } from "../app/arguments.ts";
import { Session } from "../app/session.ts";
import { UserError } from "../base/errors.ts";
import { count, formatDuration, quote } from "../base/words.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import { printerForTerminal } from "../sandbox/path_printer.ts";
import { Resolver } from "../sandbox/resolver.ts";
import { describeSkipped, ROUTINE } from "../walk/skipped.ts";
import type { Command, Flags } from "./command.ts";
import { fullPath, readSettings, SERVER_FLAGS } from "./launch.ts";
import { progressBar, say, withProgress } from "./terminal.ts";
import { folderFor } from "./tool_command.ts";

interface Indexing {
  session: Session;
  folder: CheckedPath;
  flags: Flags;
  progress(message: string): void;
}

export const index: Command = {
  name: "index",
  operands: "FOLDER",
  summary: "Read a folder's documents and scans now, so that searches need not wait",
  flags: {
    "all-pictures": { help: "Recognise even the pictures that seem to hold no text" },
    "no-ocr": SERVER_FLAGS["no-ocr"],
    "exclude": SERVER_FLAGS.exclude,
  },
  async run([given, ...others], flags) {
    if (given === undefined || others.length > 0) throw new ArgumentError("Give one FOLDER.");
    const root = fullPath(given);
    if (await folderFor(root) !== root) throw new UserError(`${quote(root)} is not a folder.`);
    const settings = readSettings([root], { ...flags, "read-only": true });
    await using session = new Session({ ...settings, isTerminal: true, deadlineMs: Infinity });
    const folder = await new Resolver(settings.scope).existing(root, "folder", "index");
    say(
      await withProgress((progress) => readDocumentsAndScans({ session, folder, flags, progress })),
    );
    return 0;
  },
};

async function readDocumentsAndScans(
  { session, folder, flags, progress }: Indexing,
): Promise<string> {
  const { readAhead } = await import("../index/read_ahead.ts");
  const { background } = session;
  const context = { jobs: session.jobs({ progress }), background, index: session.index() };
  const { files, pages, skipped } = await readAhead(context, {
    start: folder,
    everyPicture: flags["all-pictures"] === true,
    queue: session.recognition,
    quietJobs: session.jobs(),
    onProgress({ pages, pictures, seconds }, total) {
      const left = pages + pictures;
      progress(`${progressBar(1 - left / total)} ${left} to go, about ${formatDuration(seconds)}`);
    },
  });
  const remedies = { [ROUTINE.passedOver]: "--all-pictures reads them" };
  return [
    `Looked at ${count(files, "file")}, and at ${
      count(pages, "new page or picture", "new pages and pictures")
    }.`,
    describeSkipped(skipped, "Not read", { print: printerForTerminal(folder), remedies }),
  ].join("\n");
}
