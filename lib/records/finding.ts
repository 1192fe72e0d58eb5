/** What one file, on disk or inside another, has for the tables of records. */
import type { WaitingAt } from "../recognition/queue.ts";
import type { Invoice } from "./invoices/invoice.ts";
import type { Statement } from "./statements/statement.ts";

export interface Finding {
  /** Its path inside the file on disk. */
  inner: string;
  /** Of its content, if it has records. */
  hash?: string;
  statements?: Statement[];
  invoices?: Invoice[];
  /** It is a PDF, whose attachment may be the same invoice as data. Any other holder only speaks of it. */
  hasPages?: boolean;
  isRecognised?: boolean;
  /** It has dated amounts, and nothing shows that they are a bank's. */
  isUnsure?: boolean;
  /** The names of its sheets, in lower case. */
  sheets?: string[];
  /** Why some or all of it was not read. */
  problem?: string;
  waiting?: Omit<WaitingAt, "location">;
}

/** With the path that a reply gives for it. */
export interface NamedFinding extends Finding {
  file: string;
}

/** `path` is that of the file on disk. */
export function nameFindings(path: string, findings: Finding[]): NamedFinding[] {
  return findings.map((finding) => ({
    ...finding,
    file: finding.inner ? `${path}/${finding.inner}` : path,
  }));
}

/** It was read, and has nothing. */
export function isBlank({ statements, invoices, isUnsure, problem, waiting }: Finding): boolean {
  return !statements?.length && !invoices?.length && !isUnsure && !problem && !waiting;
}

/** Whether the same file would give the same again, whatever is recognised or unlocked meanwhile. */
export function isSettled(findings: Finding[]): boolean {
  return findings.every(({ waiting, problem }) => !waiting && !problem);
}
