/** `fileclerk write` and `fileclerk edit`. */
import { dirname } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import type { Tool } from "../app/tool.ts";
import { quote } from "../base/words.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import { decode } from "../text/decode.ts";
import type { Command, Flags } from "./command.ts";
import { nearestFolder } from "./convert.ts";
import { fullPath, SERVER_FLAGS } from "./launch.ts";
import { folderFor, followFileLink, runTool, settingsWithHistory } from "./tool_command.ts";

const { "read-only": _, ...FOLDER_FLAGS } = SERVER_FLAGS;
export const COMMON: Command["flags"] = {
  confirm: { help: "Make the change. Without it, there is only a preview" },
  "plan-id": { value: "TEXT", help: "Make it only if the plan is still this one" },
  ...FOLDER_FLAGS,
};

export function documentCommands(tools: Tool[]): Command[] {
  return tools.flatMap((tool) => {
    if (tool.name === "write_file") return writeCommand(tool);
    return tool.name === "edit_file" ? editCommand(tool) : [];
  });
}

function writeCommand(tool: Tool): Command {
  return {
    name: "write",
    summary: "Write a file. Markdown becomes a .docx or a .pdf, and CSV an .xlsx",
    operands: "FILE",
    flags: {
      content: { value: "TEXT", help: "Without it, the text is read from standard input" },
      overwrite: { help: "Needed if the file exists" },
      ...COMMON,
    },
    async run(words, flags) {
      const path = await followFileLink(fullPath(takeFile(words)));
      if (flags.content === undefined && Deno.stdin.isTerminal()) {
        throw new ArgumentError("The text is missing. Give --content, or < letter.md.");
      }
      const content = flags.content ?? decode(await new Response(Deno.stdin.readable).bytes());
      const args = { path, content, overwrite: flags.overwrite };
      return await runIn([nearestFolder(dirname(path))], "write", tool, args, flags);
    },
  };
}

function editCommand(tool: Tool): Command {
  return {
    name: "edit",
    summary: "Change a text file, a Word document or an Excel workbook",
    operands: "FILE",
    flags: {
      old: { value: "TEXT", help: "A passage to replace. May be repeated", isRepeatable: true },
      new: { value: "TEXT", help: "What replaces it: one for each --old", isRepeatable: true },
      all: { help: "Replace every match" },
      "track-changes": { help: "Write the edits as Word's tracked changes" },
      sheet: { value: "NAME", help: "Needed if the workbook has several" },
      cell: { value: "B6=VALUE", help: "Set a cell. May be repeated", isRepeatable: true },
      formula: {
        value: "C6=B6*12",
        help: "Give a cell a formula. May be repeated",
        isRepeatable: true,
      },
      "insert-rows": { value: "ROWS", help: "The numbers that the new rows get: 6, or 6-8" },
      "delete-rows": { value: "ROWS", help: "6, or 6-8" },
      "append-rows": { value: "JSON", help: 'After the last row of data: [["Gym", 34.9]]' },
      to: { value: "FILE", help: "Save as this new file instead" },
      ...COMMON,
    },
    async run(words, flags) {
      const path = await followFileLink(fullPath(takeFile(words)));
      const to = flags.to === undefined ? undefined : fullPath(String(flags.to));
      const cells = [...readCells(flags.cell, "value"), ...readCells(flags.formula, "formula")];
      const args = {
        path,
        to,
        edits: readEdits(flags),
        track_changes: flags["track-changes"],
        sheet: flags.sheet,
        cells: cells.length > 0 ? cells : undefined,
        insert_rows: readRows(flags["insert-rows"], "before"),
        delete_rows: readRows(flags["delete-rows"], "from"),
        append_rows: flags["append-rows"],
      };
      if (
        ![args.edits, args.cells, args.insert_rows, args.delete_rows, args.append_rows].some(
          Boolean,
        )
      ) {
        throw new ArgumentError("Nothing to change. Give --old and --new, or cells or rows.");
      }
      const folders = [await folderFor(path), ...to ? [nearestFolder(dirname(to))] : []];
      return await runIn(folders, "edit", tool, args, flags);
    },
  };
}

export function takeFile([file, extra]: string[]): string {
  if (file === undefined) throw new ArgumentError("FILE is missing.");
  if (extra === undefined) return file;
  throw new ArgumentError(
    `Did not expect ${quote(extra)}. Put quotes around anything with spaces.`,
  );
}

export function runIn(
  folders: string[],
  name: string,
  tool: Tool,
  args: object,
  flags: Flags,
): Promise<number> {
  const outermost = [...new Set(folders)].filter((one) =>
    !folders.some((up) => namesBelow(up, one)?.length)
  );
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined));
  const confirming = { confirm: flags.confirm, plan_id: flags["plan-id"] };
  return runTool(
    name,
    tool,
    { ...given, ...confirming },
    flags,
    settingsWithHistory(outermost, flags),
  );
}

export function listValues(flag: Flags[string]): string[] {
  return [flag ?? []].flat().map(String);
}

function readEdits(flags: Flags): object[] | undefined {
  const [olds, news] = [listValues(flags.old), listValues(flags.new)];
  if (olds.length !== news.length) throw new ArgumentError("Give one --new for each --old.");
  if (olds.length === 0) return undefined;
  return olds.map((old_text, index) => ({ old_text, new_text: news[index], all: flags.all }));
}

/** A value is a number if JSON would write it so, and so `007` stays text. */
function readCells(flag: Flags[string], key: "value" | "formula"): object[] {
  return listValues(flag).map((typed) => {
    const [, cell, text = ""] = /^([^=]+)=(.*)$/s.exec(typed) ?? [];
    if (!cell) throw new ArgumentError(`${quote(typed)} names no cell. Write B6=34.9.`);
    const isNumber = key === "value" && /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text);
    return { cell, [key]: isNumber ? Number(text) : text };
  });
}

function readRows(flag: Flags[string], key: "before" | "from"): object | undefined {
  if (flag === undefined) return undefined;
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(String(flag)) ?? [];
  if (!first) throw new ArgumentError(`${quote(String(flag))} is not some rows. Write 6, or 6-8.`);
  return { [key]: Number(first), count: Number(last) - Number(first) + 1 };
}
