/** Changes to JSON with comments that leave the rest of its text as it was. */
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";

/** A new property goes first, so that no comment is parted from the line that it ends. */
export function withProperty(text: string, path: string[], value: unknown): string {
  const [indent = "  "] = /^[ \t]+(?=")/m.exec(text) ?? [];
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  const separator = text === "" ? "" : "\n";
  const document = parseTree(text) ? text : `${text}${separator}{}\n`;
  const edits = modify(document, path, value, { formattingOptions, getInsertionIndex: () => 0 });
  return applyEdits(document, edits);
}

/** Takes out a property and one comma. The library would also take the comments around it. */
export function withoutProperty(text: string, path: string[]): string {
  const property = findNodeAtLocation(parseTree(text)!, path)!.parent!;
  const siblings = property.parent!.children!;
  const previous = siblings[siblings.indexOf(property) - 1];
  const margin = marginBefore(text, property);
  const edits = [{
    offset: property.offset - margin,
    length: property.length + margin,
    content: "",
  }];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));
  if (comma !== undefined) edits.push({ offset: comma, length: 1, content: "" });
  return applyEdits(text, edits);
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  const next = scanner.getTokenOffset();
  return text[next] === "," ? next : undefined;
}

/** The length of the line end and indent before a node that has its lines to itself. */
function marginBefore(text: string, { offset, length }: Node): number {
  const endsItsLine = /^,?[ \t]*\r?\n/.test(text.slice(offset + length));
  if (!endsItsLine) return 0;
  return /\r?\n[ \t]*$/.exec(text.slice(0, offset))?.[0].length ?? 0;
}
