export const find = (server, query, more = {}) =>
  server.ask("find_documents", { path: "Downloads", query, ...more });

/** The paths that find_documents gives, best first. */
export const ranked = async (server, query, more = {}) =>
  Array.from((await find(server, query, more)).matchAll(/^\d+\. (.*) \(\d{4}-/gm), (m) => m[1]);
