import type { CheckedPath } from "../sandbox/checked_path.ts";
import type { Scope } from "../sandbox/scope.ts";

/** Whether a path is the running program, or a folder that holds it. */
export function holdsProgram({ root, relative }: CheckedPath, scope: Scope): boolean {
  const programs = scope.programFiles?.[root] ?? [];
  return programs.some((program) => `${program}/`.startsWith(`${relative}/`));
}
