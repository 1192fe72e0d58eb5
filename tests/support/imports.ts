import { join } from "node:path";
import { pathsIn } from "../../scripts/support/tree.ts";

/** Each `import()` in a folder's scripts whose argument is anything but a constant. */
export function computedImportsIn(folder: string) {
  const computed = /(?<![\w.$`])import\((?!\s*(""\+)?"[^"]*"\s*[,)]).{0,60}/g;
  return pathsIn(folder).filter((path) => /\.[jt]s$/.test(path)).flatMap((path) => {
    const calls = Deno.readTextFileSync(join(folder, path)).match(computed) ?? [];
    return calls.map((call) => `${path}: ${call}`);
  });
}
