/** Duplicates and similar photos, each group side by side. */
import type { FileGroups } from "../../base/view_data.ts";
import { formatSize } from "../../base/words.ts";
import { element, show, showState } from "./dom.ts";
import type { Host } from "./host.ts";
import { Thumbnails } from "./thumbnails.ts";
import { badge, batched, pathText } from "./widgets.ts";

export function showGroups({ heading, base, groups }: FileGroups, host: Host): void {
  if (groups.length === 0) return showState("empty", heading, host.reply.text);
  const thumbnails = new Thumbnails(host);
  const cardsOf = (group: FileGroups["groups"][number]): HTMLElement[] =>
    group.map(({ path, size, picture, note }, index) =>
      element(
        "figure",
        { className: picture ? "card" : "card plain" },
        picture !== undefined && thumbnails.of({ picture, size }),
        element(
          "figcaption",
          {},
          pathText(path),
          index === 0 && badge("keep"),
          element(
            "div",
            { className: "muted" },
            [note, formatSize(size)].filter(Boolean).join(" · "),
          ),
        ),
      )
    );
  const rows = batched(groups, (group) => {
    return element("div", { className: "cards", role: "group" }, ...cardsOf(group));
  });
  show(
    element("header", {}, element("h1", {}, heading)),
    element("p", { className: "muted place" }, "In ", element("bdi", {}, base)),
    element("div", { className: "checklist", tabIndex: 0 }, rows),
    element(
      "details",
      {},
      element("summary", {}, "Details"),
      element("pre", { tabIndex: 0 }, host.reply.text),
    ),
  );
}
