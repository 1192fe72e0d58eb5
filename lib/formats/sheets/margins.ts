/** A sheet's header or footer without its codes for fonts, fields and position. */
export function marginText(coded: string): string {
  return coded.replace(/&(?:"[^"]*"|K[\da-f+-]{6}|\d+|.)/gi, (code) => {
    if (code === "&&") return "&";
    return /^&[LCR]$/.test(code) ? "\n" : "";
  }).trim();
}
