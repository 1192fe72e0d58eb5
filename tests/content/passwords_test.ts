/** Locked files open with a password, and nothing of them reaches the disk. */
import { deepEqual, doesNotMatch, equal, match, notEqual, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import office from "officecrypto-tool";
import { pdf } from "../../scripts/support/pdf.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { docx, paragraph } from "../support/documents.ts";
import { field, Home, refusal, serverTest } from "../support/harness.ts";
import { HAS_PROGRAMS, python, shell } from "../support/programs.ts";
import { onceRead, picture, scannedPage } from "../support/scans.ts";

const NEEDS = { ignore: !HAS_PROGRAMS };
const PASSWORD = "contraseña 7";
const lockPdf = (from, to, how = "256") =>
  `qpdf --allow-weak-crypto --encrypt '${PASSWORD}' owner ${how} -- ${from} ${to}`;
const lockOffice = (bytes) =>
  office.encrypt(Buffer.from(bytes), { password: PASSWORD, type: "standard" });

const KINDS = {
  "rc4.pdf": lockPdf("plain.pdf", "rc4.pdf", "40"),
  "aes128.pdf": lockPdf("plain.pdf", "aes128.pdf", "128 --use-aes=y"),
  "aes256.pdf": lockPdf("plain.pdf", "aes256.pdf"),
  "content.7z/plain.txt": `7z a '-p${PASSWORD}' content.7z plain.txt`,
  "names.7z/plain.txt": `7z a '-p${PASSWORD}' -mhe names.7z plain.txt`,
  "aes.zip/plain.txt": "7z a -pplain7 -mem=AES256 aes.zip plain.txt",
  "old.zip/plain.txt": "7z a -pplain7 -mem=ZipCrypto old.zip plain.txt",
  "bzip2.zip/plain.txt": "7z a -pplain7 -mm=BZip2 -mem=AES128 bzip2.zip plain.txt",
};

async function plantLocked(home) {
  home.plant({
    "plain.pdf": pdf(["salary zanzibar"]),
    "plain.txt": "salary zanzibar\n".repeat(20),
    "word.docx": lockOffice(docx(paragraph("salary zanzibar"))),
  });
  await shell(home, `${Object.values(KINDS).join(" && ")} && rm plain.*`);
}

/** Those of some words that are in any file that FileClerk keeps for itself. */
function findOnDisk(home, words) {
  const kept = pathsIn(home.path, { withState: true }).filter((path) =>
    /^cache\/|\.fileclerk\//.test(path)
  )
    .filter((path) => !path.endsWith("/") && !path.includes("/trash/"));
  ok(kept.length > 0);
  const all = Buffer.concat(kept.map((path) => Deno.readFileSync(join(home.path, path))));
  return words.filter((word) => all.includes(word));
}

serverTest("each kind of lock tells a wrong password, and opens", {}, async (server, home) => {
  await plantLocked(home);
  const paths = [...Object.keys(KINDS), "word.docx"];
  for (const path of paths) {
    match(await refusal(server, "read_file", { path }), /password-protected.*Ask the user for the/);
  }
  for (const path of paths) {
    match(await refusal(server, "read_file", { path, password: "no" }), /no password given so far/);
  }
  const search = { path: ".", query: "zanzibar" };
  match(await server.ask("search_in_files", search), /^Found 0 .*no password given so far/s);
  await server.ask("read_file", { path: "aes256.pdf", password: PASSWORD.normalize("NFD") });
  await server.ask("read_file", { path: "old.zip/plain.txt", password: "plain7" });
  for (const path of paths) match(await server.ask("read_file", { path }), /salary zanzibar/);
  match(await server.ask("search_in_files", search), /^Found 104 matches in 9 files/);

  await using other = await home.serve();
  const text = await refusal(other, "read_file", { path: "aes256.pdf" });
  doesNotMatch(text, /so far/);
}, NEEDS);

serverTest("a PDF's password opens it however it was encoded", {}, async (server, home) => {
  home.plant({ "plain.pdf": pdf(["salary zanzibar"]) });
  const lock = (password, bits, to) => `qpdf --encrypt '${password}' o ${bits} -- plain.pdf ${to}`;
  await shell(home, `${lock("año€", "128 --use-aes=y", "a.pdf")} && ${lock("1oB", 256, "b.pdf")}`);
  match(await server.ask("read_file", { path: "a.pdf", password: "año€" }), /zanzibar/);
  match(await server.ask("read_file", { path: "b.pdf", password: "1ºB" }), /zanzibar/);
  await server.ask("edit_pdf", { path: "a.pdf", to: "c.pdf", watermark: "Copy", confirm: true });
  await server.ask("edit_pdf", { path: "a.pdf", to: "d.pdf", new_password: "2ªB", confirm: true });
  for (const [password, path] of [["año€", "c.pdf"], ["2ªB", "d.pdf"], ["2aB", "d.pdf"]]) {
    match(await shell(home, `pdftotext -opw '${password}' -upw '${password}' ${path} -`), /salary/);
  }
}, NEEDS);

serverTest("damage behind a right password is called damage", {}, async (server, home) => {
  home.plant({ "a.txt": crypto.getRandomValues(new Uint8Array(5000)).join() });
  await shell(
    home,
    "7z a -pkey -mem=AES256 aes.zip a.txt && 7z a -pkey -mem=ZipCrypto old.zip a.txt",
  );
  for (const name of ["aes.zip", "old.zip"]) {
    home.plant({ [name]: Deno.readFileSync(home.at(name)).fill(0, 900, 910) });
  }
  const read = (path) => refusal(server, "read_file", { path, password: "key" });
  match(await read("aes.zip/a.txt"), /it is damaged: corrupt/);
  match(await read("old.zip/a.txt"), /damaged, or the password is wrong/);
}, NEEDS);

Deno.test("no password and no locked text reaches the disk", NEEDS, async () => {
  using home = new Home({
    "scan.pdf": pdf([await scannedPage("The quarterly orthodontist\ninvoice is enclosed")]),
    "photo.jpg": await picture("The yearly veterinary\ninvoice is enclosed"),
    "open.pdf": pdf(["public kilimanjaro"]),
  });
  await plantLocked(home);
  await python(
    home,
    `import openpyxl
book = openpyxl.Workbook()
for row in [["concept", "amount"], ["mozambique", 40], ["timbuktu", 2]]: book.active.append(row)
book.save("book.xlsx")`,
  );
  home.plant({ "book.xlsx": lockOffice(Deno.readFileSync(home.at("book.xlsx"))) });
  const lockScans = `${lockPdf("scan.pdf", "shut.pdf")} && 7z a -pplain7 photo.zip photo.jpg`;
  await shell(home, `${lockScans} && rm scan.pdf photo.jpg`);
  {
    await using server = await home.serve();
    await server.ask("read_file", { path: "old.zip/plain.txt", password: "plain7" });
    await server.ask("read_file", { path: "word.docx", password: PASSWORD });
    for (const query of ["orthodontist", "veterinary", "zanzibar", "kilimanjaro"]) {
      match(await onceRead(server, "search_in_files", { path: ".", query }), /^Found [1-9]/);
    }
    const total = { path: "book.xlsx", sql: "select sum(amount) from t" };
    match(await server.ask("query_table", total), /42/);
    const ranked = await server.ask("find_documents", { path: ".", query: "zanzibar salary" });
    match(ranked, /password-protected/);
    await server.ask("convert_files", {
      inputs: [{ path: "rc4.pdf" }],
      to: "a.png",
      confirm: true,
    });
  }
  const secrets = [PASSWORD, "plain7", "zanzibar", "orthodontist", "veterinary", "mozambique"];
  deepEqual(findOnDisk(home, [...secrets, "kilimanjaro"]), ["kilimanjaro"]);
});

serverTest("a conversion names what is no longer locked", {}, async (server, home) => {
  await plantLocked(home);
  const unpack = { inputs: [{ path: "names.7z" }], to: "out/", password: PASSWORD };
  const [first, second] = [
    await server.ask("convert_files", unpack),
    await server.ask("convert_files", unpack),
  ];
  match(first, /Warning: No longer locked.*"out"/);
  notEqual(field("plan_id", first), field("plan_id", second));
  await server.ask("convert_files", { plan_id: field("plan_id", first), confirm: true });
  equal(home.text("out/plain.txt"), "salary zanzibar\n".repeat(20));

  const join = { inputs: [{ path: "rc4.pdf" }, { path: "aes256.pdf" }], to: "both.pdf" };
  match(await server.ask("convert_files", { ...join, confirm: true }), /No longer locked/);
  match(await shell(home, "pdftotext both.pdf -"), /zanzibar.*zanzibar/s);
  const zip = { inputs: [{ path: "rc4.pdf" }], to: "as it is.zip" };
  doesNotMatch(await server.ask("convert_files", zip), /No longer locked/);
  const wrong = { inputs: [{ path: "aes.zip" }], to: "other/" };
  match(await refusal(server, "convert_files", wrong), /"aes\.zip".*no password given so far/);
}, NEEDS);

Deno.test("a terminal asks for the password, and takes none as an argument", NEEDS, async () => {
  using home = new Home();
  await plantLocked(home);
  const file = home.at("aes256.pdf");
  match((await home.run(["read", file])).err, /Add --password, and it is asked for/);
  match((await home.run(["read", file, "--password"], `${PASSWORD}\r\n`)).out, /zanzibar/);
  equal((await home.run(["read", file, `--password=${PASSWORD}`])).code, 2);
});

serverTest("a glob that fits nothing fails alone among several paths", {
  "a.txt": "alpha",
}, async (server) => {
  match(
    await server.ask("read_file", { paths: ["*.pdf", "*.txt"] }),
    /alpha.*nothing fits "\*\.pdf"/s,
  );
  match(await refusal(server, "read_file", { paths: ["*.pdf", "*.doc"] }), /\*\.pdf.*\*\.doc/s);
});

serverTest("an Office file loses its password and nothing else", {}, async (server, home) => {
  await python(
    home,
    `import openpyxl
book = openpyxl.Workbook()
for row in [["concept", "amount"], ["rent", 40], ["total", "=SUM(B2:B2)"]]: book.active.append(row)
book.save("plain.xlsx")`,
  );
  const originals = {
    xlsx: Deno.readFileSync(home.at("plain.xlsx")),
    docx: docx(paragraph("salary zanzibar")),
  };
  const unlocking = (path, to) => ({ inputs: [{ path }], to, new_password: "", confirm: true });
  for (const [ending, bytes] of Object.entries(originals)) {
    home.plant({ [`shut.${ending}`]: lockOffice(bytes) });
    const args = { ...unlocking(`shut.${ending}`, `open.${ending}`), password: PASSWORD };
    match(await server.ask("convert_files", args), /No longer locked/);
    deepEqual(Deno.readFileSync(home.at(`open.${ending}`)), new Uint8Array(bytes));
  }
  await server.ask("convert_files", unlocking("shut*.docx", "all/{name}.docx"));
  match(await server.ask("read_file", { path: "all/shut.docx" }), /zanzibar/);
  match(await refusal(server, "convert_files", unlocking("open.docx", "b.docx")), /no password to/);
  const edit = { path: "shut.docx", edits: [{ old_text: "salary", new_text: "pay" }] };
  match(await refusal(server, "edit_file", edit), /convert_files makes one/);
  const values = { inputs: [{ path: "shut.xlsx" }], to: "values.xlsx" };
  match(await server.ask("convert_files", values), /Only values carry over/);
}, NEEDS);
