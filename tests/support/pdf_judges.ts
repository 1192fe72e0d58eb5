/** What qpdf and poppler make of a PDF in the Downloads folder. */
import { Buffer } from "node:buffer";
import { shell } from "./programs.ts";

/** A stream object, for the `objects` of a made-up PDF. */
export const stream = (data: string, entries = "") =>
  `<< /Length ${data.length} ${entries} >>\nstream\n${data}\nendstream`;

/** qpdf's account of it: `pages`, `outlines`, `acroform`, `attachments` and every object. */
export const inspect = async (home, name: string) =>
  JSON.parse(await shell(home, `qpdf --check ${name} >/dev/null && qpdf --json ${name}`));

/** Every object of some files, even one that nothing refers to, with its stream decoded. */
export async function everythingIn(home, ...names: string[]) {
  const options = "--qdf --preserve-unreferenced --decode-level=all --object-streams=disable";
  await shell(home, names.map((name) => `qpdf ${options} ${name} ${name}.qdf`).join(" && "));
  return names.map((name) =>
    Buffer.from(Deno.readFileSync(home.at(`${name}.qdf`))).toString("latin1")
  );
}

/** Equal for pages that look the same. `options` are pdftoppm's. */
export const looks = (home, name: string, options = "") =>
  shell(home, `pdftoppm -r 40 ${options} ${name} | md5sum`);
