/** Every kind of output, opened with someone else's program. */
import { deepEqual, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { ZipWriter } from "../../lib/writers/zip.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { convert } from "../support/changes.ts";
import { Home, refusal, serverTest } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { HAS_PROGRAMS, python, shell } from "../support/programs.ts";

const NEEDS = { ignore: !HAS_PROGRAMS };
const NOISE = await noise(600, 500, "image/png");

serverTest("a ZIP has its files' names, dates and bytes", {
  "papeles/Declaración.txt": "línea\n".repeat(200_000),
  "papeles/sub/ruido.png": NOISE,
  "papeles/vacío.txt": "",
  "otros/a.txt": "1",
  "más/a.txt": "2",
}, async (server, home) => {
  Deno.mkdirSync(home.at("papeles/nada"));
  home.touch("papeles/Declaración.txt", "2021-03-04T05:06:08");
  await convert(server, "p.zip", "papeles", "otros/a.txt", "más/*.txt");
  match(await shell(home, "7z t p.zip"), /Everything is Ok/);
  const [names, date, areSame] = await python(
    home,
    `import zipfile
z = zipfile.ZipFile("p.zip")
files = [n for n in z.namelist() if n.startswith("papeles") and n[-1] != "/"]
same = all(z.read(n) == open(n, "rb").read() for n in files)
result = [z.namelist(), z.getinfo("papeles/Declaración.txt").date_time, same]`,
  );
  const inside = ["", "Declaración.txt", "nada/", "sub/", "sub/ruido.png", "vacío.txt"];
  deepEqual(names, [...inside.map((name) => `papeles/${name}`), "a.txt", "a (1).txt"]);
  deepEqual(date, [2021, 3, 4, 5, 6, 8]);
  ok(areSame);
  ok(Deno.statSync(home.at("p.zip")).size < NOISE.length + 20_000);
}, NEEDS);

Deno.test("a ZIP of very many files, or of a very large one, is ZIP64", NEEDS, async () => {
  using home = new Home();
  const blocks = [];
  const zip = new ZipWriter((block) => blocks.push(block));
  await zip.add("large", { modified: 0, blocks: [Buffer.from("ab"), Buffer.from("cd")] }, 5e9);
  for (let number = 0; number < 65_536; number++) await zip.add(`${number}`, { modified: 0 });
  zip.end();
  home.plant({ "a.zip": Buffer.concat(blocks) });
  match(await shell(home, "7z t a.zip"), /Everything is Ok[^]*Folders: 65536/);
  const code = 'import zipfile\nz = zipfile.ZipFile("a.zip")\n' +
    'result = [len(z.namelist()), z.read("large").decode()]';
  deepEqual(await python(home, code), [65_537, "abcd"]);
});

const form = (value) =>
  pdf([{ stream: "BT /F 12 Tf 72 780 Td (Name:) Tj ET", entries: "/Annots [4 0 R]" }], {
    objects: [
      `<< /Type /Annot /Subtype /Widget /FT /Tx /T (name) /V (${value}) /F 4 ` +
      "/Rect [120 770 300 795] /DA (/F 12 Tf 0 g) >>",
      "<< /FT /Sig /T (signature) /V << /Type /Sig /Contents <0102> >> >>",
    ],
    catalog: "/AcroForm << /Fields [4 0 R 5 0 R] /NeedAppearances true " +
      "/DR << /Font << /F 3 0 R >> >> >>",
  });

serverTest("PDFs are joined, cut, turned and split, and keep their text and values", {
  "a.pdf": pdf(["one", "two", "three", "four"]),
  "forms/2.pdf": form("Ana"),
  "forms/10.pdf": form("Rui"),
  "forms/notes.txt": "x",
}, async (server, home) => {
  const reply = await convert(server, "x.pdf", { path: "a.pdf", pages: "4, 1-2" }, "forms", {
    path: "a.pdf",
    pages: "3",
    rotate: -90,
  });
  match(reply, /signature will not carry over: "forms\/2\.pdf", "forms\/10\.pdf"/);
  match(reply, /not PDFs or pictures \(1\): forms\/notes\.txt/);
  const pagesOf = async (name) =>
    (await shell(home, `qpdf --check ${name} >/dev/null && pdftotext ${name} -`))
      .split("\f").slice(0, -1).map((page) => page.trim().replace(/\s+/g, " "));
  deepEqual(await pagesOf("x.pdf"), ["four", "one", "two", "Name: Ana", "Name: Rui", "three"]);
  match(await shell(home, "pdfinfo -f 5 -l 6 x.pdf"), /5 rot: +0\n[^]*6 rot: +270\n/);
  await convert(server, "split/{name}-{page}.pdf", { path: "a.pdf", pages: "2-" });
  deepEqual(await pagesOf("split/a-3.pdf"), ["three"]);
  await shell(home, "qpdf --encrypt clave clave 256 -- a.pdf locked.pdf");
  const locked = { inputs: [{ path: "a.pdf" }, { path: "locked.pdf" }], to: "y.pdf" };
  match(await refusal(server, "convert_files", locked), /"locked\.pdf": it is password/);
}, NEEDS);

/** Pictures that are 80 by 40 once upright, and white but for a red top left corner. */
const PICTURES = `import os
from PIL import Image
os.mkdir("in")
upright = Image.new("RGB", (80, 40), "white")
upright.paste("red", (0, 0, 40, 20))
ways = [None, Image.FLIP_LEFT_RIGHT, Image.ROTATE_180, Image.FLIP_TOP_BOTTOM, Image.TRANSPOSE,
  Image.ROTATE_90, Image.TRANSVERSE, Image.ROTATE_270]
for number, way in enumerate(ways, 1):
  exif = Image.Exif()
  exif[274] = number
  (upright if way is None else upright.transpose(way)).save(f"in/{number}.jpg", exif=exif)
clear = Image.new("RGBA", (80, 40))
clear.paste("red", (0, 0, 40, 20))
clear.save("in/clear.png")
upright.convert("CMYK").save("in/cmyk.jpg")
upright.save("in/web.webp")
upright.save("in/two.tif", save_all=True, append_images=[upright])`;

/** For each picture, its size and the colours of its quarters: red, white or another. */
const looksOf = (home, glob) =>
  python(
    home,
    `import glob
from PIL import Image
def look(image):
  pixels = image.convert("RGB").resize((2, 2), Image.NEAREST).getdata()
  colour = lambda r, g, b: "?" if r < 200 else "w" if g > 200 else "r" if b < 80 else "?"
  return f"{image.format} {image.width}x{image.height} " + "".join(colour(*p) for p in pixels)
result = [look(Image.open(name)) for name in sorted(glob.glob("${glob}"))]`,
  );

serverTest("photos are upright on pages of their shape, and JPEGs go in as they are", {}, async (
  server,
  home,
) => {
  await python(home, PICTURES);
  await convert(server, "x.pdf", "in");
  await shell(home, "qpdf --check x.pdf && pdftoppm -r 72 -png x.pdf page");
  deepEqual(await looksOf(home, "page*"), Array(13).fill("PNG 842x421 rwww"));
  const [joined, photo] = ["x.pdf", "in/6.jpg"].map((name) =>
    Buffer.from(Deno.readFileSync(home.at(name)))
  );
  const FIRST_TABLE = Buffer.from([0xff, 0xdb]);
  ok(joined.includes(photo.subarray(photo.indexOf(FIRST_TABLE))));
}, NEEDS);

serverTest("pictures and pages become upright JPEGs and PNGs of the size asked", {
  "noise.png": NOISE,
  "a.pdf": pdf(["one", { stream: "1 0 0 rg 0 421 297 421 re f" }]),
}, async (server, home) => {
  await python(home, PICTURES);
  home.plant({ "in/broken.jpg": "no picture" });
  match(await convert(server, "jpg/{name}.jpg", "in/*"), /damaged.*in\/broken\.jpg/);
  deepEqual(await looksOf(home, "jpg/*"), Array(13).fill("JPEG 80x40 rwww"));
  await convert(server, "turned.png", { path: "in/6.jpg", rotate: 90 });
  deepEqual(await looksOf(home, "turned.png"), ["PNG 40x80 wrww"]);
  const limited = (input, to, max_size) =>
    server.ask("convert_files", { inputs: [input], to, max_size, confirm: true });
  await limited({ path: "a.pdf", pages: "2" }, "page.png", "842px");
  deepEqual(await looksOf(home, "page.png"), ["PNG 595x842 rwww"]);
  await limited({ path: "noise.png" }, "small.jpg", "30KB");
  const { size } = Deno.statSync(home.at("small.jpg"));
  ok(size > 10_000 && size <= 30_000, `${size}`);
}, NEEDS);

serverTest("a converted photo keeps its capture date, and no other tag", {}, async (
  server,
  home,
) => {
  await python(
    home,
    `from PIL import Image
exif = Image.Exif()
exif[271] = "Camera"
exif[34665] = {36867: "2009:08:11 09:09:45"}
exif[34853] = {1: "N"}
Image.new("RGB", (80, 40)).save("a.jpg", exif=exif)`,
  );
  await convert(server, "out/b.jpg", "a.jpg");
  await convert(server, "out/b.png", "a.jpg");
  const tags = await python(
    home,
    `from PIL import Image
tags = [Image.open(name).getexif() for name in ["out/b.jpg", "out/b.png"]]
result = [[list(exif), exif.get_ifd(34665)] for exif in tags]`,
  );
  deepEqual(tags, Array(2).fill([[34665], { 36867: "2009:08:11 09:09:45" }]));
  const rules = [{ rename: "{date}" }];
  await server.ask("organize_folder", { path: "out", rules, confirm: true });
  deepEqual(home.files().filter((name) => name.startsWith("out/")), [
    "out/2009-08-11.jpg",
    "out/2009-08-11.png",
  ]);
}, NEEDS);
