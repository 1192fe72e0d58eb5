import { defineTool, type Tool } from "../lib/app/tool.ts";
import { count, formatSize, printable, quote } from "../lib/base/words.ts";
import { expandToArea } from "../lib/content/expand.ts";
import { CLEANUP_HINTS } from "../lib/inventory/cleanup_hints.ts";
import { addTallies, folderStats as measure, type Stats } from "../lib/inventory/stats.ts";
import { absolute } from "../lib/sandbox/checked_path.ts";
import { byCodeUnit } from "../lib/text/fold.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import * as field from "./support/fields.ts";
import {
  amount,
  fileLine,
  lines,
  paragraphs,
  partialNote,
  sample,
  section,
} from "./support/layout.ts";
import { emptyTrashCommand } from "./support/plan_words.ts";

const EXTENSIONS_SHOWN = 30;
const SUBFOLDERS_SHOWN = 10;

export const folderStats: Tool = defineTool({
  name: "folder_stats",
  title: "Folder statistics",
  description:
    "Sums up a folder and all under it: counts, size by extension, the largest, smallest " +
    "and newest files, the heaviest subfolders, and leads for a clean-up. Use it first when " +
    "asked what is in a folder or what is filling it.",
  input: { path: field.path },
  effect: "reads",
  command: {
    name: "stats",
    summary: "Show what is in a folder and what fills it",
    operands: { path: "FOLDER" },
  },
  view: "map",
  async run({ path }, context) {
    const { jobs, printerFor } = context;
    const { area, leftOut } = await expandToArea(path, { verb: "measure" }, context);
    const { start: folder, picked } = area;
    const stats = await measure(jobs, area);
    const trash = !picked && await jobs.run("trashedFrom", folder);
    const print = printerFor(folder);
    const total = addTallies(stats.byExtension.values());
    const ranking = (name: string): string[] =>
      stats.rankings.get(name)!.map((file) => fileLine(file, print));
    const subfolders = [...stats.bySubfolder].filter(([name]) => name !== "")
      .sort(([a, one], [b, other]) => other.size - one.size || byCodeUnit(a, b));
    return paragraphs(
      lines(
        picked ? `What fits ${quote(path)}` : `Folder: ${printable(absolute(folder))}`,
        `${count(total.count, "file")}, ${count(stats.folders, "folder")}, ${
          formatSize(total.size)
        } in total (${total.size} bytes)`,
        stats.onlineOnly.count > 0 &&
          `Of these, online-only and taking no space: ${amount(stats.onlineOnly)}`,
        trash &&
          `FileClerk's trash holds another ${
              amount({ count: trash.files, size: trash.size })
            } from ` +
            `here. To free that, the user runs in a terminal: ${emptyTrashCommand(folder.root)}`,
        partialNote(stats),
      ),
      section("By extension", extensionLines(stats)),
      section("Largest files", ranking("largest")),
      section("Smallest files", ranking("smallest")),
      section("Most recently modified", ranking("newest")),
      section(
        "Heaviest subfolders",
        sample(
          subfolders,
          SUBFOLDERS_SHOWN,
          ([name, tally]) => `${print(name)}/: ${amount(tally)}`,
        ),
      ),
      describeSkipped(stats.skipped, "Skipped", { print }),
      leftOut,
      section(
        "Leads for a clean-up",
        CLEANUP_HINTS.flatMap(({ label }) => {
          const tally = stats.byHint.get(label);
          return tally
            ? [`${label}: ${amount(tally)}`, ...ranking(label).map((line) => `  ${line}`)]
            : [];
        }),
      ),
    );
  },
});

function extensionLines({ byExtension }: Stats): string[] {
  const ranked = [...byExtension].sort(([a, one], [b, other]) =>
    other.count - one.count || byCodeUnit(a, b)
  );
  const rest = ranked.splice(EXTENSIONS_SHOWN).map(([, tally]) => tally);
  return [
    ...ranked.map(([extension, tally]) =>
      `${extension ? `.${printable(extension)}` : "(no extension)"}: ${amount(tally)}`
    ),
    ...rest.length > 0
      ? [`${count(rest.length, "other extension")}: ${amount(addTallies(rest))}`]
      : [],
  ];
}
