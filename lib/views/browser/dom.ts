/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

export type Child = Node | string | false | undefined;
type State = "loading" | "empty" | "error";

/** An element. Strings among its children become text, so a file's name can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Replaces all that the page shows. */
export function show(...children: Child[]): void {
  fill(document.querySelector("main")!, ...children);
}

/** A page with only a message: loading, empty or failed. */
export function showState(
  kind: State,
  title: string,
  detail?: string,
): void {
  show(stateOf(kind, title, detail));
}

export function stateOf(kind: State, title: string, detail?: string): HTMLElement {
  const role = kind === "error" ? "alert" : "status";
  const words = [element("strong", {}, title), detail && element("p", {}, detail)];
  return element("div", { className: `state ${kind}`, role }, ...words);
}

/** Redraws, and puts the focus back on the element that had it or on one with the same `data-key`. */
export function keepingFocus(redraw: () => void): void {
  const focused = document.activeElement as HTMLElement;
  const hadFocus = document.hasFocus() && focused !== document.body;
  redraw();
  if (!hadFocus || document.activeElement === focused) return;
  const keyed = [...document.querySelectorAll<HTMLElement>("[data-key]")];
  const twin = keyed.find(({ dataset }) => dataset.key === focused.dataset.key);
  (focused.isConnected ? focused : twin ?? document.querySelector("h1"))?.focus();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
