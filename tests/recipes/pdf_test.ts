/** A PDF that is joined or cut holds all that belongs to its pages, and nothing else. */
import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readBack } from "../../lib/writers/pdf/read_back.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { convert } from "../support/changes.ts";
import { field, Home, refusal, repeats, serverTest } from "../support/harness.ts";
import { photo } from "../support/images.ts";
import { everythingIn, inspect, looks, stream } from "../support/pdf_judges.ts";
import { HAS_PROGRAMS, shell } from "../support/programs.ts";

const NEEDS = { ignore: !HAS_PROGRAMS };
const says = (text) => `BT /F 12 Tf 72 700 Td (${text}) Tj ET`;
const picture = (pixels) =>
  stream(
    pixels,
    `/Subtype /Image /Width ${pixels.length} /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray`,
  );
const FORM = "/Subtype /Form /BBox [0 0 595 842]";
const RECT = "/Rect [72 600 272 620]";

/** Numbers its objects as they are added. Page `n` is `page(n)`, wherever it comes to lie. */
class Maker {
  objects = [];
  add = (body) => `${this.objects.push(body) + 3} 0 R`;
  /** Gives a reference, and a way to say later what it stands for. */
  reserve() {
    const index = this.objects.length;
    return [this.add("null"), (body) => void (this.objects[index] = body)];
  }
  page = (number) => `@${number}@`;
  build(pages, catalog = "") {
    const placed = (text = "") =>
      text.replace(/@(\d+)@/g, (_, number) => `${2 + this.objects.length + number * 2} 0 R`);
    const specs = pages.map((page) => ({ ...page, entries: placed(page.entries) }));
    return pdf(specs, { objects: this.objects.map(placed), catalog: placed(catalog) });
  }
}

const PLACES = [
  "picture",
  "form",
  "nested",
  "pattern",
  "mask",
  "glyph",
  "layer",
  "note",
  "look",
  "value",
  "choice",
  "pinned",
  "title",
];

/** Pages that share one set of resources, one form and one outline, with a marker in each place. */
function markedPdf(random, pages) {
  const maker = new Maker();
  const { add, page } = maker;
  const [resources, setResources] = maker.reserve();
  const [group, setGroup] = maker.reserve();
  const [radio, setRadio] = maker.reserve();
  const shared = { XObject: "", Pattern: "", ExtGState: "", Font: "/F 3 0 R", Properties: "" };
  const lists = { fields: [], buttons: [], layers: [], names: [], titles: [] };
  const anyPage = () => 1 + Math.floor(random() * pages);
  const specs = Array.from({ length: pages }, (_, index) => {
    const number = index + 1;
    const mark = (place) => `MARK-${number}-${place}`;
    // A form may have all the resources, or leave them to its page.
    const form = (commands) =>
      add(stream(commands, `${FORM} ${random() < 0.5 ? `/Resources ${resources}` : ""}`));
    // One name stands for a picture of this page, and for a font of the next.
    shared.XObject +=
      `/R${number} ${add(picture(mark("picture")))} /N#23${number} ${form(says(mark("nested")))} ` +
      `/X${number} ${form(`${says(mark("form"))} /N#23${number} Do`)} `;
    const tiles = "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 9 9] /XStep 9 /YStep 9";
    shared.Pattern += `/P${number} ${
      add(stream(says(mark("pattern")), `${tiles} /Resources ${resources}`))
    } `;
    shared.ExtGState += `/G${number} << /SMask << /S /Alpha /G ${form(says(mark("mask")))} >> >> `;
    shared.Font +=
      `/R${
        number - 1
      } << /Type /Font /Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0] ` +
      "/FirstChar 97 /LastChar 97 /Widths [1] /Encoding << /Differences [97 /a] >> " +
      `/CharProcs << /a ${
        add(stream(`1 0 d0 % ${mark("glyph")}\n`))
      } >> /Resources ${resources} >> `;
    lists.layers.push(add(`<< /Type /OCG /Name (${mark("layer")}) >>`));
    shared.Properties += `/L${number} ${lists.layers.at(-1)} `;
    const widget = `/Subtype /Widget ${RECT} /P ${page(number)}`;
    lists.fields.push(
      add(
        `<< ${widget} /Parent ${group} /FT /Tx /T (f${number}) /V (${
          mark("value")
        }) /DR ${resources} >>`,
      ),
    );
    lists.buttons.push(
      add(`<< ${widget} /Parent ${radio} /AP << /N << /${mark("choice")} ${form("")} >> >> >>`),
    );
    lists.names.push(`(DEST-${number}-) [${page(number)} /Fit]`);
    lists.titles.push(
      `/Title (${mark("title")}) /Dest ${
        random() < 0.5 ? `(DEST-${number}-)` : `[${page(number)} /Fit]`
      }`,
    );
    const annotations = [
      `<< /Subtype /Text ${RECT} /Contents (${mark("note")}) /AP << /N ${
        form(says(mark("look")))
      } >> >>`,
      `<< /Subtype /FileAttachment ${RECT} /FS << /F (a.txt) /EF << /F ${
        add(stream(mark("pinned")))
      } >> >> >>`,
      `<< /Subtype /Link ${RECT} /Dest (DEST-${anyPage()}-) >>`,
      `<< /Subtype /Link ${RECT} /A << /S /GoTo /D [${page(anyPage())} /Fit] >> >>`,
      `<< /Subtype /Screen ${RECT} /A << /S /ResetForm /Fields [${lists.fields[0]}] >> >>`,
      lists.fields.at(-1),
      lists.buttons.at(-1),
    ];
    const gap = [" ", "\n", " % a comment\n"][Math.floor(random() * 3)];
    return {
      stream: `/R${number}${gap}Do /X${number} Do /Pattern cs /P${number} scn q /G${number} gs Q ` +
        `BT /R${number - 1}${gap}9 Tf (a) Tj ET /OC /L${number} BDC EMC`,
      resources,
      entries: `/Annots [${annotations.join(" ")}] /PieceInfo << /App << /Private (WHOLE) >> >>`,
    };
  });
  setResources(
    `<< ${Object.entries(shared).map(([kind, list]) => `/${kind} << ${list} >>`).join(" ")} >>`,
  );
  setGroup(`<< /T (group) /Kids [${lists.fields.join(" ")}] >>`);
  setRadio(
    `<< /T (radio) /FT /Btn /Ff 32768 /V /MARK-${anyPage()}-choice /Kids [${
      lists.buttons.join(" ")
    }] >>`,
  );
  // Each bookmark is either under the one before it or after it.
  const outline = lists.titles.reduceRight((next, title) => {
    return add(`<< ${title} ${next && `${random() < 0.5 ? "/First" : "/Next"} ${next}`} >>`);
  }, "");
  const attached = `(w.txt) << /F (w.txt) /EF << /F ${add(stream("WHOLE"))} >> >>`;
  return maker.build(
    specs,
    `/Outlines << /First ${outline} >> /OCProperties << /OCGs [${
      lists.layers.join(" ")
    }] /D << >> >> ` +
      `/AcroForm << /Fields [${group} ${radio}] /DR ${resources} /XFA ${add(stream("WHOLE"))} >> ` +
      `/Names << /Dests << /Names [${
        lists.names.join(" ")
      }] >> /EmbeddedFiles << /Names [${attached}] >> >>`,
  );
}

serverTest("no marker of a page that is left out is in the output, and every other is", {}, async (
  server,
  home,
) => {
  const random = seeded(21);
  const cases = [];
  for (let round = 0; round < repeats(40); round++) {
    const pages = 2 + Math.floor(random() * 5);
    const shuffled = Array.from({ length: pages }, (_, index) => index + 1).sort(() =>
      random() - 0.5
    );
    const kept = shuffled.slice(0, 1 + Math.floor(random() * (pages - 1)));
    home.plant({ [`${round}.pdf`]: markedPdf(random, pages) });
    await convert(server, `out-${round}.pdf`, { path: `${round}.pdf`, pages: kept.join() });
    cases.push(kept);
  }
  const outputs = await everythingIn(home, ...cases.map((_, round) => `out-${round}.pdf`));
  for (const [round, kept] of cases.entries()) {
    const found = new Set(outputs[round].match(/MARK-\d+-[a-z]+|DEST-\d+-|WHOLE/g));
    const wanted = kept.flatMap((number) => PLACES.map((place) => `MARK-${number}-${place}`));
    deepEqual([...found].sort(), wanted.sort(), `round ${round}`);
  }
}, NEEDS);

function layered() {
  const maker = new Maker();
  const [cost, price] = ["Cost", "Price"].map((name) =>
    maker.add(`<< /Type /OCG /Name (${name}) >>`)
  );
  const page = {
    stream: `/OC /A BDC ${says("Our cost: 410")} EMC /OC /B BDC ${says("Price: 900")} EMC`,
    resources: `<< /Font << /F 3 0 R >> /Properties << /A ${cost} /B ${price} >> >>`,
  };
  const all = `/OCGs [${cost} ${price}]`;
  return [`/OFF [${cost}]`, `/BaseState /OFF /ON [${price}]`].map((settings) =>
    maker.build([page, page], `/OCProperties << ${all} /D << ${settings} >> >>`)
  );
}

serverTest("hidden layers stay hidden", {
  "a.pdf": layered()[0],
  "b.pdf": layered()[1],
  "plain.pdf": pdf(["plain"]),
}, async (server, home) => {
  const reply = await convert(server, "x.pdf", "plain.pdf", { path: "a.pdf", pages: "2" }, "b.pdf");
  match(reply, /Hidden layers stay hidden.*"a\.pdf", "b\.pdf"/);
  const text = await shell(home, "qpdf --check x.pdf >/dev/null && pdftotext x.pdf -");
  deepEqual(text.match(/Our cost|Price/g), ["Price", "Price", "Price"]);
}, NEEDS);

function book() {
  const maker = new Maker();
  const { add, page } = maker;
  const annex = add(`<< /Title (Annex) /A << /S /GoTo /D (annex) >> >>`);
  const terms = add(`<< /Title (Terms) /Dest [${page(2)} /Fit] /First ${annex} /Count 1 >>`);
  const cover = add(`<< /Title <FEFF004100F1006F> /Dest [${page(1)} /Fit] /Next ${terms} >>`);
  const annotations = [
    `<< /Subtype /Link ${RECT} /Dest (annex) >>`,
    `<< /Subtype /Link ${RECT} /Dest [${page(2)} /Fit] >>`,
    `<< /Subtype /Link ${RECT} /A << /S /URI /URI (https://example.org/) >> >>`,
    `<< /Subtype /Text ${RECT} /Contents (A note) >>`,
    add(`<< /Subtype /Widget ${RECT} /FT /Tx /T (name) /V (Ana) >>`),
  ];
  const file = `<< /Type /Filespec /F (data.xml) /EF << /F ${add(stream("<data/>"))} >> >>`;
  return maker.build(
    [{ stream: says("cover"), entries: `/Annots [${annotations.join(" ")}]` }, {
      stream: says("terms"),
    }, { stream: says("annex") }],
    `/Outlines << /First ${cover} >> /AcroForm << /Fields [${annotations[4]}] /XFA ${
      add(stream("<xfa/>"))
    } >> ` +
      `/Names << /Dests << /Names [(annex) << /D [${page(3)} /XYZ 0 9 0] >>] >> ` +
      `/EmbeddedFiles << /Names [(data.xml) ${file}] >> >>`,
  );
}

const outlineOf = (items) =>
  items.map(({ title, destpageposfrom1: page, kids }) => [title, page, ...outlineOf(kids)]);

/** What is on a page: for a link the page or address that it leads to, and otherwise its kind. */
function annotationsOn({ pages, qpdf: [, objects] }, number) {
  const follow = (value) => objects[`obj:${value}`]?.value ?? value;
  return follow(follow(pages[number - 1].object)["/Annots"]).map(follow).map((one) => {
    const page = pages.findIndex(({ object }) => object === one["/Dest"]?.[0]) + 1;
    return page || (one["/A"]?.["/URI"] ?? one["/Subtype"]);
  });
}

serverTest("a cut keeps the bookmarks, links, notes and fields of its pages", {
  "book.pdf": book(),
}, async (server, home) => {
  const request = { inputs: [{ path: "book.pdf", pages: "1,3" }], to: "x.pdf" };
  const preview = await server.ask("convert_files", request);
  match(preview, /^Bookmarks that go along: "book\.pdf" \("Año", "Annex"\)\.$/m);
  match(preview, /Attachments are left out when pages are cut: "book\.pdf"/);
  match(preview, /XFA data will not carry over/);
  await server.ask("convert_files", { plan_id: field("plan_id", preview), confirm: true });
  const made = await inspect(home, "x.pdf");
  deepEqual(outlineOf(made.outlines), [["Año", 1], ["Annex", 2]]);
  deepEqual(annotationsOn(made, 1), [2, "u:https://example.org/", "/Text", "/Widget"]);
  deepEqual(made.attachments, {});
}, NEEDS);

serverTest("a join keeps each input's bookmarks under its name, and its attachments", {
  "book.pdf": book(),
  "copy.pdf": book(),
  "plain.pdf": pdf(["plain"]),
}, async (server, home) => {
  const [start, end] = ["1", "2-"].map((pages) => ({ path: "book.pdf", pages }));
  const reply = await convert(server, "x.pdf", start, "plain.pdf", end, "copy.pdf");
  match(
    reply,
    /^Attachments that go along: "data\.xml" of "book\.pdf", "data\.xml" of "copy\.pdf"\.$/m,
  );
  const made = await inspect(home, "x.pdf");
  deepEqual(outlineOf(made.outlines), [
    ["book.pdf", 1, ["Año", 1], ["Terms", 3, ["Annex", 4]]],
    ["copy.pdf", 5, ["Año", 5], ["Terms", 6, ["Annex", 7]]],
  ]);
  deepEqual([1, 5].map((page) => annotationsOn(made, page).slice(0, 2)), [[4, 3], [7, 6]]);
  deepEqual(Object.keys(made.attachments), ["data (1).xml", "data.xml"]);
  const shown = Object.keys(made.attachments).map((key) => `qpdf "--show-attachment=${key}" x.pdf`);
  equal(await shell(home, shown.join(" && ")), "<data/><data/>");

  doesNotMatch(await convert(server, "turned.pdf", { path: "book.pdf", rotate: 90 }), /Warning/);
  const [joined, turned] = await everythingIn(home, "x.pdf", "turned.pdf");
  deepEqual([joined, turned].map((all) => all.includes("<xfa/>")), [false, true]);
}, NEEDS);

function filled(value, font) {
  const maker = new Maker();
  const name = maker.add(`<< /Subtype /Widget ${RECT} /F 4 /FT /Tx /T (name) /V (${value}) >>`);
  const box = maker.add(
    `<< /Subtype /Widget /Rect [0 0 9 9] /FT /Btn /T (ok) /V /S#ED /AS /S#ED >>`,
  );
  const fonts = `/Font << /Own << /Type /Font /Subtype /Type1 /BaseFont /${font} >> >>`;
  return maker.build(
    [{ stream: "", entries: `/Annots [${name} ${box}]` }],
    `/AcroForm << /Fields [${name} ${box}] /NeedAppearances true /DA (/Own 12 Tf 0 g) /DR << ${fonts} >> >>`,
  );
}

serverTest("two copies of a form can still be edited, and keep their own values and fonts", {
  "a.pdf": filled("Ana", "Helvetica"),
  "b.pdf": filled("Rui", "Courier"),
}, async (server, home) => {
  await convert(server, "x.pdf", "a.pdf", "b.pdf", "a.pdf");
  const { fields } = (await inspect(home, "x.pdf")).acroform;
  deepEqual(
    fields.filter((one) => one.istext).map((one) => [one.pageposfrom1, one.fullname, one.value]),
    [
      [1, "name", "u:Ana"],
      [2, "name_2", "u:Rui"],
      [3, "name_3", "u:Ana"],
    ],
  );
  equal(await looks(home, "x.pdf", "-f 2 -l 2"), await looks(home, "b.pdf"));
  match((await everythingIn(home, "x.pdf"))[0], /\/V \/S#ed/i);
}, NEEDS);

serverTest(
  "every way of storing a PDF gives the same pages",
  { "a.pdf": book() },
  async (server, home) => {
    const plain = Buffer.from(book()).toString("latin1");
    const newer = `${plain.length}`.padStart(10, "0");
    const update = `3 0 obj\n<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>\nendobj\n`;
    const end =
      `xref\n3 1\n${newer} 00000 n \ntrailer\n<< /Size 99 /Root 1 0 R /Prev ${
        /startxref\n(\d+)/.exec(plain)[1]
      } >>\n` +
      `startxref\n${plain.length + update.length}\n%%EOF\n`;
    home.plant({
      "in/updated.pdf": plain + update + end,
      "in/shifted.pdf": `junk\n${plain}`,
      "in/unindexed.pdf": plain.replace(/startxref\n\d+/, "startxref\n7"),
      "in/length.pdf": plain.replace(/Length 38/, "Length 21"),
    });
    const ways = ["--object-streams=generate", "--linearize", "--encrypt '' owner 256 --", "--qdf"];
    await shell(home, ways.map((way, index) => `qpdf ${way} a.pdf in/${index}.pdf`).join(" && "));
    match(await convert(server, "out/{name}.pdf", "in"), /^Made 8 files/);
    const expected = await looks(home, "a.pdf");
    for (const name of ["0", "1", "2", "3", "shifted", "unindexed", "length"]) {
      equal(await looks(home, `out/${name}.pdf`), expected, name);
      equal((await inspect(home, `out/${name}.pdf`)).outlines.length, 2, name);
    }
    equal(await looks(home, "out/updated.pdf"), await looks(home, "in/updated.pdf"));
    ok(await looks(home, "out/updated.pdf") !== expected);
  },
  NEEDS,
);

serverTest("a page whose commands cannot be read is not cut out with all that it might use", {
  "a.pdf": pdf([{ stream: "no zlib stream \xff\xff", filter: "/Filter /FlateDecode" }, "two"]),
}, async (server, home) => {
  const request = { inputs: [{ path: "a.pdf", pages: "1" }], to: "x.pdf", confirm: true };
  match(await refusal(server, "convert_files", request), /"a\.pdf": it is damaged/);
  deepEqual(home.files(), ["a.pdf"]);
  match(await convert(server, "x.pdf", "a.pdf"), /^Made 1 file/);
});

Deno.test("the check of a PDF finds a missing page, an unused resource and a photo's tags", async () => {
  const jpeg = Buffer.from(await photo("2009:08:11 09:09:45")).toString("latin1");
  const withObject = (commands, object) =>
    pdf([{ stream: commands, resources: "<< /XObject << /Im 4 0 R >> >>" }], { objects: [object] });
  using home = new Home({
    "sound.pdf": withObject("/Im Do", picture("x")),
    "unused.pdf": withObject("", picture("x")),
    "tags.pdf": withObject("/Im Do", stream(jpeg, "/Subtype /Image /Filter /DCTDecode")),
  });
  const verify = (name, pages) => readBack(home.at(name), { pages }, { async checkpoint() {} });
  await verify("sound.pdf", 1);
  await rejects(verify("sound.pdf", 2), /1 page instead of 2/);
  await rejects(verify("unused.pdf", 1), /"XObject\/Im", which none of its pages uses/);
  await rejects(verify("tags.pdf", 1), /still has tags/);
});

serverTest("half of a spread comes without the other half", {}, async (server, home) => {
  const spread = `${says("LEFT")} BT /F 12 Tf 400 700 Td (RIGHT) Tj ET`;
  home.plant({ "whole.pdf": pdf([{ stream: spread }, { stream: spread }, "other"]) });
  await shell(home, "qpdf --qdf --object-streams=disable whole.pdf plain.pdf");
  const crops = ["0 0 297 842", "297 0 595 842", "0 0 595 842"];
  const cropped = Deno.readFileSync(home.at("plain.pdf"));
  const text = Buffer.from(cropped).toString("latin1")
    .replace(/\/Type \/Page$/gm, (type) => `${type} /CropBox [${crops.shift()}]`);
  home.plant({ "edited.pdf": Buffer.from(text, "latin1") });
  await shell(home, "fix-qdf edited.pdf > spread.pdf");
  const reply = await convert(server, "x.pdf", { path: "spread.pdf", pages: "1, 3" });
  match(reply, /becomes a picture: "spread\.pdf"/);
  const [held] = await everythingIn(home, "x.pdf");
  doesNotMatch(held, /RIGHT/);
  match(held, /other/);
  match(await server.ask("read_file", { path: "x.pdf", as_text: true }), /LEFT/);
  await convert(server, "y.pdf", { path: "spread.pdf", pages: "1-2" });
  match((await everythingIn(home, "y.pdf"))[0], /RIGHT/);
}, NEEDS);

serverTest("a JPEG 2000 picture loses its tags, and a first page is named as a part", {
  "a.pdf": pdf([{ stream: "/Im Do", resources: "<< /XObject << /Im 4 0 R >> >>" }, "two"], {
    objects: [stream(
      "\0\0\0\x0cjP  \r\n\x87\n\0\0\0\x0euuidMadrid\0\0\0\0jp2cPIXELS",
      "/Subtype /Image /Width 1 /Height 1 /Filter /JPXDecode",
    )],
  }),
}, async (server, home) => {
  const inputs = [{ path: "a.pdf", pages: "1" }];
  match(await server.ask("convert_files", { inputs, to: "x.pdf" }), /a\.pdf, page 1\b/);
  await convert(server, "x.pdf", ...inputs);
  const made = Buffer.from(Deno.readFileSync(home.at("x.pdf"))).toString("latin1");
  match(made, /jP {2}\r\n\x87\n\0{4}jp2cPIXELS/);
  doesNotMatch(made, /Madrid/);
});
