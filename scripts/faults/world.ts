/** Two allowed folders, on two drives where there are two, and the changes to try on them. */
import { utils, write } from "@e965/xlsx";
import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Connection } from "../support/client.ts";
import { docx } from "../support/docx.ts";
import { mountDrive } from "../support/machine.ts";
import { pdf } from "../support/pdf.ts";
import { type Files, pathsIn, plant, snapshot } from "../support/tree.ts";
import { unzip, zip } from "../support/zip.ts";

const EXTENSIONS = ["pdf", "jpg", "txt", "zip", "py", "xyz"];
const NAMES = Array.from(
  { length: 150 },
  (_, index) => `file ${index % 50}.${EXTENSIONS[index % 6]}`,
);

const MEMBERS = Object.fromEntries(
  NAMES.slice(0, 30).map((name) => [name, Buffer.from(name.repeat(9000))]),
);

const INVOICES = Array.from({ length: 8 }, (_, index) => {
  const lines = [
    `Tienda ${index} S.L.`,
    `Factura ${index}`,
    `Fecha: 14/0${index + 1}/2025`,
    "Total 12,10",
  ];
  return [`papers/invoices/scan ${index}.pdf`, pdf([lines.join("\n")])];
});
const BUDGET = utils.aoa_to_sheet([
  ["Concepto", "Importe"],
  ...NAMES.map((name, index) => [name, index]),
]);

const PAPERS: Files = {
  ...Object.fromEntries(INVOICES),
  "papers/contract 1.pdf": pdf(NAMES.slice(0, 5).map((name) => `Ana Ruiz\n${name}`)),
  "papers/letter 1.docx": docx(["Calle Mayor 12", ...NAMES]),
  "papers/budget 1.xlsx": new Uint8Array(
    write(utils.book_new(BUDGET, "Gastos"), { type: "array" }),
  ),
};

export type Change = [tool: string, args: Record<string, unknown>];

export class World implements Disposable {
  readonly home: string = Deno.makeTempDirSync({ prefix: "fileclerk-faults-" });
  readonly away: string = Deno.makeTempDirSync({ prefix: "fileclerk-faults-" });
  readonly secondDrive: Disposable | undefined = mountDrive(this.away, 2);
  #original: Record<string, string>[];

  constructor() {
    for (const folder of ["", "inbox/", "album/", "Images/"]) {
      plant(
        this.home,
        Object.fromEntries(
          NAMES.slice(0, folder ? 20 : 150).map((name) => {
            return [folder + name, `${folder}${name}\n`.repeat(200)];
          }),
        ),
      );
    }
    plant(this.home, {
      "Code": "a file named like a folder",
      "app.js": "code",
      ...Object.fromEntries(
        NAMES.slice(0, 20).flatMap((name, index) => [
          [`twins/${name}`, name.repeat(200)],
          [`twins/again ${index}`, name.repeat(200)],
          [`twins/hollow ${index}/inner/`, ""],
        ]),
      ),
      ...PAPERS,
      "packed.zip": zip(MEMBERS),
      "long.txt": `start\n${"line\n".repeat(200_000)}`,
    });
    this.#original = this.#snapshots();
  }

  get roots(): string[] {
    return [this.home, this.away];
  }

  get changes(): Record<string, Change> {
    const at = (name: string): string => join(this.home, name);
    const some = NAMES.slice(0, 60).map(at);
    return {
      "organise": ["organize_folder", { path: this.home, recursive: true }],
      "swap": ["move_files", {
        moves: some.map((from, index) => ({ from, to: some[(index + 1) % some.length] })),
      }],
      "other drive": ["move_files", {
        moves: [at("album"), ...some.slice(0, 15)].map((from) => ({
          from,
          to: `${this.away}/new/`,
        })),
      }],
      "copy": ["move_files", {
        copy: true,
        moves: [at("album"), ...some.slice(0, 15)].map((from) => ({ from, to: at("copies/") })),
      }],
      "trash": ["trash_files", { paths: [at("inbox"), ...some] }],
      "rename": ["organize_folder", { path: this.home, rules: [{ rename: "file {n}" }] }],
      "duplicates": ["trash_files", { duplicates_in: at("twins") }],
      "empty folders": ["trash_files", { empty_folders_in: at("twins") }],
      "pack": ["convert_files", { inputs: [{ path: this.home }], to: at("made/all.zip") }],
      "unpack": ["convert_files", { inputs: [{ path: at("packed.zip") }], to: at("unpacked/") }],
      "edit": ["edit_file", {
        path: at("long.txt"),
        edits: [{ old_text: "start", new_text: "edited" }],
      }],
      "edit Word": ["edit_file", {
        path: at("papers/letter 1.docx"),
        edits: [{ old_text: "Mayor", new_text: "Sol" }],
      }],
      "edit Excel": ["edit_file", {
        path: at("papers/budget 1.xlsx"),
        append_rows: [["Gimnasio", 35]],
      }],
      "letter": ["write_file", {
        path: at("papers/contract 1.pdf"),
        content: "# Baja",
        overwrite: true,
      }],
      "lock in place": ["edit_pdf", {
        path: at("papers/contract 1.pdf"),
        to: at("papers/contract 1.pdf"),
        new_password: "clave",
      }],
      "stamp many": ["edit_pdf", {
        path: at("papers/invoices/*.pdf"),
        to: at("papers/paid/{name}.pdf"),
        watermark: "Pagada",
      }],
      "by fields": ["organize_folder", {
        path: at("papers/invoices"),
        rules: [{ destination: "T{quarter}", rename: "{issuer}" }],
      }],
    };
  }

  /** An undo of only some of the files that a change took. */
  get partialUndo(): Change {
    return ["undo", { paths: [join(this.home, "**", "*[0-4].*")] }];
  }

  get isAsItWas(): boolean {
    return JSON.stringify(this.#snapshots()) === JSON.stringify(this.#original);
  }

  /** Every file's content is still somewhere, be it in the trash. */
  assertNothingLost(): void {
    const hashes = (trees: Record<string, string>[]): string[] =>
      trees.flatMap(Object.values).map((facts) => facts.split(" ")[0]);
    const present = new Set(hashes(this.roots.map((root) => snapshot(root, { withState: true }))));
    ok(hashes(this.#original).every((hash) => present.has(hash)), "A file was lost");
  }

  /** What a conversion makes is there in full, or not at all. */
  assertNothingHalfMade(): void {
    const [zip, folder] = [join(this.home, "made", "all.zip"), join(this.home, "unpacked")];
    if (existsSync(zip)) {
      const names = Object.keys(unzip(Deno.readFileSync(zip)));
      const files = Object.keys(this.#original[0]!).filter((path) => !path.endsWith("/"));
      equal(names.length, files.length);
    }
    const papers = join(this.home, "papers");
    for (const name of existsSync(papers) ? pathsIn(papers) : []) {
      const read = (): Buffer => Buffer.from(Deno.readFileSync(join(papers, name)));
      if (name.endsWith(".pdf")) ok(read().subarray(-9).includes("%%EOF"), `${name} is incomplete`);
      if (name.endsWith("x")) ok("[Content_Types].xml" in unzip(read()), `${name} is incomplete`);
    }
    for (const [name, bytes] of existsSync(folder) ? Object.entries(MEMBERS) : []) {
      ok(bytes.equals(Deno.readFileSync(join(folder, name))), `${name} is incomplete`);
    }
  }

  /** Undoes all that there is to undo, and checks that the folders are as they began. */
  async restore(server: Connection): Promise<void> {
    const replies: string[] = [];
    do replies.push(await server.ask("undo", { confirm: true })); while (
      !replies.at(-1)!.includes("nothing to undo") && replies.length < 10
    );
    try {
      deepStrictEqual(this.#snapshots(), this.#original);
    } catch (cause) {
      throw new Error(`Undo did not restore the folders:\n${replies.join("\n").slice(0, 3000)}`, {
        cause,
      });
    }
    for (const root of this.roots) {
      rmSync(join(root, ".fileclerk"), { recursive: true, force: true });
    }
  }

  #snapshots(): Record<string, string>[] {
    return this.roots.map((root) => snapshot(root));
  }

  [Symbol.dispose](): void {
    this.secondDrive?.[Symbol.dispose]();
    for (const root of this.roots) Deno.removeSync(root, { recursive: true });
  }
}
