/** Rows of dots or dashes, as from a label to its amount. The networks read them as letters and digits. */
import type { Mark } from "./marks.ts";

interface Row {
  marks: Mark[];
  widestGap: number;
}

/** Fewer are an ellipsis. */
const MIN_MARKS = 5;
/** In pixels. No print this small can be read, and its shape is chance. */
const TINY = 3;
/** In pixels. A higher mark is a dash or a letter. */
const MAX_DOT = 12;
/** A dash is at least this many times as wide as it is high. */
const FLAT = 1.7;
/** In heights of a mark. The points of two numbers stand further apart. */
const MAX_GAP = 7;
/** The pixels by which a mark may stand higher or lower than the one before. */
const SHIFTS = [0, -1, 1, -2, 2];

export function dropLeaders(marks: Mark[]): Mark[] {
  const rows: Row[] = [];
  /** By the height on the page that each has got to. */
  const open: (Row | undefined)[] = [];
  for (const mark of marks.toSorted((a, b) => a.left - b.left)) {
    const row = isDotOrDash(mark) ? continueRow(mark, open) : undefined;
    // Nothing stands between the marks of a row.
    for (let y = mark.top; y <= mark.bottom; y++) open[y] = undefined;
    open[mark.bottom] = row;
    if (row?.marks.length === MIN_MARKS) rows.push(row);
  }
  const leaders = new Set(rows.flatMap((row) => row.marks));
  return marks.filter((mark) => !leaders.has(mark));
}

/** A bold digit is nearly as solid, but is taller than it is wide. */
function isDotOrDash(mark: Mark): boolean {
  const { width, height } = measure(mark);
  const fill = mark.pixels / (width * height);
  if (height <= TINY) return width >= height - 2 && fill >= 0.4;
  return width >= height * 0.9 - 1 && fill >= 0.72 && (height <= MAX_DOT || width >= height * FLAT);
}

function continueRow(mark: Mark, open: (Row | undefined)[]): Row {
  const near = SHIFTS.map((shift) => open[mark.bottom + shift]);
  const row = near.find((one) => one && fits(mark, one));
  if (!row) return { marks: [mark], widestGap: 0 };
  row.widestGap = Math.max(row.widestGap, mark.left - row.marks.at(-1)!.right);
  row.marks.push(mark);
  return row;
}

function fits(mark: Mark, { marks, widestGap }: Row): boolean {
  const last = marks.at(-1)!;
  const [own, other] = [measure(mark), measure(last)];
  if (mark.isDark !== last.isDark || Math.abs(own.height - other.height) > 2) return false;
  const gap = mark.left - last.right;
  // Small letters can be as solid as dots, but they stand closer, and their widths differ.
  const isApart = gap >= (Math.min(own.height, other.height) - 1) / 2;
  const isSameDash = own.width >= own.height * FLAT && Math.abs(own.width - other.width) <= 2;
  // A minus sign after a row has a wider space before it than the row's own marks.
  const limit = marks.length > 1
    ? widestGap * 1.3 + 2
    : Math.max(own.height, other.height) * MAX_GAP;
  return (isApart || isSameDash) && gap <= limit;
}

function measure({ left, top, right, bottom }: Mark): { width: number; height: number } {
  return { width: right - left, height: bottom - top };
}
