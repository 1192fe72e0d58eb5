/** A picture keeps its colours and its shape, and loses its tags. */
import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { makeProfile } from "../../lib/image/colour_profile.ts";
import { verify } from "../../lib/recipes/picture.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { convert } from "../support/changes.ts";
import { field, serverTest } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { everythingIn, stream } from "../support/pdf_judges.ts";
import { HAS_PROGRAMS, python, shell } from "../support/programs.ts";

const NEEDS = { ignore: !HAS_PROGRAMS };
const GPS = "-GPSLatitude=40.4168 -GPSLatitudeRef=N -GPSLongitude=3.7038 -GPSLongitudeRef=W";
const TAGS =
  `${GPS} -Make=SECRET -Artist=SECRET -XMP:City=SECRET -IPTC:By-line=SECRET -Comment=SECRET`;

serverTest("no output tells where a photo was taken, and read_file shows whether a file does", {
  "a.jpg": await noise(80, 40, "image/jpeg"),
  "xmp.png": await noise(80, 40, "image/png"),
}, async (server, home) => {
  const bare = Deno.readFileSync(home.at("a.jpg"));
  await shell(home, `exiftool -q -overwrite_original ${TAGS} a.jpg`);
  await shell(
    home,
    "exiftool -q -overwrite_original -XMP:GPSLatitude=-33.5 -XMP:GPSLongitude=70.25 xmp.png",
  );
  // Phones add a second picture, with tags of its own, after the end of the first.
  const tagged = Deno.readFileSync(home.at("a.jpg"));
  const about = "/Subtype /Image /Width 80 /Height 40 /BitsPerComponent 8 /ColorSpace /DeviceRGB";
  home.plant({
    "a.jpg": Buffer.concat([tagged, tagged]),
    "inside.pdf": pdf([{ stream: "/Im Do", resources: "<< /XObject << /Im 4 0 R >> >>" }], {
      objects: [
        stream(
          `${Buffer.from(tagged).toString("hex")}>`,
          `${about} /Filter [/ASCIIHexDecode /DCTDecode]`,
        ),
      ],
    }),
  });
  match(await server.ask("read_file", { path: "a.jpg" }), /^Place: 40\.416800, -3\.703800 /m);
  match(await server.ask("read_file", { path: "xmp.png" }), /^Place: -33\.500000, 70\.250000 /m);
  for (const to of ["x.pdf", "x.jpg", "x.png"]) {
    const preview = await server.ask("convert_files", { inputs: [{ path: "a.jpg" }], to });
    match(preview, /The place where a photo was taken \(GPS\).* removed/);
    await server.ask("convert_files", { plan_id: field("plan_id", preview), confirm: true });
  }
  await convert(server, "y.pdf", "inside.pdf");
  await shell(home, "pdfimages -j x.pdf x && pdfimages -j y.pdf y");
  const tags = await shell(home, "exiftool -a -ee x.jpg x.png x.pdf x-000.jpg y-000.jpg");
  doesNotMatch(tags, /GPS|SECRET/);
  for (const all of await everythingIn(home, "x.pdf", "y.pdf")) doesNotMatch(all, /SECRET/);
  deepEqual(Deno.readFileSync(home.at("x-000.jpg")), bare);
  doesNotMatch(await server.ask("read_file", { path: "x.jpg" }), /Place/);
  const check = (name, largest) => verify({ order: { largest }, path: home.at(name) });
  await rejects(check("a.jpg", {}), /still tells where/);
  await rejects(check("x.jpg", { pixels: 79 }), /larger than max_size/);
}, NEEDS);

/** A profile by which every mix of inks is one green, which no formula would give. */
const CMYK_PROFILE = `import struct
ramp = bytes(range(256))
table = b"mft1\\0\\0\\0\\0\\4\\3\\2\\0" + struct.pack(">9i", 65536, 0, 0, 0, 65536, 0, 0, 0, 65536)
table += ramp * 4 + bytes([153, 88, 158]) * 16 + ramp * 3
head = struct.pack(">I4x4s4s4s4s12x4s28x3i48x", 144 + len(table), b"\\2\\x10\\0\\0", b"prtr", b"CMYK", b"Lab ", b"acsp", 63190, 65536, 54061)
inks = head + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table`;

serverTest("colours are those that a picture's profile gives", {
  "p3.icc": makeProfile("Display P3"),
}, async (server, home) => {
  await python(
    home,
    `${CMYK_PROFILE}
import os
from PIL import Image
os.mkdir("in")
wide = open("p3.icc", "rb").read()
for kind in ["jpg", "png", "webp", "tif"]:
  Image.new("RGB", (40, 40), (200, 80, 60)).save(f"in/p3-{kind}.{kind}", icc_profile=wide, quality=98)
for kind in ["jpg", "tif"]:
  Image.new("CMYK", (40, 40), (0, 200, 0, 0)).save(f"in/cmyk-{kind}.{kind}", icc_profile=inks)`,
  );
  for (const kind of ["jpg", "png", "pdf"]) await convert(server, `out/{name}.${kind}`, "in");
  await shell(
    home,
    'for name in out/*.pdf; do pdftoppm -r 9 -png "$name" "$name" && rm "$name"; done',
  );
  const colours = await python(
    home,
    `import glob, io
from PIL import Image, ImageCms
def shown(name):
  image = Image.open(name)
  profile = image.info.get("icc_profile")
  image = image.convert("RGB")
  if profile: image = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
  return image.getpixel((20, 20))
result = {name: shown(name) for name in glob.glob("out/*")}`,
  );
  equal(Object.keys(colours).length, 18, Object.keys(colours).join());
  for (const [name, colour] of Object.entries(colours)) {
    // By the two standards' own formulas: that red in Display P3, and L 60, a -40, b 30.
    const expected = name.includes("p3") ? [216, 69, 50] : [75, 162, 90];
    ok(colour.every((value, at) => Math.abs(value - expected[at]) <= 6), `${name}: ${colour}`);
  }
}, NEEDS);

serverTest(
  "a picture whose pixels are not square gets its true shape",
  {},
  async (server, home) => {
    await python(
      home,
      `from PIL import Image
page = Image.new("RGB", (300, 200), "white")
page.save("a.tif", dpi=(300, 200))
page.save("b.jpg", dpi=(300, 200))
page.save("c.png", dpi=(100, 200))
page.save("d.tif", dpi=(204, 98))`,
    );
    const inputs = ["a.tif", "b.jpg", "c.png", "d.tif"];
    await convert(server, "out/{name}.png", ...inputs);
    await convert(server, "x.pdf", ...inputs);
    const sizes = await shell(
      home,
      "exiftool -q -s3 -ImageSize out/a.png out/b.png out/c.png out/d.png",
    );
    deepEqual(sizes.trim().split("\n"), ["300x300", "300x300", "600x200", "300x416"]);
    const pages = (await shell(home, "pdfinfo -l 4 x.pdf")).matchAll(/size: +([\d.]+) x ([\d.]+)/g);
    deepEqual(Array.from(pages, ([, width, height]) => (width / height).toFixed(2)), [
      "1.00",
      "1.00",
      "3.00",
      "0.72",
    ]);
  },
  NEEDS,
);

serverTest("read_file says when a picture has more frames", {}, async (server, home) => {
  await python(
    home,
    `from PIL import Image
first, second = [Image.new("RGB", (40, 40), colour) for colour in ["red", "blue"]]
for kind in ["gif", "webp", "png"]:
  first.save(f"still.{kind}")
  first.save(f"moving.{kind}", save_all=True, append_images=[second], loop=0)`,
  );
  for (const path of home.files()) {
    equal(
      /first frame/.test(await server.ask("read_file", { path })),
      path.startsWith("moving"),
      path,
    );
  }
}, NEEDS);
