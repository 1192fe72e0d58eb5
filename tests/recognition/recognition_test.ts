/** The engine by itself. tests/ocr_test.ts has what the tools do with it. */
import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodePicture, encodePicture } from "../../lib/image/pixels.ts";
import { printPage } from "../../lib/layout/reading_order.ts";
import { recognise } from "../../lib/ocr/recognise.ts";
import { checkForText } from "../../lib/ocr/text_check.ts";
import { noise, photo } from "../support/images.ts";
import { picture, slip } from "../support/scans.ts";

const TEXTS = {
  es: "El niño compró una lámpara en la tienda\ny pagó 48,75 euros con la tarjeta",
  pt: "A informação não chegou com o correio\ne as instruções estão na caixa do avô",
  en: "Please send the signed form and the fee\nto the office by the end of March",
};
const read = (pixels) =>
  recognise(pixels, { checkpoint: () => Promise.resolve() }, Math.max(pixels.width, pixels.height));

Deno.test("each language is told by itself, and keeps its accents", async () => {
  for (const [expected, written] of Object.entries(TEXTS)) {
    const { text, language } = await read(await slip(written));
    deepEqual([text, language], [written, expected]);
  }
});

Deno.test("a page is read sideways, upside down and askew", async () => {
  for (const degrees of [90, 184, 265, -7]) {
    const { text, layout } = await read(await slip(TEXTS.es, { degrees }));
    equal(text.toLowerCase(), TEXTS.es.toLowerCase());
    ok(layout.words[0].box.right < layout.words[1].box.right, "Its layout is upright");
  }
});

Deno.test("light text on a dark screen is read, and faint text on grey paper", async () => {
  for (const shades of [{ paper: "0.1 g", ink: "0.9 g" }, { paper: "0.7 g", ink: "0.45 g" }]) {
    equal((await read(await slip(TEXTS.en, shades))).text, TEXTS.en);
  }
});

Deno.test("an address keeps the @ that the Spanish network lacks", async () => {
  const written = "Envíe la factura y el recibo del mes a\nla cuenta pagos@ejemplo.com en un día";
  equal((await read(await slip(written))).text, written);
});

Deno.test("a word has its place and its odds", async () => {
  const { layout: { words: [{ text, box: { left, right, top, bottom }, confidence }] } } =
    await read(
      await slip(TEXTS.en),
    );
  equal(text, "Please");
  ok(left < 53 && right > 125 && right < 145 && top > 195 && bottom < 235 && confidence > 0.8);
});

Deno.test("a blank page, a dot and noise have no text", async () => {
  const grain = await decodePicture(await noise(300, 300, "image/png"));
  for (const pixels of [await slip(""), new ImageData(1, 1), grain]) {
    equal((await read(pixels)).text, "");
  }
});

Deno.test("columns of prose are read in turn, and a table by rows", () => {
  const at = (line, left, row) =>
    line.split(" ").map((text, index) => {
      const box = {
        left: left + index * 36,
        right: left + index * 36 + 32,
        top: row * 20,
        bottom: row * 20 + 14,
      };
      return { text, box, turns: 0, startsLine: index === 0 };
    });
  const textOf = (lines) => printPage({ words: lines.flat(), order: "none", slope: 0 }, () => []);
  const rows = [0, 1, 2];
  const prose = (side, row) => `${side} line of prose ${row}`;
  const columns = rows.flatMap((
    row,
  ) => [at(prose("left", row), 0, row), at(prose("right", row), 220, row)]);
  deepEqual(
    textOf(columns).split("\n"),
    ["left", "right"].flatMap((side) => rows.map((row) => prose(side, row))),
  );
  const table = rows.flatMap((row) => [at(prose("one", row), 0, row), at(`${row},00`, 200, row)]);
  deepEqual(textOf(table).split("\n"), rows.map((row) => `| ${prose("one", row)} | ${row},00 |`));
});

Deno.test("a quick check tells a paper from a picture without print", async () => {
  equal(await checkForText(await picture(`${TEXTS.es}\n${TEXTS.pt}`)), "likely");
  equal(await checkForText(await noise(640, 480, "image/jpeg")), "none");
});

Deno.test("a picture is decoded upright, at the size asked for, or refused if cut short", async () => {
  const turned = await photo("2019:07:04 10:30:00", { width: 800, height: 400, orientation: 6 });
  const { width, height } = await decodePicture(turned, { side: 100 });
  deepEqual([width, height], [50, 100]);
  await rejects(decodePicture(turned.subarray(0, turned.length / 2)), /truncated/);
  equal((await decodePicture(turned.subarray(0, -2))).height, 800);
  const pixels = await slip(TEXTS.en);
  ok(
    Buffer.from((await decodePicture(await encodePicture(pixels, "image/png"))).data).equals(
      Buffer.from(pixels.data),
    ),
  );
});
