/** The pages, sources and charts that the server draws for views and for models. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { decodePicture, encodePicture } from "../../lib/image/pixels.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { field, serverTest, WITH_VIEWS } from "../support/harness.ts";
import { onceRead, slip } from "../support/scans.ts";

const options = { capabilities: WITH_VIEWS };
const decode = (base64) => decodePicture(Buffer.from(base64, "base64"));
const ask = async (server, tool, args) => JSON.parse(await server.ask(tool, args));
const showSource = (server, source) =>
  ask(server, "view_figures", { path: source.file, source: JSON.stringify(source) });

/** The share of a box that is dark. */
function inkIn({ data, width: across, height: down }, { left, top, width, height }) {
  const shades = [];
  for (let y = Math.round(top * down); y < (top + height) * down; y++) {
    for (let x = Math.round(left * across); x < (left + width) * across; x++) {
      shades.push(data[(y * across + x) * 4]);
    }
  }
  return shades.filter((shade) => shade < 128).length / shades.length;
}

const CONTRACT = { "a.pdf": pdf(["Cover", "Tenant: Zoraida Quintanilla"]) };
const REDACTION = { path: "a.pdf", redact: ["Zoraida Quintanilla"] };

serverTest(
  "with no views, a redaction's preview has its first changed page",
  CONTRACT,
  async (server, home) => {
    const before = home.snapshot({ withState: true });
    const { text, images } = await server.call("edit_pdf", REDACTION);
    match(text, /The picture is page 2 of "a-edited.pdf"/);
    const box = { left: 125 / 595, top: 69 / 842, width: 90 / 595, height: 6 / 842 };
    ok(inkIn(await decode(images[0].data), box) > 0.99);
    deepEqual(home.snapshot({ withState: true }), before);
    const done = await server.call("edit_pdf", { plan_id: field("plan_id", text), confirm: true });
    deepEqual(done.images, []);
    deepEqual((await server.call("edit_pdf", { path: "a.pdf", new_password: "x" })).images, []);
  },
);

serverTest("a locked file's pages and figures leave nothing on the disk", {
  ...CONTRACT,
  "t.csv": "name,sum\nZoraida,7\nQuintanilla,9\n",
}, async (server, home) => {
  await server.ask("convert_files", {
    inputs: [{ path: "t.csv" }],
    to: "t.zip",
    new_password: "pw",
    confirm: true,
  });
  await server.ask("edit_pdf", { path: "a.pdf", to: "b.pdf", new_password: "pw", confirm: true });
  const cache = join(home.path, "cache");
  const listCache = () =>
    pathsIn(home.path).filter((path) => path.startsWith("cache/") && !path.endsWith("/"));
  Deno.mkdirSync(cache, { recursive: true });
  const before = listCache();

  const { text, images } = await server.call("edit_pdf", { ...REDACTION, path: "b.pdf" });
  deepEqual(images, []);
  const planned = { plan_id: field("plan_id", text), output: 0 };
  deepEqual((await ask(server, "view_plan", planned)).marked, [2]);
  const { jpeg, outlines } = await ask(server, "view_plan", { ...planned, page: 2 });
  ok(inkIn(await decode(jpeg), outlines[0]) > 0.9);
  equal((await showSource(server, { file: "b.pdf", place: "page 2", cells: [] })).kind, "page");
  const query = { path: "t.zip/t.csv", sql: "SELECT * FROM t" };
  for (const _ of ["loaded", "kept open"]) await server.ask("query_table", query);
  const { figures } = await ask(server, "view_figures", query);
  const chart = { ...figures, kind: "bar", width: 400, theme: "light", locale: "es" };
  match(await server.ask("view_figures", { ...query, chart: JSON.stringify(chart) }), /Zoraida/);
  match(await server.ask("view_figures", { ...query, save: true }), /No longer locked/);
  deepEqual(listCache(), before);
}, options);

serverTest("of two equal amounts, the row's own is outlined", {
  "s.pdf": pdf([
    "Cover",
    "13/01/2025 Bakery 12,50\n14/01/2025 Bakery 12,50\n14/01/2025 Chemist 12,50",
  ]),
  "t.csv": "Date,Text,Amount\n2025-01-13,Bakery,-12.50\n2025-01-14,Chemist,-3.00\n",
}, async (server) => {
  const row = {
    file: "s.pdf",
    place: "page 2",
    figure: -12.5,
    cells: ["2025-01-14", "Bakery", -12.5],
  };
  const { page: { outlines } } = await showSource(server, row);
  deepEqual(outlines.map(({ top, height }) => Math.round((top + height / 2) * 842 / 14)), [6]);
  deepEqual((await showSource(server, { ...row, figure: 99 })).page.outlines, []);
  const { rows } = await showSource(server, { file: "t.csv", place: "row 3", cells: [] });
  deepEqual(rows.find(({ isOwn }) => isOwn).cells, ["2025-01-14", "Chemist", "-3.00"]);
}, options);

const RECEIPT =
  "Corner Bakery Limited\nReceipt number 4471\nDate 13/01/2025\nBread and butter 10.00\nSales tax 2.50\nTotal 12.50";

serverTest("a crooked photo on its side is shown upright, with its figure outlined", {
  "r.jpg": await encodePicture(await slip(RECEIPT, { degrees: 92 }), "image/jpeg"),
}, async (server) => {
  await onceRead(server, "query_table", { path: "r.jpg", sql: "SELECT total FROM invoices" });
  const { page } = await showSource(server, { file: "r.jpg", place: "", figure: 12.5, cells: [] });
  const [{ left, top }] = page.outlines;
  ok(Math.abs(left - 0.19) < 0.03 && Math.abs(top - 0.6) < 0.03, `${left}, ${top}`);
  ok(inkIn(await decode(page.jpeg), page.outlines[0]) > 0.08);
}, options);

serverTest(
  "a read-only server's figures offer no saving",
  { "t.csv": "a\n1\n" },
  async (server) => {
    const reply = await server.ask("view_figures", { path: "t.csv", sql: "SELECT a FROM t" });
    doesNotMatch(reply, /"canSave":true/);
  },
  { ...options, options: ["--read-only"] },
);

serverTest("a typed page on its side or its head opens upright, with its figure outlined", {
  "0.pdf": pdf(["Total 1,310.00"]),
}, async (server) => {
  const show = (file) => showSource(server, { file, place: "page 1", figure: 1310, cells: [] });
  const [expected] = (await show("0.pdf")).page.outlines;
  for (const rotate of [90, 180, 270]) {
    const to = `${rotate}.pdf`;
    await server.ask("convert_files", { inputs: [{ path: "0.pdf", rotate }], to, confirm: true });
    const { jpeg, outlines: [found] } = (await show(to)).page;
    ok(Math.hypot(found.left - expected.left, found.top - expected.top) < 0.005);
    ok(inkIn(await decode(jpeg), found) > 0.05);
  }
}, options);
