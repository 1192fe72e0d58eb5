/** The invoices in a file of XML. */
import { truncated } from "../../../parsing/problem.ts";
import { readDate } from "../../../tables/cells/dates.ts";
import { addUp, readPlain } from "../../money.ts";
import { type Element, parseXml } from "../../xml.ts";
import { type Amounts, type Invoice, negate } from "../invoice.ts";
import { describeInvalid, findTaxId } from "../tax_ids.ts";
import type { Field, InvoiceFormat } from "./formats.ts";

/** A comment or a signature may follow the last tag. */
const ENDING_CHARS = 20_000;

export interface Structured {
  format: string;
  invoices: Invoice[];
}

/** `formats` are those that the file's start allows. */
export function readStructured(xml: string, formats: InvoiceFormat[]): Structured | undefined {
  const top = parseXml(xml);
  const elements = top.findAll("**");
  for (const format of formats) {
    const own = elements.filter(({ name }) => format.element.test(name));
    if (own.length > 0 && !isClosed(xml, top)) throw truncated();
    const shared = new Map<string, string[]>();
    const readShared = (path: string): string[] =>
      shared.getOrInsertComputed(path, () => top.readAll(path));
    const invoices = own.flatMap((element, index) => {
      const invoice = readInvoice(element, readShared, format);
      return invoice ? { ...invoice, place: own.length > 1 ? `invoice ${index + 1}` : "" } : [];
    });
    if (invoices.length > 0) return { format: format.name, invoices };
  }
  return undefined;
}

function isClosed(xml: string, top: Element): boolean {
  const name = RegExp.escape(top.children[0]!.name);
  return new RegExp(`</(\\w+:)?${name}\\s*>`).test(xml.slice(-ENDING_CHARS));
}

function readInvoice(
  element: Element,
  readShared: (path: string) => string[],
  format: InvoiceFormat,
): Omit<Invoice, "place"> | undefined {
  const readPath = (path: string): string[] =>
    path.startsWith("/") ? readShared(path.slice(1)) : element.readAll(path);
  const listValues = (field: Field): string[] =>
    (format.fields[field] ?? []).values()
      .map((path) => path.replace("CURRENCY", () => readCurrency() ?? ""))
      .map((path) =>
        path.includes("+")
          ? path.split("+").filter(Boolean).flatMap((step) => readPath(step.trim()))
          : readPath(path).slice(0, 1)
      )
      .find((values) => values.length > 0) ?? [];
  const text = (field: Field): string | undefined => listValues(field).join(" ") || undefined;
  const readCurrency = (): string | undefined => text("currency") ?? format.currency;
  const amount = (field: Field): number | undefined => {
    const amounts = listValues(field).flatMap((value) => readPlain(value) ?? []);
    return amounts.length > 0 ? addUp(amounts) : undefined;
  };

  const [total, tax, withheld] = [amount("total"), amount("tax"), amount("withheld")];
  const kind = format.kinds?.[text("type") ?? element.name];
  if (total === undefined || kind === null) return undefined;
  const net = amount("net") ?? addUp([total, withheld ?? 0, -(tax ?? 0)]);
  const amounts: Amounts = { net, tax, withheld, total };
  const issuerTaxId = text("issuerTaxId");
  const isInvalid = findTaxId(`${format.taxIdLabel ?? "VAT"} ${issuerTaxId}`)?.isValid === false;
  const isVoid = format.voided?.test(text("state") ?? "");
  return {
    date: readDay(text("date")),
    due: readDay(text("due")),
    number: text("number"),
    series: text("series"),
    issuer: text("issuer"),
    issuerTaxId,
    customer: text("customer"),
    customerTaxId: text("customerTaxId"),
    ...kind === "credit_note" && total > 0 ? negate(amounts) : amounts,
    currency: readCurrency(),
    kind: total < 0 ? "credit_note" : kind ?? "invoice",
    status: isVoid ? "doubtful" : "exact",
    remarks: isInvalid ? [describeInvalid(issuerTaxId!)] : [],
    doubts: isVoid ? { total: "The tax office's answer in it says that it is void" } : {},
  };
}

/** The day where it was issued, whatever zone follows. */
function readDay(written = ""): string | undefined {
  const day = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(written)?.slice(1).join("-");
  return readDate(day ?? written.slice(0, 10))?.dayFirst;
}
