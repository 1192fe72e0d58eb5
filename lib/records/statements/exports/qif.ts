/** Quicken's QIF: a field a line, known by its first letter, and `^` after each record. */
import { readDate } from "../../../tables/cells/dates.ts";
import { readAmount } from "../../../tables/cells/numbers.ts";
import type { Conventions } from "../../../tables/finding/columns.ts";
import { chooseDateOrder, chooseDecimal, readAs } from "../../paper/conventions.ts";
import type { Claim, Step } from "../statement.ts";
import { joinTexts, required } from "./fields.ts";

interface QifRecord {
  fields: Map<string, string>;
  line: number;
  account?: string;
}

const HAS_MOVEMENTS = /^!Type:\s*(Bank|Cash|CCard|Oth\b)/i;

export function readQif(text: string, conventions: Conventions): Claim[] {
  const records = listRecords(text);
  const amounts = records.map(({ fields }) => fields.get("T") ?? fields.get("U") ?? "");
  const dates = records.map(({ fields }) => readDate(spellDate(fields.get("D")!)) ?? {});
  const decimal = chooseDecimal(amounts, conventions);
  // The format is American.
  const { order, doubt } = chooseDateOrder(dates, [], conventions, "monthFirst");
  const steps = records.map(({ fields, line }, index): Step => ({
    date: dates[index]![order],
    description: joinTexts([fields.get("P"), fields.get("M")]),
    amount: required(readAs(readAmount(amounts[index]!) ?? {}, decimal)),
    category: fields.get("L"),
    place: `line ${line}`,
  }));
  return Array.from(Map.groupBy(steps, (_, index) => records[index]!.account), ([account, own]) => {
    if (own[0]!.date! > own.at(-1)!.date!) own.reverse();
    const opening = /^opening balance$/i.test(own[0]!.description)
      ? own.shift()!.amount
      : undefined;
    return { layout: "QIF", account, opening, steps: own, doubts: doubt ? [doubt] : [] };
  });
}

/** Those that are movements, and not accounts, categories or prices. */
function listRecords(text: string): QifRecord[] {
  const records: QifRecord[] = [];
  let list = "";
  let account: string | undefined;
  let record: QifRecord | undefined;
  for (const [index, written] of `${text}\n^`.split("\n").entries()) {
    const line = written.trim();
    if (/^!(Type|Account)/i.test(line)) list = line;
    if (line === "" || line.startsWith("!")) continue;
    record ??= { fields: new Map(), line: index + 1, account };
    const { fields } = record;
    if (!fields.has(line[0]!)) fields.set(line[0]!, line.slice(1).trim());
    if (line[0] !== "^") continue;
    if (/^!Account/i.test(list)) account = fields.get("N") ?? account;
    const isMovement = fields.has("D") && (fields.has("T") || fields.has("U"));
    if (isMovement && HAS_MOVEMENTS.test(list)) records.push(record);
    record = undefined;
  }
  return records;
}

/** Quicken writes `1/ 5' 4` for a year after 2000. */
function spellDate(written: string): string {
  const mark = /[-/.]/.exec(written)?.[0] ?? "/";
  return written.replace(/'\s*(\d+)$/, (_, year) => mark + year.padStart(2, "0").padStart(4, "20"))
    .replace(/(?<=[-/.]) +/g, "");
}
