/** An electronic invoice's fields, for someone who reads its XML. */
import { ifPossible } from "../../base/errors.ts";
import type { Input } from "../../formats/input.ts";
import { chooseReadingEncoding, decode } from "../../text/decode.ts";
import type { Invoice } from "./invoice.ts";
import { findInvoiceFormats } from "./structured/formats.ts";

const MAX_BYTES = 10_000_000;
const SHOWN = 5;

/** A line for each, or none if the file is no such XML. */
export async function summariseInvoices(input: Input): Promise<string[]> {
  const read = (bytes: Uint8Array): string => decode(bytes, chooseReadingEncoding(bytes));
  const formats = findInvoiceFormats(read(input.head));
  if (formats.length === 0 || (await input.source()).size > MAX_BYTES) return [];
  const { readStructured } = await import("./structured/mod.ts");
  const xml = read(await input.bytes());
  // The XML of one that is damaged can still be read.
  const { format, invoices = [] } = ifPossible(() => readStructured(xml, formats)) ?? {};
  const more = invoices.length > SHOWN ? [`And ${invoices.length - SHOWN} more invoices`] : [];
  return [...invoices.slice(0, SHOWN).map((invoice) => `${format} ${spell(invoice)}`), ...more];
}

function spell(invoice: Invoice): string {
  const { kind, series, number, date, due, issuer, issuerTaxId, customer, customerTaxId } = invoice;
  const { net, tax, withheld, total, currency, doubts, remarks } = invoice;
  const fields = {
    series,
    number,
    date,
    due,
    issuer,
    "issuer's tax id": issuerTaxId,
    customer,
    "customer's tax id": customerTaxId,
    net,
    tax,
    withheld,
    total,
    currency,
  };
  const known = Object.entries(fields).filter(([, value]) => value !== undefined);
  const said = [
    ...known.map(([name, value]) => `${name} ${value}`),
    ...doubts.total ? [doubts.total] : [],
    ...remarks,
  ];
  return `${kind.replace("_", " ")}: ${said.join("; ")}`;
}
