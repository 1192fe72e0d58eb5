/** Writes the third-party notices. It throws, and so fails CI, if anything bundled has no entry. */
import { join } from "node:path";
import { pathsIn } from "../support/tree.ts";
import { type Component, PACKAGE_CONTENTS, RUNTIME_CONTENTS } from "./contents.ts";
import { cratesIn, DENO_CRATES } from "./crates.ts";
import { COMPILED_SOURCES } from "./sources.ts";
import { licencesOf, textOf } from "./texts.ts";

const INTRODUCTION = `FileClerk includes the software below. The source of each package is on
npmjs.com, and of each Rust crate on crates.io, under its name, except where its section says that the
package holds only compiled code. Where a component's licence is only named, its text is at the end.`;

const RUNTIME_HEADING =
  `The Deno runtime, which is in the executables and the Claude Desktop bundles

Its source is at https://github.com/denoland/deno. The crates are those of Deno 2.8.0, for every
system and with its tools. The Cargo.lock of a later Deno names any that it has added.`;

const RULE = `\n\n${"-".repeat(80)}\n\n`;
const LICENCE_FILE = /^[^/]*(licen[cs]e|notice|copying|unrar)[^/]*(?<!\.(?:[cm]?[jt]s|json))$/i;
const BINARY_FILE = /\.(wasm|onnx|ort|traineddata)(\.gz)?$/;

interface Section {
  heading: string;
  /** Licence files, word for word. */
  texts: string[];
  /** What is under a standard licence. */
  components: Component[];
}

/** The notices for the npm packages in these folders, and for the runtime. */
export function thirdPartyNotices(packageFolders: string[]): string {
  const packages = packageFolders.map(packageSection);
  packages.sort((a, b) => a.heading < b.heading ? -1 : 1);
  const components = [...RUNTIME_CONTENTS, ...DENO_CRATES];
  const sections = [...packages, { heading: RUNTIME_HEADING, texts: [], components }];
  const named = new Set(sections.flatMap((section) => section.components).flatMap(licencesOf));
  const standard = [...named].sort().map((name) => `The licence "${name}"\n\n${textOf(name)}`);
  const notices = [INTRODUCTION, ...sections.map(printed), ...standard].join(RULE);
  return `${notices.replace(/\r\n?/g, "\n")}\n`;
}

function packageSection(folder: string): Section {
  const read = (file: string): string => Deno.readTextFileSync(join(folder, file)).trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const files = pathsIn(folder);
  const texts = files.filter((file) => LICENCE_FILE.test(file)).map(read);
  const components = contentsOf(name, folder, files);
  if (texts.length === 0) {
    components.unshift({ name, licence: String(license), copyright: author?.name ?? author });
  }
  const heading = `${name} ${version} (${license ?? "see below"})`;
  return { heading, texts: [...describeSource(name, version), ...texts], components };
}

function describeSource(name: string, version: string): string[] {
  const known = COMPILED_SOURCES[name];
  if (!known) return [];
  if (known.version !== version) {
    throw new Error(`${name} is now ${version}: name its source in scripts/licenses/sources.ts.`);
  }
  return [known.text];
}

function contentsOf(name: string, folder: string, files: string[]): Component[] {
  const binaries = files.filter((file) => BINARY_FILE.test(file));
  if (binaries.length > 0 && !Object.hasOwn(PACKAGE_CONTENTS, name)) {
    throw new Error(
      `${name} holds ${binaries[0]}: say what is in it in scripts/licenses/contents.ts.`,
    );
  }
  const crates = new Set(binaries.flatMap((file) => cratesIn(join(folder, file))));
  return [...PACKAGE_CONTENTS[name] ?? [], ...crates];
}

function printed({ heading, texts, components }: Section): string {
  const lines = components.map(({ name, licence, copyright }) =>
    `- ${name} (${licence})${copyright ? `: ${copyright}` : ""}`
  );
  const list = lines.length > 0 ? [`It includes:\n${lines.join("\n")}`] : [];
  return [heading, ...texts, ...list].join("\n\n");
}
