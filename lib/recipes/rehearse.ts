/** Makes in memory the PDF or the picture that a plan would make, so that its pages can be shown. */
import type { Outline } from "../base/view_data.ts";
import type { Order } from "../changes/plan.ts";
import type { JobContext } from "../jobs/context.ts";
import { toShares } from "../layout/box.ts";
import { measurePages } from "../content/draw_page.ts";
import type { Mark } from "../writers/pdf/mark.ts";
import { gatherBytes } from "../writers/pdf/save.ts";
import type { Write } from "../writers/write.ts";
import type { ChartOrder } from "./chart.ts";
import type { EditOrder } from "./editing/edit_pdf.ts";
import type { PdfOrder } from "./pdf.ts";
import type { PictureOrder } from "./picture.ts";

const BEFORE_RECOGNITION = "Scanned pages are shown before they are turned upright.";

export interface Rehearsal {
  /** In shared memory, so that a Worker can draw one page without a copy of the file. */
  bytes: Uint8Array;
  shapes: number[];
  /** By page. */
  outlines: Map<number, Outline[]>;
  caveat?: string;
}

/** Job: an order's output, never locked. It touches no file. */
export async function rehearse(order: Order, job: JobContext): Promise<Rehearsal> {
  const output = gatherBytes();
  const { marks = [], caveat } = await make({ ...order, password: undefined }, output.write, job);
  const made = output.join();
  const bytes = new Uint8Array(new SharedArrayBuffer(made.length));
  bytes.set(made);
  const sizes = await measurePages(made);
  const outlines = new Map<number, Outline[]>();
  for (const [page, own] of Map.groupBy(marks, ({ page }) => page)) {
    const frame = await findFrame(order as EditOrder, job) ?? sizes[page - 1]!;
    outlines.set(page, own.map(({ kind, box }) => ({ kind, ...toShares(box, frame) })));
  }
  return { bytes, shapes: sizes.map(({ width, height }) => width / height), outlines, caveat };
}

async function make(
  order: Order,
  write: Write,
  job: JobContext,
): Promise<{ marks?: Mark[]; caveat?: string }> {
  if (order.bytes) {
    write(order.bytes);
  } else if (order.recipe === "picture") {
    const { makePicture } = await import("./picture.ts");
    write(await makePicture(order as PictureOrder, job));
  } else if (order.recipe === "chart") {
    const { makeChart } = await import("./chart.ts");
    await makeChart({ ...order as ChartOrder, isSvg: false }, write);
  } else if (order.recipe === "pdf") {
    // Recognition takes seconds a page, and what it adds is invisible.
    const { makePdf } = await import("./pdf.ts");
    await makePdf({ ...order as PdfOrder, isSearchable: false }, write, job);
    return { caveat: (order as PdfOrder).isSearchable ? BEFORE_RECOGNITION : undefined };
  } else {
    const { makeEdited } = await import("./editing/edit_pdf.ts");
    return { marks: await makeEdited(order as EditOrder, write, job) };
  }
  return {};
}

/** A picture is edited as a page, so its marks are in that page's points and not in pixels. */
async function findFrame(
  { type, source }: EditOrder,
  job: JobContext,
): Promise<{ width: number; height: number } | undefined> {
  if (!type) return undefined;
  const [{ withInput }, { openEditable }, { withOnlyPage }] = await Promise.all([
    import("./support/open.ts"),
    import("./editing/open_editable.ts"),
    import("../writers/pdf/pixels/jobs.ts"),
  ]);
  return await withInput(source, job, async ({ input }) => {
    const { pdf } = await openEditable(input);
    return await withOnlyPage(
      pdf.isolate(pdf.pages[0]!),
      ({ width, height }) => ({ width, height }),
    );
  });
}
