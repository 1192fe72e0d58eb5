import { deepEqual, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { findWhereabouts } from "../../lib/formats/media/towns.ts";
import { cii, paper, sale } from "../records/e_invoices.ts";
import { EXPORTS } from "../records/exports.ts";
import { apply, undo } from "../support/changes.ts";
import { serverTest } from "../support/harness.ts";

serverTest("papers are filed by what they say", {
  "scan1.pdf": paper(sale("12/25")),
  "data.xml": cii(380, "../x"),
  "bank.xml": EXPORTS["camt.xml"],
  "two.pdf": paper(
    "Olmo S.L. / Factura 1 | Fecha: 14/03/2025 / Total factura | 80,00 / Total a pagar | 95,00",
  ),
  "undated.pdf": paper("Olmo S.L. / Factura 1 / Pan de molde | 2,50 / Total | 2,50"),
  "many.pdf": paper(sale("F-1"), sale("F-2")),
  "letter.pdf": paper("Querida Ana"),
}, async (server, home) => {
  const before = home.files();
  const rules = [
    {
      document: "invoice",
      destination: "{doc_year}/T{quarter}/{issuer}",
      rename: "{doc_date} {number} {total}",
    },
    { document: "statement", destination: "Bank", rename: "{doc_year}-{doc_month} {name}" },
  ];
  const args = { path: ".", rules, recursive: true };
  const preview = await server.ask("organize_folder", args);
  for (
    const reason of [
      "its total is doubtful",
      "no date was found in it",
      "differ in {number}",
      "no rule matches it",
    ]
  ) {
    match(preview, new RegExp(RegExp.escape(reason)));
  }
  const id = await apply(server, "organize_folder", args);
  deepEqual(home.files().filter((name) => name.includes("/")), [
    "2025/T1/Olmo & Hijos S.L/2025-03-14 -x 121.00.xml",
    "2025/T1/Olmo & Hijos S.L/2025-03-14 12-25 121.00.pdf",
    "Bank/2025-02 bank.xml",
  ]);
  match(await server.ask("organize_folder", args), /nothing to move/);
  await undo(server, id);
  deepEqual(home.files(), before);
});

const box = (name: string, content: Buffer) => {
  const size = Buffer.alloc(4);
  size.writeUInt32BE(content.length + 8);
  return Buffer.concat([size, Buffer.from(name, "latin1"), content]);
};
const video = (position: string) =>
  Buffer.concat([
    box("ftyp", Buffer.from("isom\0\0\0\0isom")),
    box("mdat", Buffer.from("+10.0000+010.0000/")),
    box("moov", box("udta", box("©xyz", Buffer.from(`\0\x12\x15\xc7${position}`, "latin1")))),
  ]);
const photo = (xmp: string) =>
  Buffer.from(`\xff\xd8\xff\xe1\0\x80${xmp.padEnd(126)}\xff\xd9`, "latin1");

serverTest("photos and videos are filed by their town", {
  "tower.jpg": photo('exif:GPSLatitude="48,51.504N" exif:GPSLongitude="2,17.670E"'),
  "tram.mp4": video("+38.7139-009.1334/"),
  "sea.mp4": video("+30.0000-040.0000/"),
  "plain.jpg": photo(""),
}, async (server, home) => {
  match(await server.ask("read_file", { path: "tram.mp4" }), /^Town: Lisbon, Portugal$/m);
  const args = {
    path: ".",
    language: "es",
    rules: [{ destination: "{country}", rename: "{town} {n}" }],
  };
  const preview = await server.ask("organize_folder", args);
  match(preview, /far from any town/);
  match(preview, /it has no position/);
  await apply(server, "organize_folder", args);
  deepEqual(home.files(), [
    "Francia/Paris 001.jpg",
    "Portugal/Lisboa 001.mp4",
    "plain.jpg",
    "sea.mp4",
  ]);
});

Deno.test("a position has the town that a person would name", () => {
  const towns = {
    "Paris": [48.8584, 2.2945],
    "Versailles": [48.8049, 2.1204],
    "New York City": [40.758, -73.9855],
    "London": [51.5007, -0.1246],
    "Barcelona": [41.4036, 2.1744],
    "Rio de Janeiro": [-22.9711, -43.1822],
    "Mexico City": [19.4204, -99.1819],
    "Sintra": [38.7979, -9.3907],
    "Chinchón": [40.1403, -3.4222],
    "Madrid": [40.4531, -3.6883],
  };
  const found = Object.values(towns).map(([latitude, longitude]) =>
    findWhereabouts({ latitude, longitude }, "en").town
  );
  deepEqual(found, Object.keys(towns));
});
