/** Archives and mail for the tests. */
import createSevenZip from "7z-wasm";
import { Buffer } from "node:buffer";

type Members = Record<string, string | Uint8Array>;

export function tar(members: Members) {
  const blocks = Object.entries(members).flatMap(([name, content]) => {
    const bytes = Buffer.from(content);
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(
      `0000644\x000000000\x000000000\0${bytes.length.toString(8).padStart(11, "0")}\0`,
      100,
    );
    header.write("14573215400\0        0", 136);
    header.write("ustar\x0000", 257);
    header.write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** Packs with 7-Zip, which goes by the ending of `name`. Each lot is added with its own switches. */
export async function packed(name: string, ...lots: [Members, ...string[]][]) {
  let archive;
  for (const [members, ...switches] of lots) {
    const program = await createSevenZip({ print() {}, printErr() {} });
    if (archive) program.FS.writeFile(name, archive);
    for (const [path, content] of Object.entries(members)) program.FS.writeFile(path, content);
    program.callMain(["a", ...switches, name, ...Object.keys(members)]);
    archive = program.FS.readFile(name);
  }
  return archive;
}

export function mail(subject: string, body: string, attachments: Members = {}) {
  const parts = Object.entries(attachments).map(([name, content]) =>
    `--b\nContent-Disposition: attachment; filename="${name}"\nContent-Type: application/octet-stream\n` +
    `Content-Transfer-Encoding: base64\n\n${
      Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n")
    }\n`
  );
  return `From: a@example.org\nSubject: ${subject}\nMIME-Version: 1.0\n` +
    `Content-Type: multipart/mixed; boundary=b\n\n--b\n\n${body}\n${parts.join("")}--b--\n`;
}

export const mailbox = (...messages: string[]) =>
  messages.map((message) => `From a@example.org Sat Mar  9 10:00:00 2024\n${message}\n`).join("");

/** The same bytes with one text in place of another of its length, such as a member's name. */
export const renamed = (bytes: Uint8Array, from: string, to: string) =>
  Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll(from, to), "latin1");
