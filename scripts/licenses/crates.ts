/**
 * Rust crates. The rows of `crates.tsv` that are marked as Deno's come from the THIRDPARTY.yml in
 * conda-forge's package of Deno 2.8.0, which covers all systems. The others were added one by one.
 */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { Component } from "./contents.ts";

const CRATES = Deno.readTextFileSync(join(import.meta.dirname!, "crates.tsv"))
  .trim().split("\n").slice(1)
  .map((row) => {
    const [name = "", inDeno, licence = "", copyright] = row.split("\t");
    return { name, isInDeno: inDeno === "yes", licence, copyright };
  });

export const DENO_CRATES: Component[] = CRATES.filter(({ isInDeno }) => isInDeno);

/** Rust leaves in a binary the path of each source file that can panic. */
const SOURCE_PATH = /(?:index\.crates\.io-\w+|rust\/deps)[\\/]([\w-]+?)-\d+\.\d+\.\d+/g;

/** The crates that a binary was built from. Throws if one has no row. */
export function cratesIn(path: string): Component[] {
  const text = Buffer.from(Deno.readFileSync(path)).toString("latin1");
  const names = new Set(Array.from(text.matchAll(SOURCE_PATH), ([, name]) => name!));
  const known = CRATES.filter(({ name }) => names.has(name));
  const unknown = names.difference(new Set(known.map(({ name }) => name)));
  if (unknown.size === 0) return known;
  throw new Error(
    `${path} holds ${[...unknown].join(", ")}: add each to scripts/licenses/crates.tsv.`,
  );
}
