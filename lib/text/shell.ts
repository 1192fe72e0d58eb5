/** Text as one word of a command line: for PowerShell on Windows, and for sh elsewhere. */
export function shellWord(text: string, os: typeof Deno.build.os = Deno.build.os): string {
  if (os !== "windows") {
    return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  }
  // PowerShell takes the typographic apostrophes for quotes too.
  return /^[\w=:./\\-]+$/.test(text) && text !== "--"
    ? text
    : `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
