/** `fileclerk edit-pdf`. */
import { dirname, sep } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import type { Tool } from "../app/tool.ts";
import { quote } from "../base/words.ts";
import type { Command, Flags } from "./command.ts";
import { nearestFolder } from "./convert.ts";
import { COMMON, listValues, runIn, takeFile } from "./documents.ts";
import { fullPath } from "./launch.ts";
import { passwordFlags } from "./passwords.ts";
import { folderFor, followFileLink } from "./tool_command.ts";

export function editPdfCommand(tool: Tool): Command {
  return {
    name: "edit-pdf",
    summary: "Fill, sign, watermark, redact, lock or unlock a PDF or a picture",
    operands: "FILE",
    flags: {
      field: { value: "NAME=VALUE", help: "Fill a field. May be repeated", isRepeatable: true },
      flatten: { help: "Fix the fields' values in the page" },
      text: { value: "TEXT", help: "Stamp this text, which may have {page} and {pages}" },
      image: { value: "FILE", help: "Stamp this picture, such as a photo of a signature" },
      near: { value: "WORDS", help: "Put the stamp beside or under these words" },
      at: { value: "PLACE", help: "Or at bottom-right, top, center, or 72,500 in points" },
      pages: { value: "RANGE", help: "Of the stamp: 2-4, or last" },
      width: { value: "POINTS", help: "Of the stamp" },
      stamps: { value: "JSON", help: 'Several: [{"text": "Lisboa", "near": "Local:"}]' },
      watermark: { value: "TEXT", help: "Write this across each page" },
      redact: {
        value: "TEXT",
        help: "Remove it, or every iban, email or phone. May be repeated",
        isRepeatable: true,
      },
      to: { value: "FILE", help: "The result. FILE itself replaces it, and {name} makes many" },
      ...passwordFlags(tool),
      ...COMMON,
    },
    async run(words, flags) {
      const path = await followFileLink(fullPath(takeFile(words)));
      const to = flags.to === undefined
        ? undefined
        : await followFileLink(fullPath(String(flags.to)));
      const stamps = readStamps(flags);
      const args = {
        path,
        to: /[\\/]$/.test(String(flags.to)) ? to + sep : to,
        fields: listValues(flags.field).map(readField),
        flatten: flags.flatten,
        stamps,
        watermark: flags.watermark,
        redact: listValues(flags.redact),
      };
      const read = await Promise.all(
        [path, ...stamps.flatMap(({ image }) => image ?? [])].map(folderFor),
      );
      return await runIn(
        [...to ? [nearestFolder(dirname(to))] : [], ...read],
        "edit-pdf",
        tool,
        args,
        flags,
      );
    },
  };
}

function readField(typed: string): object {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(typed) ?? [];
  if (!name) throw new ArgumentError(`${quote(typed)} names no field. Write Name=Ana.`);
  return { name, value };
}

function readStamps(
  { stamps = "[]", text, image, near, at, pages, width }: Flags,
): { image?: string }[] {
  const lone = { text, image, near, at, pages, width };
  try {
    const all = [JSON.parse(String(stamps)), Object.values(lone).some(Boolean) ? [lone] : []]
      .flat();
    return all.map((stamp) => ({ ...stamp, image: stamp.image && fullPath(stamp.image) }));
  } catch {
    throw new ArgumentError("--stamps is not a list in JSON.");
  }
}
