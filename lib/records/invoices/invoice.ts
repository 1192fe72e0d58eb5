/** An invoice, a receipt or a credit note, whatever kind of file it came from. */
import { rounded } from "../money.ts";

export type Kind = "invoice" | "receipt" | "credit_note";

export interface Amounts {
  net?: number;
  tax?: number;
  withheld?: number;
  /** Before prepayments. */
  total?: number;
}

/** What is not there is absent. */
export interface Invoice extends Amounts {
  /** ISO. */
  date?: string;
  due?: string;
  number?: string;
  /** Where the format keeps it apart from the number. */
  series?: string;
  issuer?: string;
  issuerTaxId?: string;
  customer?: string;
  customerTaxId?: string;
  currency?: string;
  kind: Kind;
  /** Of its total. */
  status: "exact" | "checked" | "unchecked" | "doubtful";
  remarks: string[];
  /** Why some of its fields may be wrong. */
  doubts: { date?: string; total?: string; issuer?: string };
  place: string;
}

export function negate({ net, tax, withheld, total }: Amounts): Amounts {
  const flip = (amount?: number): number | undefined => amount && rounded(-amount);
  return { net: flip(net), tax: flip(tax), withheld: flip(withheld), total: flip(total) };
}
