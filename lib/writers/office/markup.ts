/** What the XML of every Office file shares. */

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** What XML has no way to hold. */
export const NOT_IN_XML = /[^\P{Cc}\t\n\r\x7f-\x9f]|[\p{Cs}\ufffe\uffff]/gu;

/** For an element's text or an attribute's value. */
export function escapeXml(text: string): string {
  return text.replace(NOT_IN_XML, "").replace(/[&<>"\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
