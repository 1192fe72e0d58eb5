import { isGranted } from "../base/permissions.ts";
import { tryLstat } from "../fs/stat.ts";

/** Job: what this thread can do that no job should. `outside` is a path beyond the folders. */
export function probeSandbox(outside: string | undefined): string[] {
  const held = (["net", "run", "ffi", "env", "sys"] as const).filter((name) => isGranted({ name }));
  return outside !== undefined && tryLstat(outside) ? [...held, outside] : held;
}
