/** One sale in each format of electronic invoice: 100 net, 21 of tax. */
import { pdf } from "../../scripts/support/pdf.ts";

export const cii = (type = 380, number = "F-7") =>
  `<?xml version="1.0"?><rsm:CrossIndustryInvoice xmlns:rsm="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">
  <rsm:ExchangedDocument><ram:ID>${number}</ram:ID><ram:TypeCode>${type}</ram:TypeCode>
  <ram:IssueDateTime><udt:DateTimeString format="102">20250314</udt:DateTimeString></ram:IssueDateTime></rsm:ExchangedDocument>
  <rsm:SupplyChainTradeTransaction><ram:ApplicableHeaderTradeAgreement>
  <ram:SellerTradeParty><ram:Name>Olmo &amp; Hijos S.L.</ram:Name></ram:SellerTradeParty>
  <ram:BuyerTradeParty><ram:Name>Ana Ruiz</ram:Name></ram:BuyerTradeParty></ram:ApplicableHeaderTradeAgreement>
  <ram:ApplicableHeaderTradeSettlement><ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode><ram:Sums>
  <ram:TaxBasisTotalAmount>100</ram:TaxBasisTotalAmount><ram:TaxTotalAmount currencyID="GBP">18</ram:TaxTotalAmount>
  <ram:TaxTotalAmount currencyID="EUR">21</ram:TaxTotalAmount><ram:GrandTotalAmount>121</ram:GrandTotalAmount>
  <ram:DuePayableAmount>71</ram:DuePayableAmount></ram:Sums></ram:ApplicableHeaderTradeSettlement>
  </rsm:SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>`;

export const cfdi = (type = "I") =>
  `<cfdi:Comprobante xmlns:cfdi="http://www.sat.gob.mx/cfd/4" Serie="F" Folio="7" Fecha="2025-03-14T23:30:00"
  TipoDeComprobante="${type}" SubTotal="110" Descuento="10" Total="121" Moneda="MXN">
  <cfdi:Emisor Nombre="Olmo &amp; Hijos S.L."/><cfdi:Receptor Nombre="Ana Ruiz"/>
  <cfdi:Impuestos TotalImpuestosTrasladados="21"/></cfdi:Comprobante>`;

export const nfe = (state = 100) =>
  `<nfeProc xmlns="http://www.portalfiscal.inf.br/nfe"><NFe><infNFe><ide><mod>55</mod><nNF>7</nNF>
  <dhEmi>2025-03-14T23:30:00-03:00</dhEmi><finNFe>1</finNFe></ide><emit><xNome>Olmo &amp; Hijos S.L.</xNome></emit>
  <dest><xNome>Ana Ruiz</xNome></dest><total><ICMSTot><vICMS>16</vICMS><vIPI>5</vIPI><vNF>121</vNF></ICMSTot></total>
  </infNFe></NFe><protNFe><infProt><cStat>${state}</cStat></infProt></protNFe></nfeProc>`;

export const E_INVOICES = {
  "cii.xml": cii(),
  "cfdi.xml": cfdi(),
  "nfe.xml": nfe(),
  "nfse.xml":
    `<CompNfse><Nfse><InfNfse><Numero>7</Numero><DataEmissao>2025-03-14T10:00:00</DataEmissao>
    <Servico><Valores><ValorIss>21</ValorIss><ValorLiquidoNfse>121</ValorLiquidoNfse></Valores></Servico>
    <PrestadorServico><RazaoSocial>Olmo &amp; Hijos S.L.</RazaoSocial></PrestadorServico>
    <TomadorServico><RazaoSocial>Ana Ruiz</RazaoSocial></TomadorServico></InfNfse></Nfse></CompNfse>`,
  "firmada.xsig":
    `<fe:Facturae><Parties><SellerParty><LegalEntity><CorporateName>Olmo &amp; Hijos S.L.</CorporateName>
    </LegalEntity></SellerParty><BuyerParty><Individual><Name>Ana</Name><FirstSurname>Ruiz</FirstSurname></Individual>
    </BuyerParty></Parties><Invoices><Invoice><InvoiceHeader><InvoiceNumber>7</InvoiceNumber></InvoiceHeader>
    <InvoiceIssueData><IssueDate>2025-03-14</IssueDate></InvoiceIssueData><InvoiceTotals>
    <TotalTaxOutputs>21.00</TotalTaxOutputs><InvoiceTotal>121.00</InvoiceTotal></InvoiceTotals></Invoice></Invoices></fe:Facturae>`,
  "ubl": `<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"><cbc:ID>7</cbc:ID>
    <cbc:IssueDate>2025-03-14</cbc:IssueDate><cac:AccountingSupplierParty><cac:Party><cac:PartyName>
    <cbc:Name>Olmo &amp; Hijos S.L.</cbc:Name></cac:PartyName></cac:Party></cac:AccountingSupplierParty>
    <cac:AccountingCustomerParty><cac:Party><cac:PartyName><cbc:Name>Ana Ruiz</cbc:Name></cac:PartyName></cac:Party>
    </cac:AccountingCustomerParty><cac:TaxTotal><cbc:TaxAmount>21</cbc:TaxAmount></cac:TaxTotal><cac:LegalMonetaryTotal>
    <cbc:PrepaidAmount>50</cbc:PrepaidAmount><cbc:PayableAmount>71</cbc:PayableAmount></cac:LegalMonetaryTotal></Invoice>`,
  "fattura.xml":
    `<p:FatturaElettronica><Header><CedentePrestatore><Denominazione>Olmo &amp; Hijos S.L.</Denominazione>
    </CedentePrestatore><CessionarioCommittente><Nome>Ana</Nome><Cognome>Ruiz</Cognome></CessionarioCommittente></Header>
    <FatturaElettronicaBody><DatiGenerali><DatiGeneraliDocumento><Data>2025-03-14</Data><Numero>7</Numero>
    </DatiGeneraliDocumento></DatiGenerali><DatiBeniServizi>${
      "<DatiRiepilogo><ImponibileImporto>50</ImponibileImporto><Imposta>10.5</Imposta></DatiRiepilogo>"
        .repeat(2)
    }</DatiBeniServizi></FatturaElettronicaBody></p:FatturaElettronica>`,
};

/** Lines have ` / ` between them, and cells ` | `. */
export function page(text: string) {
  const commands = text.split(/\s+\/\s+/).flatMap((line, row) =>
    line.split(" | ").map((cell, column) =>
      `BT /F 10 Tf ${50 + column * 170} ${780 - row * 16} Td (${
        cell.trim().replace(/[()]/g, "\\$&").replaceAll("€", "\\200")
      }) Tj ET`
    )
  );
  return { stream: commands.join("\n") };
}

export const paper = (...pages: string[]) => pdf(pages.map(page));

export const sale = (number = "F-7", from = "Olmo & Hijos S.L.", to = "Ana Ruiz") =>
  `${from} / FACTURA / Factura nº: ${number} | Fecha: 14/03/2025 / Cliente: ${to} /
  Base imponible | 100,00 € / IVA 21% | 21,00 € / Total | 121,00 €`;
