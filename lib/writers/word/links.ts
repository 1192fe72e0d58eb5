/** A link must not show one address and lead to another. */
import type { Element } from "@xmldom/xmldom";
import { quote } from "../../base/words.ts";
import { findAll, findAround, findChild } from "../office/elements.ts";
import { nameLinks, type Package } from "../office/package.ts";
import type { Match } from "./matches.ts";
import { listPieces } from "./story.ts";

const ADDRESS = /^(mailto:|tel:|https?:\/\/)?(.*?)\/?$/is;

/** A link as it was before an edit of its text. */
export interface SeenLink {
  text: string;
  /** The element that holds its text, or the instruction of its field. */
  node: Element;
}

export function findLinks({ story, start, end }: Match): SeenLink[] {
  const nodes = listPieces(story, start, end).flatMap(({ kind, node }) => {
    return kind === "text" ? findAround(node, "hyperlink") ?? findInstruction(node) ?? [] : [];
  });
  return Array.from(new Set(nodes), (node) => ({ node, text: readText(node) }));
}

/** A link that showed its own address follows its new text. Gives a warning for any other. */
export function followText(
  { node, text }: SeenLink,
  { file, part, isTracked }: { file: Package; part: string; isTracked: boolean },
): string | undefined {
  const id = node.getAttribute("r:id");
  const target = node.localName === "instrText"
    ? /HYPERLINK\s+"([^"]+)"/i.exec(node.textContent!)?.[1]
    : file.links(part).find((link) => link.id === id)?.target;
  const now = readText(node);
  if (!target || now === text || now === "") return undefined;
  const [, scheme = "", address] = ADDRESS.exec(target)!;
  const [, ownScheme, newAddress] = ADDRESS.exec(now)!;
  const isAddress = address!.toLowerCase() === ADDRESS.exec(text)![2]!.toLowerCase();
  const isShared = id &&
    findAll(node.ownerDocument!, "hyperlink").some((other) =>
      other !== node && other.getAttribute("r:id") === id && ![text, now].includes(readText(other))
    );
  if (!isAddress || isTracked || isShared || !findShape(scheme).test(now)) {
    return `The link ${quote(now)} still leads to ${quote(target)}.`;
  }
  const newTarget = (ownScheme ?? scheme) + newAddress;
  if (!id) node.textContent = node.textContent!.replace(target, () => newTarget);
  file.edit(nameLinks(part), (xml) => {
    const link = findAll(xml, "Relationship").find((one) => one.getAttribute("Id") === id);
    link?.setAttribute("Target", newTarget);
  });
  return `The link to ${quote(target)} now leads to ${quote(newTarget)}, as its text says.`;
}

/** What an address of some kind looks like. */
function findShape(scheme: string): RegExp {
  if (/^mailto/i.test(scheme)) return /^[^\s"]+@[^\s"]+$/;
  return /^tel/i.test(scheme) ? /^\+?[\d-]+$/ : /^[^\s"@]+\.[^\s"]+$/;
}

/** Of the link field that a node is in. */
function findInstruction(node: Element): Element | undefined {
  const runs = findAll(findAround(node, "p")!, "r");
  const before = runs.slice(0, runs.indexOf(node.parentNode as Element));
  const instruction = findChild(
    before.findLast((run) => endsField(run) || findChild(run, "instrText")),
    "instrText",
  );
  return /HYPERLINK/i.test(instruction?.textContent ?? "") ? instruction : undefined;
}

function endsField(run: Element): boolean {
  return findChild(run, "fldChar")?.getAttribute("w:fldCharType") === "end";
}

function readText(link: Element): string {
  let runs = findAll(link, "r");
  if (link.localName === "instrText") {
    const all = findAll(findAround(link, "p")!, "r");
    const following = all.slice(all.indexOf(link.parentNode as Element));
    runs = following.slice(0, following.findIndex(endsField));
  }
  return runs.flatMap((run) => findAll(run, "t")).map((text) => text.textContent).join("").trim();
}
