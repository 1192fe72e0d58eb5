import { deepEqual, doesNotMatch, match, ok } from "node:assert/strict";
import { VIEW_DATA_KEY } from "../../lib/base/view_data.ts";
import { encodePicture } from "../../lib/image/pixels.ts";
import { HashIndex } from "../../lib/inventory/similar/hash_index.ts";
import { jpegOf, scene } from "../../scripts/support/scenes.ts";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { picture } from "../support/scans.ts";

Deno.test("hashes that differ in seven bits find each other", () => {
  const index = new HashIndex();
  index.add([0, 0, 0, 0], "it");
  ok(index.near([0b11, 0b101, 0x8001, 0x8000]).has("it"));
  ok(!index.near([0xff, 0xff, 0xff, 0xff]).has("it"));
});

serverTest("copies of a photo are grouped, and pages that differ in a digit are not", {
  "beach.jpg": await jpegOf(scene(1, 640, 480)),
  "sent/IMG-WA0001.jpg": await jpegOf(scene(1, 320, 240), 0.5),
  "sent/beach.png": await encodePicture(scene(1, 400, 300), "image/png"),
  "hill.jpg": await jpegOf(scene(2, 640, 480)),
  "bill 1.png": await picture("Total a pagar 1380 euros", "image/png"),
  "bill 2.png": await picture("Total a pagar 1880 euros", "image/png"),
  "broken.jpg": "not a picture",
}, async (server) => {
  const { content: [{ text }], _meta } = await server.client.callTool({
    name: "find_duplicates",
    arguments: { path: "Downloads", similar: true },
  });
  match(text, /^Found 1 group of similar photos: 2 extra copies[^]*best: beach.jpg \(640 × 480/);
  match(text, /Not compared:\n.*broken.jpg/);
  doesNotMatch(text, /bill|hill/);
  deepEqual(_meta[VIEW_DATA_KEY].groups[0].map(({ path, note }) => [path, note]), [
    ["beach.jpg", "640 × 480"],
    ["sent/beach.png", "400 × 300"],
    ["sent/IMG-WA0001.jpg", "320 × 240"],
  ]);
  match(await server.ask("trash_files", { duplicates_in: "Downloads" }), /nothing to move/);
}, { capabilities: WITH_VIEWS });
