/** Deno opens a network share, a mapped drive or /dev/shm only for a program that may do anything. */
import { isGranted } from "../base/permissions.ts";

export const NETWORK_CAUSE =
  "Deno opens a network share, a mapped network drive or a system path only with --allow-all";

export const NETWORK_CURE =
  "Use a copy of the folder on this computer. Or start FileClerk from its portable archive with " +
  "`deno run --allow-all main.js FOLDER`, which gives up Deno's sandbox";

/** Whether an error is Deno's refusal of such a path. */
export function needsAllowAll(error: unknown): boolean {
  return error instanceof Error && error.name === "NotCapable" &&
    /Requires all access|--allow-all/.test(error.message);
}

/** Whether a real path is one of them. A mapped drive's real path is its share's. */
export function isNetworkPath(real: string, os: typeof Deno.build.os = Deno.build.os): boolean {
  if (os === "windows") return /^\\\\(?!\?\\[a-z]:)/i.test(real);
  return /^\/(dev|proc|sys)(\/|$)/.test(real);
}

export function hasEveryPermission(): boolean {
  const names = ["read", "write", "net", "env", "sys", "run", "ffi"] as const;
  return names.every((name) => isGranted({ name }));
}
