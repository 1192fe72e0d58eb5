import { rm } from "node:fs/promises";
import { compileArguments } from "../support/bundle.ts";
import { deno } from "../support/project.ts";

/** Each release's name, and Deno's name for it. */
export const TARGETS: Record<string, string> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
};

/** Compiles a bundle, and gives the executable's path. If it fails, there is no such file. */
export async function compile(bundleFolder: string, stem: string, target: string): Promise<string> {
  const output = target.includes("windows") ? `${stem}.exe` : stem;
  await rm(output, { force: true });
  try {
    await deno(compileArguments(bundleFolder, output, target));
    return output;
  } catch (error) {
    await rm(output, { force: true });
    const { message } = error as Error;
    const cause = /denort|download/i.test(message)
      ? "Deno's base runtime (denort) could not be downloaded. Try again with access to dl.deno.land"
      : "Deno could not compile the bundle";
    throw new Error(`No executable was made for ${target}: ${cause}.\n\n${message}`);
  }
}
