/** The formats in which banks hand statements to programs. */
import type { Conventions } from "../../../tables/finding/columns.ts";
import type { Claim } from "../statement.ts";
import { readCamt } from "./camt.ts";
import { readMt940 } from "./mt940.ts";
import { readNorma43 } from "./norma43.ts";
import { readOfx } from "./ofx.ts";
import { readQif } from "./qif.ts";
import { type ExportName, nameExport } from "../../../tables/exports.ts";

export type ExportReader = (text: string, conventions: Conventions) => Claim[];

const READERS: Record<ExportName, ExportReader> = {
  "OFX": readOfx,
  "QIF": readQif,
  "CAMT": readCamt,
  "MT940": readMt940,
  "Norma 43": readNorma43,
};

export function findExportReader(head: string): ExportReader | undefined {
  const name = nameExport(head);
  return name && READERS[name];
}
