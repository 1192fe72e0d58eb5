import type { Figures } from "../../base/view_data.ts";
import { element, show } from "./dom.ts";
import { showFigures } from "./figures_view.ts";
import { startView } from "./host.ts";

const CHANGED = "The files have changed since the answer in the chat. These are the figures now.";

startView("FileClerk figures", "There are no figures", async (host) => {
  const { args, reply } = host;
  if (reply.data?.kind === "figures") return showFigures(reply.data, host);
  // Some hosts pass on only a reply's text, and large figures never go with it.
  const again = args.sql
    ? await host.ask<{ text: string; figures?: Figures }>("view_figures", args)
    : undefined;
  if (!again?.figures) return show(element("pre", { tabIndex: 0 }, reply.text));
  showFigures(again.figures, host, again.text.trim() === reply.text.trim() ? undefined : CHANGED);
});
