/** Filling, stamping, watermarking and locking, as qpdf, poppler and tesseract judge them. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { makeEdited } from "../../lib/recipes/editing/edit_pdf.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { PROJECT } from "../../scripts/support/project.ts";
import { bodyOf, Home, refusal, serverTest } from "../support/harness.ts";
import { runJobHere } from "../support/jobs.ts";
import {
  everythingIn,
  inspect,
  looks,
  placeWords,
  recognisePages,
  stream,
  WITH_JUDGES,
} from "../support/pdf_judges.ts";
import { python, shell } from "../support/programs.ts";
import { picture } from "../support/scans.ts";

const PUBLIC = resolve(PROJECT, Deno.env.get("FILECLERK_PAPER") ?? "../shared/paper", "forms");
const edit = (server, path: string, edits, to = "out.pdf") =>
  server.ask("edit_pdf", { path, to, ...edits, confirm: true });
const asFields = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
const write = (x, y, text) => `BT /F 11 Tf ${x} ${y} Td (${text}) Tj ET`;

const widget = (y, entries, width = 160, height = 16) =>
  `<< /Type /Annot /Subtype /Widget /F 4 /Rect [150 ${y} ${150 + width} ${
    y + height
  }] ${entries} >>`;
const FORM = pdf([{
  stream: [
    ...[["Nombre:", 700], ["DNI:", 670], ["Pais:", 640], ["Notas:", 470]].map(([text, y]) =>
      write(72, +y + 4, text)
    ),
    ...[["Acepto las condiciones", 610], ["Mujer", 580], ["Hombre", 560]].map(([text, y]) =>
      write(168, +y + 2, text)
    ),
  ].join("\n"),
  entries: "/Annots [4 0 R 5 0 R 6 0 R 7 0 R 9 0 R 10 0 R 11 0 R 12 0 R 13 0 R 15 0 R 16 0 R]",
}], {
  objects: [
    widget(700, "/FT /Tx /T (name)"),
    widget(670, "/FT /Tx /T (id) /MaxLen 9 /Ff 16777216"),
    widget(640, "/FT /Ch /T (country) /Ff 131072 /Opt [[(ES) (España)] [(PT) (Portugal)]]"),
    widget(610, "/FT /Btn /T (agree)", 12, 12),
    "<< /FT /Btn /T (sex) /Ff 32768 /Kids [9 0 R 10 0 R] >>",
    widget(580, "/Parent 8 0 R /AP << /N << /0 14 0 R >> >>", 12, 12),
    widget(560, "/Parent 8 0 R /AP << /N << /1 14 0 R >> >>", 12, 12),
    widget(440, "/FT /Tx /T (notes) /Ff 4096", 160, 46),
    widget(380, "/FT /Ch /T (pets) /Ff 2097152 /Opt [(Cat) (Dog) (Fish)]", 160, 46),
    widget(340, "/FT /Tx /T (office) /Ff 1 /V (Earlier value)"),
    stream("2 2 8 8 re f", "/Subtype /Form /BBox [0 0 12 12]"),
    "<< /Type /Annot /Subtype /Text /Rect [9 9 30 30] /Contents (A note) >>",
    "<< /Type /Annot /Subtype /Link /Rect [40 9 60 30] /A << /S /URI /URI (https://example.com) >> >>",
  ],
  catalog:
    "/AcroForm << /NeedAppearances true /DA (/Helv 0 Tf 0 g) /Fields [4 0 R 5 0 R 6 0 R 7 0 R 8 0 R 11 0 R 12 0 R 13 0 R] >>",
});
const ANSWERS = {
  name: "Łucja Ñúñez Жукова Ωμέγα",
  id: "12345678Z",
  country: "españa",
  agree: "true",
  sex: "1",
  notes: "A line that is long enough to be wrapped in its box\nSecond",
  pets: "Cat\nFish",
};

serverTest("reading a form lists every field, and says that a file is signed", {
  "form.pdf": FORM,
  "signed.pdf": pdf([{ stream: write(72, 700, "Contract"), entries: "/Annots [4 0 R]" }], {
    objects: [
      widget(600, "/FT /Sig /T (s) /V << /Type /Sig /Contents <3082> /ByteRange [0 1 2 3] >>"),
    ],
    catalog: "/AcroForm << /SigFlags 3 /Fields [4 0 R] >>",
  }),
}, async (server) => {
  const listed = (await server.ask("read_file", { path: "form.pdf" })).match(
    /(?<=^\[Field\] ).*/gm,
  );
  deepEqual(listed, [
    '"name" (text; page 1; label "Nombre:"): empty',
    '"id" (text; page 1; at most 9 characters; label "DNI:"): empty',
    '"country" (dropdown; page 1; label "Pais:"; choices "España", "Portugal"): empty',
    '"agree" (checkbox; page 1; label "Acepto las condiciones"): false',
    '"sex" (radio; page 1; choices "0" (Mujer), "1" (Hombre)): empty',
    '"notes" (text; page 1; several lines; label "Notas:"): empty',
    '"pets" (list; page 1; several choices; choices "Cat", "Dog", "Fish"): empty',
    '"office" (text; page 1; read-only): "Earlier value"',
  ]);
  match(await server.ask("search_in_files", { path: "form.pdf", query: "Nombre" }), /^Found 1 /);
  match(await server.ask("read_file", { path: "signed.pdf" }), /^Type: .*digitally signed/m);
  match(
    await edit(server, "signed.pdf", { watermark: "Copy" }),
    /Warning: Signed, and any edit voids/,
  );
  doesNotMatch(await server.ask("read_file", { path: "out.pdf" }), /signed/);
});

serverTest(
  "fields are filled for any viewer, and flattening keeps the look",
  { "form.pdf": FORM },
  async (server, home) => {
    await edit(server, "form.pdf", { fields: asFields(ANSWERS) });
    const { acroform } = await inspect(home, "out.pdf");
    const stored = Object.fromEntries(
      acroform.fields.map(({ fullname, value }) => [fullname, value]),
    );
    deepEqual([stored.name, stored.country, stored.agree, stored.sex, stored.pets], [
      `u:${ANSWERS.name}`,
      "u:ES",
      "/Yes",
      "/1",
      ["u:Cat", "u:Fish"],
    ]);
    equal(acroform.needappearances, false);
    const shown =
      /Łucja Ñúñez Жукова Ωμέγα.*1 *2 *3.*España.*wrapped in its box\s+Second.*Earlier value/s;
    match(await shell(home, "pdftotext -layout out.pdf -"), shown);
    await edit(server, "out.pdf", { flatten: true }, "flat.pdf");
    equal((await inspect(home, "flat.pdf")).acroform.hasacroform, false);
    equal(await looks(home, "flat.pdf"), await looks(home, "out.pdf"));
    const [objects] = await everythingIn(home, "flat.pdf");
    doesNotMatch(objects, /\/Widget|\/FT/);
    match(objects, /^(?=.*A note)(?=.*example\.com)/s);
    await edit(
      server,
      "out.pdf",
      { fields: asFields({ agree: "false", name: "", sex: "0" }) },
      "again.pdf",
    );
    match(
      await server.ask("read_file", { path: "again.pdf" }),
      /Nombre:"\): empty.*condiciones"\): false.*\(Hombre\)\): "0"/s,
    );
  },
  WITH_JUDGES,
);

serverTest("what cannot be filled is refused, with the reason", {
  "form.pdf": FORM,
  "plain.pdf": pdf(["No fields"]),
  "xfa.pdf": pdf(["Please wait"], {
    objects: [stream("<xdp/>")],
    catalog: "/NeedsRendering true /AcroForm << /Fields [] /XFA 4 0 R >>",
  }),
}, async (server, home) => {
  const fill = (values, path = "form.pdf") =>
    refusal(server, "edit_pdf", { path, fields: asFields(values), confirm: true });
  match(
    await fill({ contry: "Portugal" }),
    /^Cannot edit "form\.pdf": it has no field "contry".*Did you mean "country"\?/,
  );
  match(await fill({ country: "France" }), /not one of its choices: "España", "Portugal"/);
  match(await fill({ agree: "maybe" }), /takes true or false/);
  match(await fill({ id: "1234567890" }), /does not fit: it takes at most 9/);
  match(await fill({ name: "long ".repeat(30) }), /does not fit in its box/);
  match(await fill({ name: "王" }), /"王" cannot be written/);
  match(await fill({ office: "x" }), /read-only/);
  match(await fill({ a: "x" }, "plain.pdf"), /no form fields\. Use stamps/);
  match(await fill({ a: "x" }, "xfa.pdf"), /all XFA data/);
  match(await refusal(server, "edit_pdf", { path: "form.pdf" }), /Nothing to change/);
  equal(home.files().length, 3);
});

/** Blue ink on grey paper, in uneven light. */
const plantSignature = (home) =>
  python(
    home,
    `from PIL import Image, ImageDraw
import math
photo = Image.linear_gradient("L").point(lambda v: 205 - v // 5).resize((900, 600)).convert("RGB")
ImageDraw.Draw(photo).line([(x, 300 + 70 * math.sin(x / 22)) for x in range(200, 700)], (20, 30, 130), 9)
photo.save("firma.jpg")`,
  );

/** The box of the blue ink on a page, in points, and whether all around it is as white as before. */
const findInk = (home, name, page = 1) =>
  python(
    home,
    `from PIL import Image, ImageChops
import subprocess
subprocess.run("pdftoppm -r 72 -f ${page} -l ${page} -singlefile ${name} seen", shell=True)
red, green, blue = Image.open("seen.ppm").split()
box = ImageChops.subtract(blue, red).point(lambda v: 255 * (v > 40)).getbbox()
result = [box, red.crop(box).histogram()[255] / ((box[2] - box[0]) * (box[3] - box[1]))]`,
  );

serverTest("a signature goes in the free room by its words, without its paper", {
  "a.pdf": pdf([
    {
      stream: [
        write(72, 700, "La firma de este contrato"),
        write(72, 400, "Firma: ______________________"),
        write(72, 300, "Fecha: ...................."),
      ].join("\n"),
    },
    {
      stream: [write(72, 400, "Assinatura: a que consta do documento de identidade do titular")]
        .join("\n"),
    },
    { stream: `200 414 m 400 414 l S ${write(260, 400, "El arrendador")}`, entries: "" },
  ]),
}, async (server, home) => {
  await plantSignature(home);
  const stamps = ["Firma:", "Assinatura:", "El arrendador"].map((near) => ({
    image: "firma.jpg",
    near,
  }));
  const reply = await edit(server, "a.pdf", {
    stamps: [...stamps, { text: "3 de março", near: "Fecha:" }],
  });
  match(reply, /a picture of one, and not a digital signature/);
  await inspect(home, "out.pdf");
  const [[left, top, , bottom], white] = await findInk(home, "out.pdf");
  ok(
    left > 103 && left < 125 && top < 435 && bottom > 440 && white > 0.5,
    `${[left, top, bottom, white]}`,
  );
  const [under] = await findInk(home, "out.pdf", 2);
  ok(under[0] < 90 && under[1] > 443 && under[1] < 465, `${under}`);
  const [above] = await findInk(home, "out.pdf", 3);
  ok(above[0] > 200 && above[2] < 400 && above[3] < 434 && above[3] > 410, `${above}`);
  const date = (await placeWords(home, "out.pdf")).find(({ text }) => text.includes("março"))!;
  ok(
    date.left > 105 && date.left < 150 && date.top < 542 && date.bottom > 540,
    JSON.stringify(date),
  );
  const refuse = (stamp) => refusal(server, "edit_pdf", { path: "a.pdf", stamps: [stamp] });
  match(await refuse({ text: "x", near: "Unterschrift" }), /is not on any page/);
  match(await refuse({ text: "x", near: "de" }), /is in 2 places/);
  match(await refuse({ text: "x", at: "72,72" }), /needs pages/);
  match(await refuse({ text: "x", at: "900,72", pages: "1" }), /would not be all on the page/);
  match(await refuse({ text: "x" }), /either near or at/);
}, WITH_JUDGES);

serverTest(
  "a stamp finds its words on a scan, whichever way that lies",
  {},
  async (server, home) => {
    for (const degrees of [0, 90]) {
      home.plant({
        [`${degrees}.jpg`]: await picture(
          "Solicitud de la tarjeta\n\nCiudad:\n\nGracias por su tiempo",
          "image/jpeg",
          { degrees },
        ),
      });
      await edit(
        server,
        `${degrees}.jpg`,
        { stamps: [{ text: "Salamanca", near: "Ciudad:" }] },
        `${degrees}.pdf`,
      );
      await shell(home, `qpdf --rotate=+${degrees} ${degrees}.pdf upright.pdf`);
      match(await recognisePages(home, "upright.pdf"), /Ciudad: Salamanca/);
    }
  },
  WITH_JUDGES,
);

serverTest("page numbers are upright in their corner, on pages that are turned or cropped", {
  "a.pdf": pdf([
    "Cover",
    ...[0, 90, 180, 270].map((degrees) => ({
      stream: "q 2 0 0 2 0 0 cm",
      entries: `/Rotate ${degrees} /MediaBox [50 50 550 550]`,
    })),
  ]),
}, async (server, home) => {
  await edit(server, "a.pdf", {
    stamps: [{ text: "{page}/{pages}", at: "bottom-right", pages: "2-last" }],
  });
  const numbers = (await placeWords(home, "out.pdf")).slice(1);
  deepEqual(numbers.map(({ text }) => text), ["2/5", "3/5", "4/5", "5/5"]);
  for (const { right, bottom } of numbers) deepEqual([right, bottom].map(Math.round), [472, 472]);
}, WITH_JUDGES);

serverTest("a watermark goes into the pixels of a picture or a scan", {
  "typed.pdf": pdf(["Typed page"]),
}, async (server, home) => {
  home.plant({
    "id/front.jpg": await picture("Documento nacional de identidad"),
    "id/back.png": await picture("Domicilio", "image/png"),
  });
  match(await edit(server, "typed.pdf", { watermark: "Solo para alquiler" }), /as text/);
  match(
    await shell(home, "pdftotext -raw out.pdf - | tr -d ' \\n'"),
    /Typedpage.*Soloparaalquiler/,
  );
  await server.ask("convert_files", {
    inputs: [{ path: "id/front.jpg" }],
    to: "scan.pdf",
    searchable: true,
    confirm: true,
  });
  match(
    await edit(server, "scan.pdf", { watermark: "Solo para alquiler" }, "marked.pdf"),
    /into the pixels of page 1/,
  );
  equal(
    (await shell(home, "qpdf --check marked.pdf >/dev/null && pdftotext marked.pdf -")).trim(),
    "Documento nacional de identidad",
  );
  await edit(server, "id/*", { watermark: "Solo para alquiler" }, "copies/{name}.png");
  await shell(home, "pdfimages -png marked.pdf p && test ! -e p-001.png");
  const greys = await python(
    home,
    `from PIL import Image
pictures = [Image.open(name).convert("L") for name in ["p-000.png", "copies/front.png", "copies/back.png"]]
result = [[sum(one.histogram()[190:220]) / one.width / one.height, one.width] for one in pictures]`,
  );
  ok(greys.every(([share]) => share > 0.02), `${greys}`);
  equal(greys[1][1], 625);
  match(
    await refusal(server, "edit_pdf", { path: "id/*", to: "one.pdf", watermark: "x" }),
    /needs \{name\}/,
  );
  match(
    await refusal(server, "edit_pdf", { path: "typed.pdf", to: "a.jpg", watermark: "x" }),
    /a PDF stays a PDF/,
  );
}, WITH_JUDGES);

serverTest("a locked input gives a locked output, unless new_password is empty", {
  "a.pdf": pdf(["salary"]),
}, async (server, home) => {
  await shell(home, "qpdf --encrypt old owner 128 --use-aes=y -- a.pdf locked.pdf");
  match(
    await refusal(server, "edit_pdf", { path: "locked.pdf", new_password: "" }),
    /password-protected/,
  );
  await edit(server, "locked.pdf", { password: "old", watermark: "Copy" });
  match(
    await shell(home, "! qpdf --check out.pdf && qpdf --password=old --check out.pdf"),
    /R = 6/,
  );
  await edit(server, "locked.pdf", { new_password: "new" }, "new.pdf");
  await shell(home, "! pdftotext -upw old new.pdf - && pdftotext -upw new new.pdf -");
  match(await edit(server, "locked.pdf", { new_password: "" }, "locked.pdf"), /No longer locked/);
  match(
    await shell(home, "qpdf --check locked.pdf && pdftotext locked.pdf -"),
    /not encrypted.*salary/s,
  );
}, WITH_JUDGES);

Deno.test("an edit can be made in memory, and says where it shows", async () => {
  using home = new Home({ "form.pdf": FORM });
  const edits = {
    fields: asFields({ name: "Ana" }),
    flatten: false,
    stamps: [{ text: "Hola", at: "100,50" }],
    redact: ["Mujer"],
  };
  const order = { source: { file: { root: home.root, relative: "form.pdf" }, inner: "" }, edits };
  let size = 0;
  const marks = await runJobHere(
    home,
    (job) => makeEdited(order, (bytes) => size += bytes.length, job),
  );
  const corners = marks.map((
    { kind, page, box },
  ) => [kind, page, Math.round(box.left), Math.round(box.bottom / 5) * 5]);
  deepEqual(corners, [["field", 1, 150, 140], ["stamp", 1, 100, 60], ["redaction", 1, 168, 265]]);
  ok(size > 0);
  deepEqual(home.files(), ["form.pdf"]);
});

Deno.test("the terminal fills, stamps, redacts and locks", async () => {
  using home = new Home({ "form.pdf": FORM });
  const flags = [
    "--field",
    "name=Ana",
    "--flatten",
    "--text",
    "Copia",
    "--at",
    "top",
    "--redact",
    "Hombre",
    "--new-password",
  ];
  const made = await home.run(["edit-pdf", home.at("form.pdf"), ...flags, "--confirm"], "seven\n");
  equal(made.code, 0, made.err);
  const { out } = await home.run(["read", home.at("form-edited.pdf"), "--password"], "seven\n");
  match(out, /^(?=.*Ana)(?=.*Copia)(?=.*Mujer)(?!.*Hombre)/s);
});

/** By name, what reading says of each field. */
async function readFields(server, path: string) {
  let text = "";
  for (let isCut = true; isCut;) {
    const reply = await server.ask("read_file", { path, offset: text.length, max_chars: 36_000 });
    text += bodyOf(reply);
    isCut = reply.includes("[Truncated");
  }
  return new Map(
    Array.from(
      text.matchAll(/^\[Field\] "(.*?)" \((.*)\): (.*)$/gm),
      ([, name, facts, value]) => [name, { facts, value }],
    ),
  );
}

serverTest(
  "each public form fills and reads back, and each locked file opens",
  {},
  async (server, home) => {
    const rows = Deno.readTextFileSync(join(PUBLIC, "truth.tsv")).trim().split("\n").slice(1);
    for (const [name, type, password, pages] of rows.map((row) => row.split("\t"))) {
      home.plant({ [name]: Deno.readFileSync(join(PUBLIC, name)) });
      if (type === "encrypted") {
        await server.ask("read_file", {
          path: name.endsWith(".zip") ? `${name}/**` : name,
          password,
        });
      }
      if (type === "encrypted" && pages) {
        await edit(
          server,
          name,
          { new_password: "" },
          `out-${name}`,
        );
      }
      if (type !== "form") continue;
      const fields = [...await readFields(server, name)].flatMap(([name, { facts }]) => {
        if (/^signature|read-only/.test(facts)) return [];
        const text = "ŁñЖΩé9".slice(0, Number(/at most (\d+)/.exec(facts)?.[1] ?? 6));
        const choice = /; choices .*"([^"]*)"/.exec(facts)?.[1];
        return { name, value: facts.startsWith("checkbox") ? "true" : choice ?? text };
      });
      await edit(server, name, { fields }, `out-${name}`);
      const back = await readFields(server, `out-${name}`);
      deepEqual(
        fields.filter(({ name, value }) => back.get(name)!.value.replaceAll('"', "") !== value),
        [],
      );
      match(await shell(home, `qpdf --check out-${name} && pdftotext out-${name} -`), /Ж/);
    }
  },
  { ignore: WITH_JUDGES.ignore || !existsSync(PUBLIC) },
);

serverTest("an empty field does not hide a stamp, and a folder keeps each file's kind", {
  "a.pdf": pdf([{ stream: write(100, 404, "Firma:"), entries: "/Annots [4 0 R]" }], {
    objects: [
      widget(380, "/FT /Sig /T (s) /MK << /BG [1] >> /AP << /N 5 0 R >>", 200, 70),
      stream("1 g 0 0 200 70 re f", "/Subtype /Form /BBox [0 0 200 70]"),
    ],
    catalog: "/AcroForm << /Fields [4 0 R] >>",
  }),
}, async (server, home) => {
  await plantSignature(home);
  await edit(server, "a.pdf", { stamps: [{ image: "firma.jpg", near: "Firma:" }] });
  const [[, , right]] = await findInk(home, "out.pdf");
  ok(right > 250, `${right}`);
  await edit(server, "{a.pdf,firma.jpg}", { watermark: "Copy" }, "copies/");
  deepEqual(home.files().filter((name) => name.startsWith("copies")), [
    "copies/a.pdf",
    "copies/firma.jpg",
  ]);
}, WITH_JUDGES);

serverTest("a box that has no look is not read as ticked", { "a.pdf": FORM }, async (server) => {
  doesNotMatch(await server.ask("read_file", { path: "a.pdf" }), /\[Form\] (agree|sex)/);
});

serverTest("LibreOffice's names are spelled out, and its small boxes have their labels", {
  "form.pdf": pdf([{
    stream: `${write(100, 700, "Familia")}\n${write(100, 680, "Comedor")}`,
    entries: "/Annots [4 0 R 5 0 R 6 0 R]",
  }], {
    objects: [
      widget(706, "/FT /Btn /T (#C2#BFnumerosa?)", 9, 9),
      widget(686, "/FT /Btn /T (Item #20 #FE)", 9, 9),
      widget(500, "/FT /Tx /T (direcci#C3#B3n)"),
    ],
    catalog: "/AcroForm << /DA (/Helv 0 Tf 0 g) /Fields [4 0 R 5 0 R 6 0 R] >>",
  }),
}, async (server) => {
  await edit(server, "form.pdf", { fields: asFields({ "dirección": "Pez 3" }) });
  deepEqual(Object.fromEntries(await readFields(server, "out.pdf")), {
    "¿numerosa?": { facts: 'checkbox; page 1; label "Familia"', value: "false" },
    "Item #20 #FE": { facts: 'checkbox; page 1; label "Comedor"', value: "false" },
    "dirección": { facts: "text; page 1", value: '"Pez 3"' },
  });
});
