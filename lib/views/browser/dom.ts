/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

type Child = Node | string | false | undefined;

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
  kind: "loading" | "empty" | "error",
  title: string,
  detail?: string,
): void {
  const role = kind === "error" ? "alert" : "status";
  show(
    element(
      "div",
      { className: `state ${kind}`, role },
      element("strong", {}, title),
      detail && element("p", {}, detail),
    ),
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
