/** Apache ECharts. It is imported as text and compiled here, since Deno reads every script at launch. */
import { compileFunction } from "node:vm";
import source from "echarts/dist/echarts.common.min.js" with { type: "text" };

export type Option = Record<string, unknown>;

/** What is used of it. */
interface ECharts {
  setPlatformAPI(platform: { measureText(text: string, font?: string): { width: number } }): void;
  init(element: null, theme: null, settings: Option): {
    setOption(option: Option): void;
    renderToSVGString(): string;
    dispose(): void;
  };
}

/** In sizes of the font. Whoever shows an SVG picks the font, so these suit a wide one. */
const ADVANCE = { narrow: 0.36, usual: 0.64, wide: 1 };

const echarts = {} as ECharts;
compileFunction(source, ["exports", "module"])(echarts, {});
echarts.setPlatformAPI({
  measureText(text, font = "") {
    const size = Number(/([\d.]+)px/.exec(font)?.[1] ?? 12);
    return { width: measureText(text, size) };
  },
});

export function renderSvg(option: Option, width: number, height: number): string {
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width, height });
  try {
    chart.setOption(option);
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}

export function measureText(text: string, size: number): number {
  return [...text].reduce((sum, letter) => sum + advanceFor(letter), 0) * size;
}

function advanceFor(letter: string): number {
  if (/[\s.,:;'()fijlrtI-]/.test(letter)) return ADVANCE.narrow;
  return /[mwMW%]|[^\0-\u2e7f]/u.test(letter) ? ADVANCE.wide : ADVANCE.usual;
}
