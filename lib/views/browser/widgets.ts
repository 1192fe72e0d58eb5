/** The pieces that lists are made of. */
import { splitName } from "../../text/file_names.ts";
import { type Child, element } from "./dom.ts";

const BATCH = 100;

/** A path whose names and ending keep their order, whatever direction their letters run in. */
export function pathText(path: string): HTMLElement {
  const [stem, ending] = splitName(path);
  const pieces = [...stem.split(/(\/)/), ending].filter(Boolean);
  return element(
    "span",
    { className: "path" },
    ...pieces.map((piece) => element("bdi", {}, piece)),
  );
}

export function badge(text: string, kind = ""): HTMLElement {
  return element("span", { className: `badge ${kind}` }, text);
}

export function joinFacts(...facts: (string | false)[]): string {
  return facts.filter(Boolean).join(" · ");
}

/** A section whose contents are made when it is first opened. */
export function foldable(
  title: Child[],
  total: string,
  isOpen: boolean,
  contents: () => HTMLElement,
): HTMLElement {
  const body = element("div");
  const toggle = element(
    "button",
    { className: "toggle" },
    element("b", { className: "name" }, ...title),
    element("span", { className: "muted" }, total),
  );
  const set = (open: boolean): void => {
    toggle.ariaExpanded = String(open);
    body.hidden = !open;
    if (open && !body.firstChild) body.append(contents());
  };
  toggle.onclick = () => set(toggle.ariaExpanded !== "true");
  set(isOpen);
  return element("section", {}, element("div", { className: "row head" }, toggle), body);
}

/** The first items. The next are drawn when the end comes into sight, or its button is pressed. */
export function batched<T>(items: T[], draw: (item: T, index: number) => HTMLElement): HTMLElement {
  const more = element("button", { className: "link more" });
  const list = element("div", { className: "batches" }, more);
  let drawn = 0;
  const drawMore = (): HTMLElement => {
    const next = items.slice(drawn, drawn + BATCH).map((item) => draw(item, drawn++));
    const batch = element("div", {}, ...next);
    more.before(batch);
    more.textContent = `Show more (${items.length - drawn} left)`;
    more.hidden = drawn === items.length;
    return batch;
  };
  more.onclick = () => drawMore().querySelector<HTMLElement>("input, button")?.focus();
  drawMore();
  if (more.hidden) return list;
  const observer = new IntersectionObserver((entries) => {
    // By keyboard, the button has come into sight because it is about to be pressed.
    if (!entries.at(-1)!.isIntersecting || document.activeElement === more) return;
    drawMore();
    // To be told again if the end is still in sight.
    observer.unobserve(more);
    if (!more.hidden) observer.observe(more);
  });
  observer.observe(more);
  return list;
}
