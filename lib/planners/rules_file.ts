import { cannot, reasonOf, UserError } from "../base/errors.ts";
import { formatSize, quote } from "../base/words.ts";
import { OpenFile } from "../fs/open_file.ts";
import { absolute, type CheckedPath } from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";

const MAX_BYTES = 1_000_000;

/** Job: {@link rulesAt} a checked path. */
export function readRules(path: CheckedPath): unknown[] {
  return rulesAt(absolute(path));
}

/** The JSON array in a file. Its items are still to be checked. */
export function rulesAt(path: string): unknown[] {
  try {
    using file = new OpenFile(path, path);
    if (file.size > MAX_BYTES) throw new UserError(`it is over ${formatSize(MAX_BYTES)}`);
    const rules = parse(decode(file.read(0, file.size)));
    if (Array.isArray(rules)) return rules;
    throw new UserError(
      'it must hold an array, as in [{"extension": "pdf", "destination": "PDFs"}]',
    );
  } catch (error) {
    throw cannot(`use the rules in ${quote(path)}`, error);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new UserError(`it is not valid JSON (${reasonOf(error)})`);
  }
}
