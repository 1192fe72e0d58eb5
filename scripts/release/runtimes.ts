/** Deno's own binaries, as its makers publish them on npm. */
import { hash } from "node:crypto";
import { join } from "node:path";
import { output } from "../support/project.ts";

export const DENO_VERSION = "2.9.6";

/** For each system, its package under `@deno`, and the SHA-256 of the binary in it. */
export const RUNTIMES = {
  "windows-x64": ["win32-x64", "2ff9493dfa356be2975f477025ea770088e9e9cb2c83d983236d13561b96b7a6"],
  "macos-arm64": [
    "darwin-arm64",
    "b3ac3bd206e48c26026cadd80c1367e96c149f9c66130952382a642b09fa8a71",
  ],
  "macos-x64": ["darwin-x64", "ec9fbd8e8f5f6ca5ceb0ebe4a564636f2c698bf60e3187460ded400cc0147fd5"],
  "linux-x64": [
    "linux-x64-glibc",
    "bceb5b6a6239b0b010418406d8c77a508f67cf4337d94288f1c19fe71304aab0",
  ],
} as const;

export type System = keyof typeof RUNTIMES;

export function nameRuntime(system: System): string {
  return system.startsWith("windows") ? "deno.exe" : "deno";
}

export async function fetchRuntime(system: System): Promise<Uint8Array> {
  const spec = `@deno/${RUNTIMES[system][0]}@${DENO_VERSION}`;
  const cwd = await Deno.makeTempDir({ prefix: "fileclerk-runtime-" });
  try {
    const archive = await output("npm", ["pack", "--silent", "--prefer-offline", spec], { cwd });
    await output("tar", ["-xzf", archive.trim()], { cwd });
    return requirePinned(system, await Deno.readFile(join(cwd, "package", nameRuntime(system))));
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

export function requirePinned(system: System, binary: Uint8Array): Uint8Array {
  const found = hash("sha256", binary);
  if (found === RUNTIMES[system][1]) return binary;
  throw new Error(`Deno for ${system} has the SHA-256 ${found}, and not the pinned one.`);
}
