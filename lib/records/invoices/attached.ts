/** Settles between an invoice and the one that is attached to it. */
import type { Finding } from "../finding.ts";

/**
 * A PDF's attached XML is its invoice, and takes the place of what its pages were read to say. A
 * mail with an invoice attached only speaks of it. `findings` are those of one file on disk.
 */
export function preferAttached(findings: Finding[]): Finding[] {
  const byPath = new Map(findings.map((finding) => [finding.inner, finding]));
  for (const child of findings.filter(({ inner, invoices }) => inner && invoices?.length)) {
    const holder = byPath.get(child.inner.slice(0, Math.max(0, child.inner.lastIndexOf("/"))));
    if (!holder) continue;
    if (!holder.hasPages) {
      holder.invoices = undefined;
    } else if (child.invoices!.every(({ status }) => status === "exact")) {
      const [printed] = holder.invoices ?? [];
      holder.invoices = child.invoices!.map((invoice) => {
        const differs = printed?.status === "checked" && child.invoices!.length === 1 &&
          Math.abs(printed.total!) !== Math.abs(invoice.total!);
        const total = differs
          ? `Its page shows ${printed.total}, unlike its attached XML`
          : undefined;
        return { ...invoice, doubts: { total }, place: printed?.place ?? "page 1" };
      });
      holder.hash ??= child.hash;
      byPath.delete(child.inner);
    }
  }
  return findings.filter(({ inner }) => byPath.has(inner));
}
