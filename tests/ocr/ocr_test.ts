import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { MemoryCache } from "../../lib/cache/memory_cache.ts";
import { DocumentReader } from "../../lib/content/document_reader.ts";
import { Scan } from "../../lib/content/scan.ts";
import { Input } from "../../lib/formats/input.ts";
import { detectFormat } from "../../lib/formats/registry.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { mail } from "../support/containers.ts";
import { zip } from "../support/documents.ts";
import { Home, refusal, serverTest } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { onceRead, picture, scannedPage, tiff } from "../support/scans.ts";

const BILL = "Factura de la caldera nueva\nTotal a pagar: 1.250,40 euros\nGracias por su confianza";
const LEASE = "Contrato de arrendamento da casa\nO inquilino paga a renda mensal";
const search = (server, query, more = {}) =>
  onceRead(server, "search_in_files", { path: ".", query, context: 0, ...more });

serverTest("search finds text in pictures and scans, wherever they are", {
  "bill.jpg": await picture(BILL),
  "fax.tif": await tiff([LEASE, BILL]),
  "mixed.pdf": pdf([
    await scannedPage(BILL, "The typed part of this page is about the caldera, too"),
  ]),
  "scan.pdf": pdf(["typed", await scannedPage(BILL)]),
  "old.zip": zip({
    "m.eml": mail("Hola", "Adjunto", { "a.png": await picture(BILL, "image/png") }),
  }),
}, async (server) => {
  const reply = await search(server, "caldera");
  deepEqual(reply.split("\n\n")[1].split("\n"), [
    "bill.jpg:1 (OCR):Factura de la caldera nueva",
    "fax.tif:page 2 (OCR):Factura de la caldera nueva",
    "mixed.pdf:page 1:The typed part of this page is about the caldera, too",
    "mixed.pdf:page 1 (OCR):Factura de la caldera nueva",
    "old.zip/m.eml/a.png:1 (OCR):Factura de la caldera nueva",
    "scan.pdf:page 2 (OCR):Factura de la caldera nueva",
  ]);
  match(reply, /digits may be misread/);
  equal(await search(server, "caldera"), reply);
});

serverTest("read_file gives a scan as an image, or as text when asked", {
  "scan.pdf": pdf([await scannedPage(BILL), await scannedPage("")]),
  "fax.tif": await tiff([BILL, LEASE]),
  "bill.png": await picture(BILL, "image/png"),
}, async (server) => {
  const read = (path, more = {}) => server.call("read_file", { path, ...more });
  const { text, images } = await read("scan.pdf", { as_text: true });
  ok(text.includes(`[Recognised text: digits may be misread.]\n${BILL}\n`), text);
  match(text, /Page 2 ---\n\[No text was recognised.\]/);
  equal(images.length, 0);
  equal((await read("scan.pdf")).images.length, 2);
  equal((await read("fax.tif")).images.length, 2);
  ok((await read("fax.tif", { pages: "2", as_text: true })).text.endsWith(`${LEASE}\n`));
  ok((await read("bill.png", { as_text: true })).text.endsWith(`${BILL}\n`));
});

serverTest("a picture without print is passed over, and a damaged one is named", {
  "static.png": await noise(400, 300, "image/png"),
  "cut.png": (await picture(BILL, "image/png")).subarray(0, 300),
}, async (server) => {
  const reply = await search(server, "caldera");
  match(reply, /seem to hold no text \(all_pictures: true reads them\) \(1\): static.png/);
  match(reply, /damaged.* \(1\): cut.png/);
  doesNotMatch(await search(server, "caldera", { all_pictures: true }), /static.png/);
});

serverTest("rules sort a scan by what it says", {
  "a.jpg": await picture(BILL),
  "b.pdf": pdf([await scannedPage(LEASE)]),
}, async (server, home) => {
  const rules = [{ contains: "factura", destination: "Bills" }, { destination: "Rest" }];
  await onceRead(server, "organize_folder", { path: ".", rules, confirm: true });
  deepEqual(home.files().filter((name) => !name.startsWith(".")), ["Bills/a.jpg", "Rest/b.pdf"]);
});

serverTest("a page of a scan that is too large to load whole is read", {
  "long.pdf": pdf([{ stream: " ".repeat(9_000_000) }, await scannedPage(LEASE)]),
}, async (server) => {
  match(await search(server, "inquilino"), /long.pdf:page 2 \(OCR\):O inquilino/);
});

serverTest("--no-ocr recognises nothing", { "a.jpg": await picture(BILL) }, async (server) => {
  match(await search(server, "caldera"), /^Found 0 [^]*binary files.*a.jpg/);
  match(await refusal(server, "read_file", { path: "a.jpg", as_text: true }), /--no-ocr/);
}, { options: ["--no-ocr"] });

Deno.test("a page that another server has begun is left to it, until its claim runs out", async () => {
  const input = await Input.from("a.jpg", await picture(BILL));
  const format = await detectFormat(input);
  const cache = new MemoryCache(1e6);
  const serverWith = (checkpoint) =>
    new Scan(new DocumentReader(cache, { checkpoint }, true), "0".repeat(64), format);
  const begun = Promise.withResolvers();
  // It stops for good in the middle of the page, as a killed server does.
  serverWith(() => new Promise(() => begun.resolve())).recognise(input, () => true);
  await begun.promise;
  const rival = serverWith(() => Promise.resolve());
  const now = Date.now;
  const began = now();
  try {
    Date.now = () => began;
    equal(await rival.recognise(input, () => true), 0);
    Date.now = () => began + 60_000;
    equal(await rival.recognise(input, () => true), 1);
  } finally {
    Date.now = now;
  }
  equal((await rival.recognised()).document.sections[0].text, BILL);
});

Deno.test("index reads a page once, whatever it is called later", async () => {
  using home = new Home({ "a.jpg": await picture(BILL), "b.pdf": pdf([await scannedPage(LEASE)]) });
  match((await home.run(["index", home.root])).out, /^Looked at 2 files, and at 2 new /);
  Deno.renameSync(home.at("a.jpg"), home.at("c.jpg"));
  Deno.renameSync(home.at("b.pdf"), home.at("d.pdf"));
  match((await home.run(["index", home.root])).out, /^Looked at 2 files, and at 0 new /);
  match((await home.run(["search", home.root, "inquilino"])).out, /d.pdf:page 1 \(OCR\):O inq/);
});
