/** Shrinking, recognising, flattening and locking, as qpdf, poppler and tesseract judge them. */
import { deepEqual, doesNotMatch, equal, match, notEqual, ok } from "node:assert/strict";
import { pdf } from "../../scripts/support/pdf.ts";
import { field, Home, refusal, serverTest } from "../support/harness.ts";
import { noise, photo } from "../support/images.ts";
import { inspect, placeWords, recognisePages, WITH_JUDGES } from "../support/pdf_judges.ts";
import { python, shell } from "../support/programs.ts";
import { picture, scannedPage } from "../support/scans.ts";

const LETTER =
  "Recibo de la renta de marzo\nEl inquilino paga la cantidad\nde novecientos euros al mes";
const convert = (server, paths: string | string[], to: string, options = {}) =>
  server.ask("convert_files", {
    inputs: [paths].flat().map((path) => ({ path })),
    to,
    ...options,
    confirm: true,
  });
const sizeOf = (home, name) => Deno.statSync(home.at(name)).size;

/** A typed page, then a grainy scan at 300 dpi. */
async function plantMixed(server, home) {
  home.plant({
    "typed.pdf": pdf(["Typed words stay"]),
    "slip.png": await picture(LETTER, "image/png"),
  });
  await python(
    home,
    `from PIL import Image, ImageChops
page = Image.open("slip.png").convert("RGB").resize((1500, 1500))
grain = Image.effect_noise(page.size, 12).convert("RGB")
ImageChops.add(page, grain, offset=-150).save("scan.pdf", resolution=300, quality=95)`,
  );
  await convert(server, ["typed.pdf", "scan.pdf"], "big.pdf");
}

serverTest(
  "max_size gives the best quality that fits, and leaves text",
  {},
  async (server, home) => {
    await plantMixed(server, home);
    for (const [name, limit] of [["a.pdf", 300_000], ["b.pdf", 60_000]] as const) {
      await convert(server, "big.pdf", name, { max_size: `${limit}B` });
      ok(sizeOf(home, name) <= limit && sizeOf(home, name) > limit / 2, `${sizeOf(home, name)}`);
      equal((await inspect(home, name)).pages.length, 2);
      match(await shell(home, `pdftotext ${name} -`), /Typed words stay/);
    }
    match(await recognisePages(home, "b.pdf"), /novecientos euros/);
    await convert(server, "big.pdf", "same.pdf", { max_size: "20MB" });
    const pictureOf = (name) => shell(home, `pdfimages -j ${name} p && md5sum < p-000.jpg`);
    equal(await pictureOf("same.pdf"), await pictureOf("big.pdf"));
    await convert(server, "big.pdf", "px.pdf", { max_size: "600px" });
    match(await shell(home, "pdfimages -list px.pdf"), / image +600 +600 /);
  },
  WITH_JUDGES,
);

serverTest("a size that cannot be reached names one that can", {}, async (server, home) => {
  await plantMixed(server, home);
  const request = { inputs: [{ path: "big.pdf" }], to: "small.pdf", confirm: true };
  const text = await refusal(server, "convert_files", { ...request, max_size: "2KB" });
  ok(!home.files().includes("small.pdf"));
  const [, max_size] = /smallest size that it can reach is ([\d.]+ \w+)/.exec(text)!;
  await server.ask("convert_files", { ...request, max_size });
}, WITH_JUDGES);

serverTest(
  "a shrunk picture keeps its transparency, and loses its tags",
  {},
  async (server, home) => {
    home.plant({
      "noise.png": await noise(700, 700, "image/png"),
      "p.jpg": await photo("2020:01:02 03:04:05"),
    });
    await python(
      home,
      `from PIL import Image
import zlib
def stream(entries, data): return b"<< %s /Length %d >>\\nstream\\n%s\\nendstream" % (entries, len(data), data)
image = b"/Subtype /Image /BitsPerComponent 8 /Width %d /Height %d /ColorSpace /Device%s /Filter /%sDecode"
objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
  b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 200] /Contents 4 0 R /Resources << /XObject << /A 5 0 R /B 7 0 R >> >> >>",
  stream(b"", b"1 0 0 rg 0 0 200 200 re f /B Do 200 0 0 200 0 0 cm /A Do"),
  stream(image % (700, 700, b"RGB", b"Flate") + b" /SMask 6 0 R", zlib.compress(Image.open("noise.png").convert("RGB").tobytes())),
  stream(image % (700, 700, b"Gray", b"Flate"), zlib.compress(bytes(245000) + b"\\xff" * 245000)),
  stream(image % (8, 4, b"RGB", b"DCT"), open("p.jpg", "rb").read())]
body = b"".join(b"%d 0 obj\\n%s\\nendobj\\n" % (at + 1, one) for at, one in enumerate(objects))
open("masked.pdf", "wb").write(b"%PDF-1.4\\n" + body + b"trailer << /Root 1 0 R >>\\n%%EOF\\n")`,
    );
    await convert(server, "masked.pdf", "small.pdf", { max_size: "150KB" });
    await shell(home, "pdftoppm -png -r 72 -singlefile small.pdf seen && ! grep -a Exif small.pdf");
    const colour = 'from PIL import Image\nresult = Image.open("seen.png").getpixel((100, 40))';
    deepEqual(await python(home, colour), [255, 0, 0]);
  },
  WITH_JUDGES,
);

serverTest("searchable lays words on their pictures, and turns pages", {}, async (server, home) => {
  const turns = [0, 90, 180, 270];
  for (const degrees of turns) {
    home.plant({ [`${degrees}.jpg`]: await picture(LETTER, "image/jpeg", { degrees }) });
  }
  home.plant({ "typed.pdf": pdf(["Typed once"]) });
  await convert(server, [...turns.map((one) => `${one}.jpg`), "typed.pdf"], "s.pdf", {
    searchable: true,
  });
  await inspect(home, "s.pdf");
  const words = await placeWords(home, "s.pdf");
  // The slip is 300 points wide, and its page 842. Its first word starts at 25, on a line at 106.
  const firsts = words.filter(({ text }) => text === "Recibo");
  deepEqual(firsts.map(({ page }) => page), [1, 2, 3, 4]);
  for (const { left, top, bottom } of firsts) {
    ok(
      Math.abs(left - 25 * 2.807) < 8 && top < 103 * 2.807 && bottom > 106 * 2.807,
      `${[left, top, bottom]}`,
    );
  }
  await convert(server, "s.pdf", "again.pdf", { searchable: true });
  const text = await shell(home, "pdftotext again.pdf -");
  equal(text.match(/El inquilino paga la cantidad/g)!.length, 4, text);
  equal(text.match(/Typed once/g)!.length, 1);
}, WITH_JUDGES);

serverTest(
  "scan flattens a photo of a paper, and crops only at a clear edge",
  {},
  async (server, home) => {
    home.plant({ "slip.png": await picture(LETTER, "image/png") });
    await python(
      home,
      `from PIL import Image, ImageChops
sheet = Image.new("RGB", (625, 884), "white")
sheet.paste(Image.open("slip.png"))
lean = (1.02, 0.13, -260, -0.06, 1.12, -170, 0, 0.00018)
photo = sheet.transform((1100, 1400), Image.PERSPECTIVE, lean, Image.BICUBIC, fillcolor=(110, 80, 50))
shade = lambda one: ImageChops.multiply(one, Image.linear_gradient("L").point(lambda v: 235 - v // 3).resize(one.size).convert("RGB"))
shade(photo).save("desk.jpg")
shade(sheet).save("close.jpg")`,
    );
    const reply = await convert(server, ["desk.jpg", "close.jpg"], "scan.pdf", { scan: true });
    match(reply, /not cropped: "close\.jpg"\./);
    equal((await recognisePages(home, "scan.pdf")).match(/inquilino paga la cantidad/g)!.length, 2);
    await shell(home, "pdfimages -j scan.pdf p");
    const [desk, close] = await python(
      home,
      `from PIL import Image
pages = [Image.open(f"p-00{n}.jpg").convert("L") for n in (0, 1)]
result = [(p.size, min(p.getpixel((x, y)) for x in (8, p.width - 8) for y in (8, p.height - 8))) for p in pages]`,
    );
    ok(Math.abs(desk[0][0] / desk[0][1] - 0.707) < 0.08, `${desk}`);
    deepEqual(close[0], [625, 884]);
    ok(desk[1] > 240 && close[1] > 240, `${desk} ${close}`);
  },
  WITH_JUDGES,
);

serverTest("new_password locks a PDF or a ZIP with AES-256", {
  "a.pdf": pdf(["salary zanzibar"]),
  "papers/año.txt": "salary zanzibar\n".repeat(99_999),
  "papers/empty.txt": "",
}, async (server, home) => {
  const request = { inputs: [{ path: "a.pdf" }], to: "locked.pdf", new_password: "señal 7" };
  const ids = [
    await server.ask("convert_files", request),
    await server.ask("convert_files", request),
  ];
  notEqual(field("plan_id", ids[0]), field("plan_id", ids[1]));
  doesNotMatch(ids[0], /señal/);
  await server.ask("convert_files", { plan_id: field("plan_id", ids[1]), confirm: true });
  match(await shell(home, "qpdf --password='señal 7' --check locked.pdf"), /R = 6.*AESv3/s);
  match(
    await shell(home, "! pdftotext locked.pdf - && pdftotext -upw 'señal 7' locked.pdf -"),
    /zanzibar/,
  );
  match(await convert(server, "locked.pdf", "open.pdf", { max_size: "1MB" }), /No longer locked/);
  await convert(server, "papers", "locked.zip", { new_password: "seven" });
  match(await shell(home, "7z l -slt locked.zip"), /AES-256 Deflate/);
  await shell(
    home,
    "! 7z t -pwrong locked.zip && 7z x -pseven -oout locked.zip && diff -r papers out/papers",
  );
  const toPicture = { ...request, to: "a.jpg" };
  match(await refusal(server, "convert_files", toPicture), /can only lock a \.pdf or a \.zip/);
}, WITH_JUDGES);

Deno.test("the terminal converts with the same options", async () => {
  using home = new Home({ "slip.jpg": await picture(LETTER) });
  const flags = ["--searchable", "--scan", "--max-size", "40KB", "--new-password", "--confirm"];
  const made = await home.run(
    ["convert", home.at("slip.jpg"), home.at("s.pdf"), ...flags],
    "seven\n",
  );
  equal(made.code, 0, made.err);
  match(
    (await home.run(["read", home.at("s.pdf"), "--password"], "seven\n")).out,
    /inquilino paga/,
  );
});

serverTest("a figure on a typed page gets its words once", {}, async (server, home) => {
  home.plant({
    "0.pdf": pdf([
      await scannedPage(
        LETTER,
        "A typed line that is long enough to be more than a scanner's stamp",
      ),
    ]),
  });
  for (const round of [0, 1]) {
    await convert(server, `${round}.pdf`, `${round + 1}.pdf`, { searchable: true });
  }
  equal((await server.ask("read_file", { path: "2.pdf" })).match(/inquilino/g)!.length, 1);
  equal((await shell(home, "qpdf --qdf 2.pdf - | grep -ac '^3 Tr'")).trim(), "1");
}, WITH_JUDGES);

serverTest("a PDF too large to be held in memory is split and locked", {}, async (server, home) => {
  const padding = `BT /F 12 Tf 72 780 Td (Large) Tj ET${" ".repeat(33_000_000)}`;
  home.plant({
    "large.pdf": pdf(["One", "Two"], {
      objects: [`<< /Length ${padding.length} >>\nstream\n${padding}\nendstream`],
    }),
  });
  await convert(server, "large.pdf", "pages/{page}.pdf");
  await convert(server, "large.pdf", "locked.pdf", { new_password: "seven" });
  for (const path of ["pages/2.pdf", "locked.pdf"]) {
    match(await server.ask("read_file", { path }), /Two/);
  }
});
