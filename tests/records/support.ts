/** A reply's rows, without its header and its notes. */
export const rowsOf = (reply: string) => reply.split("\n\n")[0].split("\n").slice(1);

export const select = async (server, path: string, sql: string) =>
  rowsOf(await server.ask("query_table", { path, sql }));

export const checksOf = (reply: string) => reply.match(/^Check: .*/gm) ?? [];

export const text = (...lines: string[]) => `${lines.join("\r\n")}\r\n`;
