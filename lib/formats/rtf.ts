import { Buffer } from "node:buffer";
import type { Content } from "./parts.ts";
import { truncated } from "./problem.ts";
import { readProse } from "./prose.ts";

/** Groups that the parser would drop. Without their first word they are read in place. */
const SIDE_GROUP = /(?<!\\)\{\s*\\(?:\*\\)?(header|footer|annotation)[lrf]?(?![a-z])/g;
const LABELS: Record<string, string> = {
  header: "Header",
  footer: "Footer",
  annotation: "Comment",
};

/** A Rich Text document, with its headers, footers and comments where they are written. */
export function readRtf(bytes: Uint8Array): Content {
  const source = Buffer.from(bytes).toString("latin1");
  const braces = source.replace(/\\[\\{}]|[^\\{}]+|\\/g, "");
  const isOpen = braces.replaceAll("}", "").length * 2 > braces.length;
  if (isOpen && !/\\bin\d/.test(source)) throw truncated();
  const opened = source.replace(SIDE_GROUP, (_, group: string) => `{[${LABELS[group]}] `);
  return {
    facts: ["Rich Text document"],
    sections: readProse(Buffer.from(opened, "latin1"), "rtf"),
  };
}
