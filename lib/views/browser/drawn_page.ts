/** A page as a picture, with boxes over what there is to check on it. */
import type { DrawnPage, Outline } from "../../base/view_data.ts";
import { element } from "./dom.ts";

export const OUTLINE_NAMES: Record<Outline["kind"], string> = {
  field: "Filled field",
  stamp: "Stamp",
  redaction: "Redaction",
  figure: "The figure",
};

/** Pressing it makes the page larger than its frame, for a narrow window. */
export function drawnPage({ jpeg, outlines }: DrawnPage, name: string): HTMLElement {
  const sheet = element(
    "div",
    { className: "sheet" },
    element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: name }),
    ...outlines.toSorted((a, b) => a.top - b.top).map(drawOutline),
  );
  const zoom = element("button", {
    className: "zoom",
    ariaLabel: `Enlarge ${name}`,
    ariaPressed: "false",
  });
  zoom.onclick = () => {
    zoom.ariaPressed = String(sheet.classList.toggle("enlarged"));
    showFirstOutline(sheet);
  };
  sheet.append(zoom);
  return sheet;
}

/** It scrolls only the page's own frame, so that the conversation stays where it is. */
export function showFirstOutline(page: Element): void {
  const target = page.querySelector(".outline")?.getBoundingClientRect();
  const frame = page.closest(".pages");
  if (!target || !frame) return;
  const { left, top, width, height } = frame.getBoundingClientRect();
  frame.scrollBy(
    target.left + target.width / 2 - left - width / 2,
    target.top + target.height / 2 - top - height / 2,
  );
}

function drawOutline({ kind, ...sides }: Outline): HTMLElement {
  const name = OUTLINE_NAMES[kind];
  const box = element("span", { className: `outline ${kind}`, role: "img", ariaLabel: name });
  for (const [side, share] of Object.entries(sides)) box.style.setProperty(side, `${share * 100}%`);
  return box;
}
