/** A chart as SVG, for the figures view and for files alike. */
import { printable } from "../../base/words.ts";
import { isCurrencyUnit, makeNumberWriter } from "../../text/regional_numbers.ts";
import { measureText, type Option, renderSvg } from "./echarts.ts";
import type { Chart, ChartKind, Series } from "./shape.ts";

export interface Drawing {
  chart: Chart;
  kind: ChartKind;
  /** In pixels. The height follows from what is drawn. */
  width: number;
  fontSize: number;
  locale?: string;
  theme: keyof typeof THEMES;
}

const THEMES = {
  paper: { page: "#ffffff", text: "#1b1c1f", line: "#d9dbe0" },
  light: { page: "transparent", text: "#1b1c1f", line: "#d9dbe0" },
  dark: { page: "transparent", text: "#ececee", line: "#44474e" },
};
const COLOURS = "#3b7ddd #f08c3a #3aa876 #d9534f #9270ca #e3bb2e #35b0c4 #d675b5 #8c6d52 #8f949e"
  .split(" ");
/** These are in sizes of the font. */
const HEIGHT = { plot: 22, row: 1.9, barInRow: 1.3, title: 3.2, legendLine: 1.8, axis: 3 };
const ROOM_FOR_VALUE = 7;
const ROOM_FOR_SCALE = 40;
const LEGEND_KEY_PIXELS = 50;
const LABEL_SHARE = 0.36;
const MAX_NAME_CHARS = 60;

/** Lying bars have their values beside them, so in a narrow chart they take all the room. */
const WITHOUT_SCALE = {
  show: false,
  min: ({ min }: { min: number }): number => Math.min(0, min),
  max: ({ max }: { max: number }): number => Math.max(0, max),
};

/** Job: the same chart for the same drawing. */
export function drawChart(drawing: Drawing): { svg: string; height: number } {
  const { chart, kind, width, fontSize, theme } = drawing;
  const { page, text } = THEMES[theme];
  const names = chart.series.map(nameSeries);
  const hasLegend = chart.series.length > 1;
  const heading = hasLegend
    ? HEIGHT.legendLine * countLegendLines(names, drawing) + 2
    : HEIGHT.title;
  const top = fontSize * heading;
  const rowHeight = Math.max(HEIGHT.row, chart.series.length * HEIGHT.barInRow + 0.6);
  const plot = isLying(drawing) ? chart.labels.length * rowHeight + HEIGHT.axis : HEIGHT.plot;
  const height = Math.round(top + fontSize * plot);
  const textStyle = { color: text, fontSize, fontFamily: "sans-serif", fontWeight: "normal" };
  const option = {
    animation: false,
    useUTC: true,
    backgroundColor: page,
    color: COLOURS,
    textStyle,
    title: { show: !hasLegend, text: names[0], top: fontSize / 2, textStyle },
    legend: {
      show: hasLegend,
      top: fontSize / 2,
      textStyle,
      formatter: (index: string) => names[Number(index)]!,
    },
    ...kind === "pie" ? layOutPie(drawing, top) : layOutAxes(drawing, top),
  };
  return { svg: renderSvg(option, width, height), height };
}

/** Categories have long names, so their bars lie down. Dates run from left to right. */
function isLying({ chart, kind }: Drawing): boolean {
  return kind === "bar" && !chart.period;
}

/** With its currency, since an axis has none and there may be no room for the values. */
function nameSeries({ name, unit }: Series): string {
  return isCurrencyUnit(unit) && !name.includes(unit!)
    ? `${tidy(name)} (${tidy(unit!)})`
    : tidy(name);
}

function countLegendLines(names: string[], { width, fontSize }: Drawing): number {
  let lines = 1;
  let used = 0;
  for (const name of names) {
    const length = measureText(name, fontSize) + LEGEND_KEY_PIXELS;
    if (used > 0 && used + length > width) [lines, used] = [lines + 1, 0];
    used += length;
  }
  return lines;
}

function layOutAxes(drawing: Drawing, top: number): Option {
  const { chart, kind, width, fontSize, locale, theme } = drawing;
  const { text, line } = THEMES[theme];
  const lies = isLying(drawing);
  const isTimeline = kind === "line" && chart.period === "day";
  const font = { color: text, fontSize };
  const isPercent = chart.series[0]!.unit === "%";
  const ticks = new Intl.NumberFormat(locale, {
    style: isPercent ? "percent" : "decimal",
    maximumSignificantDigits: 12,
  });
  const valueAxis = {
    type: "value",
    ...lies && width < ROOM_FOR_SCALE * fontSize && WITHOUT_SCALE,
    axisLabel: { ...font, hideOverlap: true, formatter: (value: number) => ticks.format(value) },
    splitLine: { lineStyle: { color: line } },
  };
  const axisLine = { lineStyle: { color: line } };
  const dayAxis = {
    type: "time",
    axisLine,
    minInterval: 86_400_000,
    axisLabel: { ...font, hideOverlap: true, formatter: "{yyyy}-{MM}-{dd}" },
  };
  const room = lies ? width * LABEL_SHARE : fontSize * HEIGHT.plot / 2;
  const labelAxis = {
    type: "category",
    data: chart.labels.map((label) => fitLabel(label, room, fontSize)),
    inverse: lies,
    axisLine,
    // Dates may be thinned out, but no category may go unnamed.
    axisLabel: { ...font, ...!chart.period && { interval: 0, rotate: lies ? 0 : 45 } },
  };
  const columns = chart.labels.length * (kind === "bar" ? chart.series.length : 1);
  const hasRoomForValues = width / columns > ROOM_FOR_VALUE * fontSize && !isTimeline &&
    (kind === "bar" || chart.series.length === 1);
  const series = chart.series.map((one, index) => {
    const write = makeValueWriter(one, locale);
    const data = one.values.map((value, at) => {
      const isBelow = (value ?? 0) < 0;
      // The value of a lying bar that points left goes beside the axis, clear of the names.
      const position = lies ? "right" : isBelow ? "bottom" : "top";
      return { value: isTimeline ? [chart.labels[at], value] : value, label: { position } };
    });
    const formatter = ({ dataIndex }: { dataIndex: number }): string =>
      write(one.values[dataIndex]);
    const label = { ...font, show: lies || hasRoomForValues, formatter };
    // Its name is its index, since ECharts would take two of one name for one.
    return {
      type: kind,
      name: String(index),
      data,
      label,
      barMaxWidth: 5 * fontSize,
      connectNulls: isTimeline,
      symbol: "circle",
      symbolSize: fontSize / 2,
      showAllSymbol: true,
    };
  });
  const right = lies ? measureValues(drawing) + fontSize : 2 * fontSize;
  return {
    grid: {
      top,
      left: fontSize,
      right,
      bottom: fontSize,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    xAxis: lies ? valueAxis : isTimeline ? dayAxis : labelAxis,
    yAxis: lies
      ? labelAxis
      : { ...valueAxis, boundaryGap: hasRoomForValues ? spareRoom(chart) : undefined },
    series,
  };
}

/** For the values beyond the ends of the columns. An axis still starts at zero. */
function spareRoom({ series }: Chart): string[] {
  const values = series.flatMap((one) => one.values.map(Number));
  return [values.some((value) => value < 0), values.some((value) => value > 0)].map((isUsed) =>
    isUsed ? "8%" : "0%"
  );
}

function measureValues({ chart, fontSize, locale }: Drawing): number {
  const texts = chart.series.flatMap((one) => one.values.map(makeValueWriter(one, locale)));
  return Math.max(...texts.map((text) => measureText(text, fontSize)));
}

function layOutPie({ chart, fontSize, width, locale, theme }: Drawing, top: number): Option {
  const series = chart.series[0]!;
  const write = makeValueWriter(series, locale);
  const radius = Math.min(width * 0.18, fontSize * HEIGHT.plot * 0.34);
  const room = width / 2 - radius - 2 * fontSize;
  const slices = series.values.flatMap((value, at) =>
    value ? [{ value, name: fitLabel(chart.labels[at]!, room, fontSize) }] : []
  );
  const formatter = ({ dataIndex }: { dataIndex: number }): string => {
    const { name, value } = slices[dataIndex]!;
    return `${name}\n${write(value)}`;
  };
  return {
    series: [{
      type: "pie",
      top,
      radius,
      data: slices.map(({ value }, index) => ({ value: Math.abs(value), name: String(index) })),
      label: { color: THEMES[theme].text, fontSize, formatter, ellipsis: "…", bleedMargin: 0 },
      labelLine: { length: fontSize * 0.8, length2: fontSize * 0.5 },
      itemStyle: { borderColor: THEMES[theme].line, borderWidth: 1 },
    }],
  };
}

function makeValueWriter(
  { values, unit }: Series,
  locale?: string,
): (value?: number | null) => string {
  const numbers = values.filter((value) => value !== null);
  const write = makeNumberWriter(numbers, { locale, isMoney: isCurrencyUnit(unit) });
  return (value) => typeof value === "number" ? write(value, unit && tidy(unit)) : "";
}

function fitLabel(label: string, room: number, fontSize: number): string {
  let most = MAX_NAME_CHARS;
  while (most > 2 && measureText(shorten(label, most), fontSize) > room) most--;
  return shorten(label, most);
}

function tidy(text: string): string {
  return shorten(text, MAX_NAME_CHARS);
}

/** On one line, and with nothing that XML forbids. The middle goes, as names often begin alike. */
function shorten(text: string, most: number): string {
  const letters = [...text.replace(/[\s\ufffe\uffff]+/g, " ")];
  if (letters.length > most) letters.splice(Math.ceil(most / 2), letters.length - most, "…");
  return printable(letters.join("").toWellFormed());
}
