/** What qpdf, poppler and tesseract make of a PDF in the Downloads folder. */
import { Buffer } from "node:buffer";
import { succeeds } from "../../scripts/support/machine.ts";
import { IS_WINE } from "./harness.ts";
import { HAS_PROGRAMS, shell } from "./programs.ts";

/** The options of a test that needs tesseract too. */
export const WITH_JUDGES = { ignore: !HAS_PROGRAMS || !(IS_WINE || succeeds("tesseract", "-v")) };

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

const recogniseWith = (home, draw: string) =>
  shell(
    home,
    `rm -rf ../seen && mkdir ../seen && ${draw} ../seen/p && find ../seen -type f | sort >../all && ` +
      "{ test ! -s ../all || OMP_THREAD_LIMIT=1 tesseract ../all - 2>/dev/null; }",
  );

/** What tesseract reads on its pages. */
export const recognisePages = (home, name: string) =>
  recogniseWith(home, `pdftoppm -r 130 -gray ${name}`);

/** What tesseract reads in its pictures, even where a page covers them. */
export const recognisePictures = (home, name: string) =>
  recogniseWith(home, `pdfimages -png ${name}`);

/** Each word of its text, and where it is: in points, from the top left. */
export async function placeWords(home, name: string) {
  const pages = (await shell(home, `pdftotext -bbox ${name} -`)).split("<page ");
  return pages.flatMap((xml, page) =>
    Array.from(
      xml.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g),
      (found) => {
        const [left, top, right, bottom] = found.slice(1).map(Number);
        return { page, text: found[5], left, top, right, bottom };
      },
    )
  );
}
