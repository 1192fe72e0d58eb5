/** Where each format of electronic invoice keeps each field. */
import type { Kind } from "../invoice.ts";

type TextField =
  | "date"
  | "due"
  | "number"
  | "series"
  | "issuer"
  | "issuerTaxId"
  | "customer"
  | "customerTaxId"
  | "currency"
  | "type"
  | "state";

export type Field = TextField | "net" | "tax" | "withheld" | "total";

export interface InvoiceFormat {
  name: string;
  /** The name of the element of one invoice. */
  element: RegExp;
  /** What a file's start has if it may be of this format. */
  sign: RegExp;
  /**
   * The first path that has a value counts. With a `+`, all its values are added or joined. A path
   * that begins with `/` is from the top of the file, and any other from the invoice's element.
   * `CURRENCY` stands for the invoice's.
   */
  fields: Partial<Record<Field, string[]>>;
  /** By `type`, or else by the element's name. Any other is an invoice, and `null` is none at all. */
  kinds?: Record<string, Kind | null>;
  /** The values of `state` that say that it is void. */
  voided?: RegExp;
  currency?: string;
  /** What its country calls a tax id. */
  taxIdLabel?: string;
}

/** UN/EDIFACT's codes for kinds of document. */
const EDIFACT: Record<string, Kind | null> = {
  ...Object.fromEntries(["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532"]
    .map((code) => [code, "credit_note"])),
  "325": null,
  CreditNote: "credit_note",
};

const within = (start: string, ...paths: string[]): string[] =>
  paths.map((path) => path.split(" + ").map((step) => `${start}/${step}`).join(" + "));

const FACTURAE_NAME = ["LegalEntity/CorporateName", "*/Name + */FirstSurname + */SecondSurname"];
const FACTURAE_ID = "TaxIdentification/TaxIdentificationNumber";
const UBL_NAME = ["PartyLegalEntity/RegistrationName", "PartyName/Name"];
const UBL_ID = ["PartyTaxScheme/CompanyID", "PartyLegalEntity/CompanyID"];
const CII_ID = ["SpecifiedTaxRegistration/ID[schemeID=VA]", "SpecifiedTaxRegistration/ID"];
const ITALIAN_NAME = ["**/Denominazione", "**/Nome + **/Cognome"];

const INVOICE_FORMATS: InvoiceFormat[] = [
  {
    name: "NF-e",
    element: /^infNFe$/,
    sign: /portalfiscal|<(\w+:)?ide>/,
    fields: {
      date: ["ide/dhEmi", "ide/dEmi"],
      due: ["cobr/dup/dVenc"],
      number: ["ide/nNF"],
      series: ["ide/serie"],
      issuer: ["emit/xNome"],
      issuerTaxId: ["emit/CNPJ", "emit/CPF"],
      customer: ["dest/xNome"],
      customerTaxId: ["dest/CNPJ", "dest/CPF"],
      tax: within("total/ICMSTot", "vICMS + vST + vFCPST + vIPI + vII"),
      total: ["total/ICMSTot/vNF"],
      type: ["ide/mod + ide/finNFe"],
      state: ["/*/protNFe/infProt/cStat"],
    },
    kinds: { "65 1": "receipt", "55 4": "credit_note", "55 5": "credit_note" },
    voided: /^(101|110|135|151|155|30[123])$/,
    currency: "BRL",
    taxIdLabel: "CNPJ CPF",
  },
  {
    name: "CF-e",
    element: /^infCFe$/,
    sign: /nCFe>/,
    fields: {
      date: ["ide/dEmi"],
      number: ["ide/nCFe"],
      issuer: ["emit/xNome"],
      issuerTaxId: ["emit/CNPJ"],
      customer: ["dest/xNome"],
      tax: ["total/ICMSTot/vICMS"],
      total: ["total/vCFe"],
    },
    kinds: { infCFe: "receipt" },
    currency: "BRL",
    taxIdLabel: "CNPJ",
  },
  {
    name: "NFS-e",
    element: /^infNFSe$/,
    sign: /nNFSe>/,
    fields: {
      date: ["DPS/infDPS/dhEmi", "dhProc"],
      number: ["nNFSe"],
      issuer: ["emit/xNome"],
      issuerTaxId: ["emit/CNPJ", "emit/CPF"],
      customer: ["**/toma/xNome"],
      customerTaxId: ["**/toma/CNPJ", "**/toma/CPF"],
      tax: ["valores/vISSQN"],
      withheld: ["valores/vTotalRet"],
      total: ["valores/vLiq"],
    },
    currency: "BRL",
    taxIdLabel: "CNPJ CPF",
  },
  {
    name: "NFS-e",
    element: /^InfNfse$/,
    sign: /CodigoVerificacao>|DataEmissao>/,
    fields: {
      date: ["DataEmissao"],
      number: ["Numero"],
      issuer: ["PrestadorServico/RazaoSocial"],
      issuerTaxId: ["PrestadorServico/**/Cnpj", "**/Prestador/**/Cnpj"],
      customer: ["**/TomadorServico/RazaoSocial", "**/Tomador/RazaoSocial"],
      customerTaxId: ["**/IdentificacaoTomador/CpfCnpj/*"],
      tax: ["**/ValorIss"],
      withheld: within(
        "**/Valores",
        "ValorIssRetido + ValorIr + ValorInss + ValorCsll + ValorPis + ValorCofins + OutrasRetencoes",
      ),
      total: ["**/ValorLiquidoNfse", "**/ValorServicos"],
    },
    currency: "BRL",
    taxIdLabel: "CNPJ CPF",
  },
  {
    name: "Facturae",
    element: /^Invoice$/,
    sign: /<(\w+:)?Facturae\b/,
    fields: {
      date: ["InvoiceIssueData/IssueDate"],
      due: ["PaymentDetails/Installment/InstallmentDueDate"],
      number: ["InvoiceHeader/InvoiceNumber"],
      series: ["InvoiceHeader/InvoiceSeriesCode"],
      issuer: within("/**/Parties/SellerParty", ...FACTURAE_NAME),
      issuerTaxId: within("/**/Parties/SellerParty", FACTURAE_ID),
      customer: within("/**/Parties/BuyerParty", ...FACTURAE_NAME),
      customerTaxId: within("/**/Parties/BuyerParty", FACTURAE_ID),
      net: ["InvoiceTotals/TotalGrossAmountBeforeTaxes"],
      tax: ["InvoiceTotals/TotalTaxOutputs"],
      withheld: ["InvoiceTotals/TotalTaxesWithheld"],
      total: ["InvoiceTotals/InvoiceTotal"],
      currency: ["InvoiceIssueData/InvoiceCurrencyCode"],
    },
    taxIdLabel: "NIF",
  },
  {
    name: "CFDI",
    element: /^Comprobante$/,
    sign: /sat\.gob\.mx/,
    fields: {
      date: ["@Fecha", "@fecha"],
      number: ["@Folio", "@folio", "**/TimbreFiscalDigital@UUID"],
      series: ["@Serie", "@serie"],
      issuer: ["Emisor@Nombre", "Emisor@nombre"],
      issuerTaxId: ["Emisor@Rfc", "Emisor@rfc"],
      customer: ["Receptor@Nombre", "Receptor@nombre"],
      customerTaxId: ["Receptor@Rfc", "Receptor@rfc"],
      tax: [
        "Impuestos@TotalImpuestosTrasladados + **/ImpuestosLocales@TotaldeTraslados",
        "Impuestos@totalImpuestosTrasladados",
      ],
      withheld: [
        "Impuestos@TotalImpuestosRetenidos + **/ImpuestosLocales@TotaldeRetenciones",
        "Impuestos@totalImpuestosRetenidos",
      ],
      total: ["@Total", "@total"],
      currency: ["@Moneda"],
      type: ["@TipoDeComprobante", "@tipoDeComprobante"],
    },
    // Payslips, proofs of payment and waybills are CFDIs too.
    kinds: { E: "credit_note", egreso: "credit_note", N: null, P: null, T: null, traslado: null },
    currency: "MXN",
    taxIdLabel: "RFC",
  },
  {
    name: "UBL",
    element: /^(Invoice|CreditNote|DebitNote)$/,
    sign: /oasis:names:specification:ubl/,
    fields: {
      date: ["IssueDate"],
      due: ["DueDate", "PaymentMeans/PaymentDueDate"],
      number: ["ID"],
      issuer: within("AccountingSupplierParty/Party", ...UBL_NAME),
      issuerTaxId: within("AccountingSupplierParty/Party", ...UBL_ID),
      customer: within("AccountingCustomerParty/Party", ...UBL_NAME),
      customerTaxId: within("AccountingCustomerParty/Party", ...UBL_ID),
      tax: ["TaxTotal/TaxAmount[currencyID=CURRENCY]", "TaxTotal/TaxAmount"],
      net: ["LegalMonetaryTotal/TaxExclusiveAmount"],
      withheld: ["WithholdingTaxTotal/TaxAmount"],
      total: [
        "LegalMonetaryTotal/TaxInclusiveAmount",
        "LegalMonetaryTotal/PayableAmount + LegalMonetaryTotal/PrepaidAmount",
        "RequestedMonetaryTotal/PayableAmount",
      ],
      currency: ["DocumentCurrencyCode", "LegalMonetaryTotal/PayableAmount@currencyID"],
      type: ["InvoiceTypeCode"],
    },
    kinds: EDIFACT,
  },
  {
    name: "CII",
    element: /^CrossIndustry(Invoice|Document)$/,
    sign: /CrossIndustry/,
    fields: {
      date: ["*/IssueDateTime/DateTimeString"],
      due: ["**/SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString"],
      number: ["ExchangedDocument/ID", "HeaderExchangedDocument/ID"],
      issuer: ["*/*/SellerTradeParty/Name"],
      issuerTaxId: within("*/*/SellerTradeParty", ...CII_ID),
      customer: ["*/*/BuyerTradeParty/Name"],
      customerTaxId: within("*/*/BuyerTradeParty", ...CII_ID),
      net: ["*/*/*/TaxBasisTotalAmount"],
      tax: ["*/*/*/TaxTotalAmount[currencyID=CURRENCY]", "*/*/*/TaxTotalAmount"],
      total: ["*/*/*/GrandTotalAmount"],
      currency: ["*/*/InvoiceCurrencyCode"],
      type: ["ExchangedDocument/TypeCode", "HeaderExchangedDocument/TypeCode"],
    },
    kinds: EDIFACT,
  },
  {
    name: "FatturaPA",
    element: /^FatturaElettronicaBody$/,
    sign: /FatturaElettronica/,
    fields: {
      date: ["*/DatiGeneraliDocumento/Data"],
      due: ["**/DataScadenzaPagamento"],
      number: ["*/DatiGeneraliDocumento/Numero"],
      issuer: within("/**/CedentePrestatore", ...ITALIAN_NAME),
      issuerTaxId: within("/**/CedentePrestatore/*/IdFiscaleIVA", "IdPaese + IdCodice"),
      customer: within("/**/CessionarioCommittente", ...ITALIAN_NAME),
      net: ["*/DatiRiepilogo/ImponibileImporto +"],
      tax: ["*/DatiRiepilogo/Imposta +"],
      total: [
        "*/DatiGeneraliDocumento/ImportoTotaleDocumento",
        "*/DatiRiepilogo/ImponibileImporto + */DatiRiepilogo/Imposta",
      ],
      currency: ["*/DatiGeneraliDocumento/Divisa"],
      type: ["*/DatiGeneraliDocumento/TipoDocumento"],
    },
    kinds: { TD04: "credit_note", TD08: "credit_note" },
  },
];

/** `head` is the start of a text file. */
export function findInvoiceFormats(head: string): InvoiceFormat[] {
  return /^\s*</.test(head) ? INVOICE_FORMATS.filter(({ sign }) => sign.test(head)) : [];
}
