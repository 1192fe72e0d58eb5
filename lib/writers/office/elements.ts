/** Finding elements by their names, under whichever prefix a part gives them. */
import type { Document, Element, Node } from "@xmldom/xmldom";

export function isElement(node: Node | null | undefined): node is Element {
  return node?.nodeType === 1;
}

export function listChildren(parent: Node, name?: string): Element[] {
  const found: Element[] = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (isElement(node) && (!name || node.localName === name)) found.push(node);
  }
  return found;
}

export function findChild(parent: Node | undefined, name: string): Element | undefined {
  for (let node = parent?.firstChild; node; node = node.nextSibling) {
    if (isElement(node) && node.localName === name) return node;
  }
}

/** At any depth, in the document's order. */
export function findAll(parent: Document | Element, name: string): Element[] {
  return [...parent.getElementsByTagNameNS("*", name)];
}

/** The nearest element with this name that holds a node, or is it. */
export function findAround(node: Node | null, name: string): Element | undefined {
  while (node && node.localName !== name) node = node.parentNode;
  return isElement(node) ? node : undefined;
}

export function removeNode(node: Node | undefined): void {
  node?.parentNode?.removeChild(node);
}

export function insertAfter<T extends Node>(node: T, before: Node): T {
  before.parentNode!.insertBefore(node, before.nextSibling);
  return node;
}

/** A new element in the same namespace as another. */
export function makeElement(
  like: Element,
  name: string,
  attributes: Record<string, string> = {},
): Element {
  const tag = like.prefix ? `${like.prefix}:${name}` : name;
  const element = like.ownerDocument!.createElementNS(like.namespaceURI, tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
