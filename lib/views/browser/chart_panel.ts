/** A chart of the rows, where they have the shape for one. The server draws it, as it does a file. */
import type { Figures } from "../../base/view_data.ts";
import {
  CHART_KINDS,
  type ChartKind,
  findChart,
  objectToKind,
  wordLeftOut,
} from "../../writers/chart/shape.ts";
import { type Child, element, fill, messageOf, stateOf } from "./dom.ts";
import { findTheme, type Host, THEME_EVENT } from "./host.ts";

const LEAST_WIDTH = 200;
/** More dates than this are easier to follow as a line. */
const MAX_COLUMNS = 24;
const RESIZE_MS = 150;

export function chartPanel({ header, rows, units }: Figures, host: Host): Child {
  const chart = findChart({ header, rows, units });
  if (typeof chart === "string") return undefined;
  const kinds = CHART_KINDS.filter((kind) =>
    !objectToKind(chart, kind) && (kind !== "line" || chart.period)
  );
  const names = { bar: chart.period ? "Columns" : "Bars", line: "Line", pie: "Pie" };
  const canvas = element("div", { className: "chart" });
  const leftOut = chart.leftOut.length > 0 &&
    element("p", { className: "muted place" }, wordLeftOut(chart));
  let chosen: ChartKind | undefined = chart.period && chart.labels.length > MAX_COLUMNS
    ? "line"
    : "bar";
  let asked = "";

  const draw = async (): Promise<void> => {
    const kind = chosen;
    const width = Math.max(LEAST_WIDTH, canvas.clientWidth);
    const request = JSON.stringify({
      header,
      rows,
      units,
      kind,
      width,
      theme: findTheme(),
      locale: host.locale,
    });
    if (request === asked) return;
    asked = request;
    if (!kind) return fill(canvas);
    const subject = `${names[kind]}: ${
      chart.series.map(({ name }) => name).join(", ")
    } by ${chart.subject}`;
    // As a picture, nothing in an SVG can run or load.
    const drawn = await host.call("view_figures", { ...host.args, chart: request }).then(
      ({ text }) =>
        element("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}`, alt: subject }),
      (error) => stateOf("error", "The chart cannot be drawn", messageOf(error)),
    );
    if (request === asked) fill(canvas, drawn, leftOut);
  };

  const buttons = [...kinds, undefined].map((kind) => {
    const button = element(
      "button",
      { ariaPressed: String(kind === chosen) },
      kind ? names[kind] : "No chart",
    );
    button.onclick = () => {
      chosen = kind;
      for (const other of buttons) other.ariaPressed = String(other === button);
      draw();
    };
    return button;
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(draw, asked ? RESIZE_MS : 0);
  }).observe(canvas);
  addEventListener(THEME_EVENT, draw);
  return element(
    "section",
    {},
    element("div", { className: "switch", role: "group", ariaLabel: "Chart" }, ...buttons),
    canvas,
  );
}
