/** The table `invoices`. */
import { count, listSome, quote } from "../../base/words.ts";
import { defineColumns, type GivenTable } from "../../tables/loading/given.ts";
import type { Note } from "../../tables/note.ts";
import { byCodeUnit } from "../../text/fold.ts";
import type { NamedFinding } from "../finding.ts";
import { describeUnread } from "../unread.ts";
import { type Filed, type Merged, mergeInvoices } from "./merge.ts";
import { nameKey } from "./names.ts";
import { taxIdKey } from "./tax_ids.ts";

const COLUMNS = defineColumns({
  date: "date",
  due: "date",
  number: "text",
  issuer: "text",
  issuer_tax_id: "text",
  customer: "text",
  net: "money",
  tax: "money",
  withheld: "money",
  total: "money",
  currency: "text",
  kind: "text",
  status: "text",
  detail: "text",
  file: "text",
  place: "text",
});

const NAMED = 8;

export function buildInvoiceTable(findings: NamedFinding[]): GivenTable {
  const merged = mergeInvoices(
    findings.flatMap(({ file, hash, invoices = [] }) =>
      invoices.map((one) => ({ ...one, file, hash }))
    ),
  );
  const invoices = merged.invoices.sort((a, b) =>
    byCodeUnit(`${a.date} ${a.file}`, `${b.date} ${b.file}`)
  );
  const others = findings.filter(({ invoices, problem, waiting }) =>
    !invoices?.length && !problem && !waiting
  );
  return {
    name: "invoices",
    columns: COLUMNS,
    rows: invoices.map((invoice) => {
      const { date, due, number, issuer, issuerTaxId, customer, net, tax, withheld, total } =
        invoice;
      const { currency, kind, status, file, place } = invoice;
      const parties = [issuer, issuerTaxId, customer];
      const detail = listDetails(invoice).join(". ") || undefined;
      return [
        date,
        due,
        number,
        ...parties,
        net,
        tax,
        withheld,
        total,
        currency,
        kind,
        status,
        detail,
        file,
        place || undefined,
      ];
    }),
    notes: [
      { text: describeCoverage(invoices, others.length), standsAlone: true },
      ...describeUnread(findings, "invoices"),
      ...listChecks(merged),
      ...describeRepeats(merged),
    ],
    repeats: merged.repeats.map(({ repeat: { file, date, number, total }, original }) => {
      return { file, text: [date, number, total, `as in ${original.file}`].join(" | ") };
    }),
  };
}

function listDoubts({ doubts }: Filed): string[] {
  return [doubts.total, doubts.date, doubts.issuer].filter((text) => text !== undefined);
}

function listDetails(invoice: Filed): string[] {
  return [
    ...listDoubts(invoice),
    ...invoice.remarks,
    ...invoice.series ? [`Series ${invoice.series}`] : [],
  ];
}

function describeCoverage(invoices: Filed[], others: number): string {
  const byStatus = Map.groupBy(invoices, ({ status }) => status);
  const tallies = (["exact", "checked", "unchecked", "doubtful"] as const)
    .flatMap((status) => byStatus.has(status) ? `${byStatus.get(status)!.length} ${status}` : []);
  const all = count(invoices.length, "invoice or receipt", "invoices and receipts");
  const rest = others > 0 ? `. ${count(others, "other file has", "other files have")} none` : "";
  return `From ${all}${tallies.length > 0 ? ": " : ""}${tallies.join(", ")}${rest}`;
}

function locate({ file, place }: Filed): string {
  return place ? `${quote(file)}, ${place}` : quote(file);
}

function listChecks({ invoices, lookAlikes }: Merged): Note[] {
  const name = (heading: string, some: Filed[], columns?: string[]): Note[] => {
    const files = listSome(
      some.map((one) => one.place ? `${quote(one.file)} (${one.place})` : quote(one.file)),
    );
    return some.length > 0 ? [{ text: `${heading}: ${files}`, columns, isCheck: true }] : [];
  };
  const doubted = invoices.filter((one) => listDoubts(one).length > 0);
  const lacking = (field: keyof Filed): Filed[] =>
    invoices.filter((one) => one[field] === undefined);
  const unconfirmed = invoices.filter(({ status, total }) =>
    status === "unchecked" && total !== undefined
  );
  const pairs = lookAlikes.map(([a, b]) => `${quote(a.file)} and ${quote(b.file)} (${a.total})`);
  const texts = [
    ...describeMixed(invoices),
    ...doubted.slice(0, NAMED).map((one) =>
      `Look at ${locate(one)}. ${listDoubts(one).join(". ")}`
    ),
    ...pairs.length > 0
      ? [`These may be one and the same, and both count: ${listSome(pairs)}`]
      : [],
  ];
  return [
    ...texts.map((text) => ({ text, isCheck: true })),
    ...name("More are in doubt, as their detail says", doubted.slice(NAMED)),
    ...name("No total was found in", lacking("total")),
    ...name("No other figure confirms the total of", unconfirmed, ["total"]),
    ...name("No date was found in", lacking("date"), ["date"]),
    ...name("No issuer was found in", lacking("issuer"), ["issuer"]),
    ...name("A sum of net or tax leaves out those that state none", lacking("net"), ["net", "tax"]),
    ...name(
      "The issuer's tax id fails its check digits in",
      invoices.filter(({ remarks }) => remarks.length > 0),
      ["issuer_tax_id"],
    ),
  ];
}

/** Whoever issued some of them and received others is probably the user. */
function describeMixed(invoices: Filed[]): string[] {
  const listKeys = (name?: string, id?: string): string[] =>
    [name && nameKey(name), id && taxIdKey(id)].filter(Boolean) as string[];
  const customers = new Map<string, Filed>();
  for (const one of invoices) {
    for (const key of listKeys(one.customer, one.customerTaxId)) customers.set(key, one);
  }
  const sales = invoices.filter((one) =>
    listKeys(one.issuer, one.issuerTaxId).some((key) => (customers.get(key) ?? one) !== one)
  );
  const names = [...new Set(sales.flatMap(({ issuer }) => issuer ?? []))].map(quote);
  if (names.length === 0) return [];
  return [
    `Sales and purchases are mixed: ${listSome(names)} issued ${sales.length} of these, and is ` +
    "the customer of others. Tell them apart by issuer",
  ];
}

function describeRepeats({ repeats }: Merged): Note[] {
  if (repeats.length === 0) return [];
  return [{
    text: `${
      count(repeats.length, "copy", "copies")
    } of an invoice in another file did not count again; see set_aside`,
  }];
}
