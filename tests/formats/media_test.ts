import { deepEqual, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { refusal, serverTest } from "../support/harness.ts";
import { noise, photo, sizeOf } from "../support/images.ts";

serverTest("a photo comes upright, with its size and capture date", {}, async (server, home) => {
  home.plant({
    "a.jpg": await photo("2019:07:04 10:30:00", { width: 80, height: 40, orientation: 6 }),
  });
  const { text, images } = await server.call("read_file", { path: "a.jpg" });
  match(text, /Dimensions: 40x80\nTaken: 2019-07-04 10:30:00/);
  deepEqual(await sizeOf(images[0]), [40, 80]);
});

serverTest("a large image is scaled under 700 KB", {}, async (server, home) => {
  for (const type of ["png", "jpeg"]) {
    home.plant({ image: await noise(2400, 1200, `image/${type}`) });
    const { text, images: [image] } = await server.call("read_file", { path: "image" });
    match(text, /Dimensions: 2400x1200/);
    const [width, height] = await sizeOf(image);
    ok(image.data.length < 700_000 && width > 400 && Math.abs(width - 2 * height) <= 2);
  }
});

serverTest("GIF and WebP are shown", {
  "a.gif": Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64"),
  "a.webp": Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64"),
}, async (server) => {
  for (const type of ["gif", "webp"]) {
    const { text, images } = await server.call("read_file", { path: `a.${type}` });
    match(text, /Dimensions: 1x1/);
    equal(images[0].mimeType, `image/${type}`);
  }
});

serverTest("a broken or vast image is refused", {}, async (server, home) => {
  const png = Buffer.from(await noise(64, 64, "image/png"));
  home.plant({ "cut.png": png.subarray(0, 200) });
  match(await refusal(server, "read_file", { path: "cut.png" }), /damaged/);
  for (const at of [16, 20]) png.writeUInt32BE(50_000, at);
  home.plant({ "vast.png": png });
  match(await refusal(server, "read_file", { path: "vast.png" }), /120 megapixels/);
});

serverTest("audio gives its metadata", {}, async (server, home) => {
  const longs = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const parts = [
    "RIFF",
    longs(16_036),
    "WAVEfmt ",
    longs(16, 0x10001, 8000, 8000, 0x80001),
    "data",
    longs(16_000),
    Buffer.alloc(16_000),
  ];
  home.plant({ "a.wav": Buffer.concat(parts.map((part) => Buffer.from(part))) });
  match(
    await server.ask("read_file", { path: "a.wav" }),
    /audio\/wav\n\nDuration: 0 min 2 s[^]*8000 Hz/,
  );
});
