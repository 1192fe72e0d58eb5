/** `fileclerk convert`, whose operands become the tool's list of inputs and its destination. */
import { dirname, sep } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import type { Tool } from "../app/tool.ts";
import { tryLstat } from "../fs/stat.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import type { Command } from "./command.ts";
import { fullPath, SERVER_FLAGS } from "./launch.ts";
import { passwordFlags } from "./passwords.ts";
import { folderFor, followFileLink, runTool, settingsWithHistory } from "./tool_command.ts";

/** `contrato.pdf:3-5` */
const WITH_PAGES = /^(.+):(\d[\d,-]*)$/;

export function convertCommand(tool: Tool): Command {
  const { "read-only": _, ...common } = SERVER_FLAGS;
  return {
    name: "convert",
    summary: "Zip, unzip, join or shrink PDFs, or convert pictures and tables",
    operands: "INPUT... TO",
    flags: {
      pages: { value: "RANGE", help: "Of every input. FILE:3-5 gives one input its own" },
      rotate: { value: "DEGREES", help: "Clockwise: 90, 180 or 270" },
      sql: { value: "TEXT", help: "Save the result of this query, over the table t" },
      "max-size": { value: "SIZE", help: "Of a picture or a PDF: 1600px or 2MB" },
      chart: {
        value: "KIND",
        help: "Draw the table or the query as a .png or .svg: bar, line or pie",
      },
      searchable: { help: "Give a PDF's scanned pages their text, and turn them upright" },
      scan: { help: "Make photos of papers into flat, cropped pages of a PDF" },
      decimal: { value: "point|comma", help: "How a table's numbers are written" },
      "date-order": { value: "dmy|mdy", help: "How a table's dates are written" },
      encoding: { value: "NAME", help: "Of the names in a ZIP, if they come out garbled" },
      ...passwordFlags(tool),
      confirm: { help: "Make the files. Without it, there is only a preview" },
      "plan-id": { value: "TEXT", help: "Make them only if the plan is still this one" },
      ...common,
    },
    async run(words, flags) {
      if (words.length < 2) throw new ArgumentError(`${words[0] ? "TO" : "INPUT"} is missing.`);
      const inputs = await Promise.all(
        words.slice(0, -1).map(async (word) => {
          const own = tryLstat(fullPath(word)) ? null : WITH_PAGES.exec(word);
          const path = await followFileLink(fullPath(own?.[1] ?? word));
          return { path, pages: own?.[2] ?? flags.pages, rotate: flags.rotate, sql: flags.sql };
        }),
      );
      const to = fullPath(words.at(-1)!);
      const isFolder = /[\\/]$/.test(words.at(-1)!);
      const sources = await Promise.all(inputs.map(({ path }) => folderFor(path)));
      const folders = [...new Set([nearestFolder(to), ...sources])];
      const outermost = folders.filter((one) => !folders.some((up) => namesBelow(up, one)?.length));
      const args = {
        inputs,
        to: isFolder ? to + sep : to,
        max_size: flags["max-size"],
        searchable: flags.searchable,
        scan: flags.scan,
        chart: flags.chart,
        decimal: flags.decimal,
        date_order: flags["date-order"],
        encoding: flags.encoding,
        confirm: flags.confirm,
        plan_id: flags["plan-id"],
      };
      return await runTool("convert", tool, args, flags, settingsWithHistory(outermost, flags));
    },
  };
}

/** The folder that exists, at a path or on the way to it. */
export function nearestFolder(path: string): string {
  const info = tryLstat(path);
  const isFound = (info && !info.isFile) || dirname(path) === path;
  return isFound ? path : nearestFolder(dirname(path));
}
