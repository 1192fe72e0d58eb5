/** Tells the formats of banks, which would pass for tables of one column. */

const STARTS = {
  "OFX": /^OFXHEADER\s*:|^(<[?!][^>]*>\s*)*<\??OFX\b/i,
  "QIF": /^!(Type:|Account\b|Option:|Clear:)/i,
  "CAMT": /^<[^]*<(\w+:)?BkToCstmr(Stmt|AcctRpt)\b/,
  "MT940": /(^ *|\{4:|@@):20:[^]{0,300}?(\n *|@@):25P?:/m,
  "Norma 43": /^(00.{0,78}\s*)?11\d{30}[12]\d{17}/,
};

export type ExportName = keyof typeof STARTS;

/** `head` is the start of a text file. */
export function nameExport(head: string): ExportName | undefined {
  const start = head.trimStart();
  return (Object.keys(STARTS) as ExportName[]).find((name) => STARTS[name].test(start));
}
