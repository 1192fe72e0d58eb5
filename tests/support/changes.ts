import { field } from "./harness.ts";

/** Makes a change, and gives its operation's id. */
export const apply = async (server, tool, args) =>
  field("operation_id", await server.ask(tool, { ...args, confirm: true }));

export const move = (server, ...pairs) =>
  apply(server, "move_files", { moves: pairs.map(([from, to]) => ({ from, to })) });

export const write = (server, path, content) =>
  apply(server, "write_file", { path, content, overwrite: true });

export const undo = (server, operation_id?) => server.ask("undo", { operation_id, confirm: true });

/** Each file's text, by its path. */
export const contents = (home) =>
  Object.fromEntries(home.files().map((name) => [name, home.text(name)]));

/** Each input is a path, or all of an input's fields. Gives the reply. */
export const convert = (server, to, ...inputs) =>
  server.ask("convert_files", {
    inputs: inputs.map((input) => typeof input === "string" ? { path: input } : input),
    to,
    confirm: true,
  });
