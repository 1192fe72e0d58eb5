/** What is redacted is gone, as qpdf, poppler and tesseract judge it. */
import { deepEqual, doesNotMatch, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { findTargets, makeTarget } from "../../lib/writers/pdf/finding/targets.ts";
import { Skeleton } from "../../lib/writers/pdf/finding/phrase.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { docx, paragraph } from "../support/documents.ts";
import { field, refusal, repeats, serverTest } from "../support/harness.ts";
import {
  everythingIn,
  inspect,
  placeWords,
  recognisePages,
  recognisePictures,
  stream,
  WITH_JUDGES,
} from "../support/pdf_judges.ts";
import { python, shell } from "../support/programs.ts";
import { picture, scannedPage } from "../support/scans.ts";
import { runJobHere } from "../support/jobs.ts";

const latin = (bytes) => Buffer.from(bytes).toString("latin1");
const found = (text: string, wanted: string) =>
  findTargets(text, [makeTarget(wanted)]).map(({ start, end }) => text.slice(start, end));
const redact = (server, path: string, texts: string[], more = {}) =>
  server.ask("edit_pdf", { path, to: "out.pdf", redact: texts, confirm: true, ...more });
const image = (jpeg) =>
  stream(
    latin(jpeg),
    "/Subtype /Image /Width 625 /Height 625 /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter /DCTDecode",
  );

Deno.test("a text is found as whole words, whatever its case, accents and spacing", () => {
  const text = "Ana, semana, sem-\nana, ANA's, A N A, a na, AnaRuiz, Ána, analog, ana@x.es";
  deepEqual(found(text, "Ana"), ["Ana", "ANA", "A N A", "Ana", "Ána", "ana"]);
  deepEqual(found("JOSE\n Nu´n˜ez y Jo-\nsé Núñez", "josé núñez"), [
    "JOSE\n Nu´n˜ez",
    "Jo-\nsé Núñez",
  ]);
  deepEqual(found("DNI12.345.678-Z, 912345678Z", "12345678z"), ["12.345.678-Z"]);
  deepEqual(found("12.34 1234 51234", "1234"), ["1234"]);
  deepEqual(found("Straße ﬁnal ΟΔΟΣ", "strasse final οδός"), ["Straße ﬁnal ΟΔΟΣ"]);
  const misread = new Skeleton("Sra. Garcla Lopes, semana, Arna");
  deepEqual(makeTarget("García López").findNear(misread).map(({ start, end }) => [start, end])[0], [
    5,
    17,
  ]);
  deepEqual(makeTarget("Ana").findNear(misread), []);
});

Deno.test("iban, email and phone stand for their kinds, and leave other figures", () => {
  const kinds = {
    iban: [
      "ES91 2100 0418 4502 0005 1332",
      "GB82WEST12345698765432",
      "PT50 0002 0123 1234\n5678 9015 4",
      "ES00-2100-0418-45-0200051332",
      "es91 2100 **** **** **** 1332",
      "SA03 8000 0000 6080 1016 7519",
    ],
    email: ["ana.ruiz+x@correo.example.es", "joão@exemplo.\npt"],
    phone: [
      "+34 612 345 678",
      "612345678",
      "91 234 56 78",
      "(11) 98765-4321",
      "+1 (415) 555-0123",
      "415.555.0123",
      "06.12.34.56.78",
      "0034612345678",
      "+351 912\n345 678",
      "612 345\n678",
    ],
  };
  const others =
    "1.234.567,89 €; 2024-03-15; 15.03.2024 10:30; 2019-2024; 2017-0005; NIF: 503504564; 000.000.046; 4111 1111 1111 1111; 123456789.50; 28013; 12345678Z; 15/03/2024 1234; a @ b";
  for (const [kind, examples] of Object.entries(kinds)) {
    for (const example of examples) {
      deepEqual(
        found(`Datos: ${example} 2 veces.`.replace(" 2 ", kind === "iban" ? " 2 " : ", 2 "), kind),
        [example],
      );
    }
    deepEqual(found(others, kind), []);
  }
  deepEqual(found("612 345 678 - 913 456 789, tel. 5551234", "phone"), [
    "612 345 678",
    "913 456 789",
    "5551234",
  ]);
  deepEqual(found(kinds.iban[0], "phone"), []);
});

Deno.test("phone takes each of several neighbours, and no row of figures", () => {
  const neighbours = [
    ["612345678", "/", "913456789"],
    ["612 345 678", " ", "913456789"],
    ["91 234 56 78", " ", "91 234 56 79"],
    ["612345678", "\n2024 ", "913 456 789"],
  ];
  for (const [first, joint, second] of neighbours) {
    deepEqual(found(first + joint + second, "phone"), [first, second]);
  }
  for (const label of ["Contacto ", "Nombre NIF\n", "Importe\n", "Atención al cliente: "]) {
    deepEqual(found(`${label}612345678`, "phone"), ["612345678"]);
  }
  const figures = [
    "100 200 300",
    "CP 28001 1234",
    "2021 2022 23",
    "2.345.678.901",
    "3 5 12 18 7 20",
    "Cuenta nº 0200051332",
    "Póliza:\n987654321",
  ];
  for (const text of figures) deepEqual(found(text, "phone"), [], text);
  deepEqual(found("ES91 **** **** 1332 Tel 612 345 678", "iban"), ["ES91 **** **** 1332"]);
});

serverTest(
  "a text that goes on in the next page is removed from both",
  {},
  async (server, home) => {
    const page = (number, text) => `Lease of a flat\n${text}\nA footnote\nPage ${number} of 4`;
    home.plant({
      "typed.pdf": pdf([
        page(1, "Lucia came alone.\nThe guarantor is Lucia"),
        page(2, "Bermudez Soto who pays\ninto ES91 2100 0418 4502"),
        page(3, "0005 1332 each month.\nCall +34 612"),
        page(4, "345 678 to ask."),
      ]),
      "scan.pdf": pdf([
        await scannedPage("Contrato de alquiler\nfirmado por Marcelino"),
        await scannedPage("Fuentes en mayo\nante el notario"),
      ]),
    });
    await shell(home, "qpdf typed.pdf --rotate=90 turned.pdf");
    for (const path of ["typed.pdf", "turned.pdf"]) {
      const reply = await redact(server, path, ["Lucía Bermúdez Soto", "iban", "phone"], {
        to: path,
      });
      match(reply, /Soto": 1 on page 1\b.*iban: 1 on page 2\b.*phone: 1 on page 3\b/s);
      doesNotMatch(reply, /becomes a picture/);
      const left = (await placeWords(home, path)).map(({ text }) => text).join(" ");
      doesNotMatch(left, /Bermudez|Soto|\d{3}/);
      deepEqual(left.match(/Lucia|footnote|who|each/g).length, 7);
    }
    match(await redact(server, "scan.pdf", ["Marcelino Fuentes"]), /Fuentes": 1 on page 1/);
    const seen = await recognisePages(home, "out.pdf");
    doesNotMatch(seen, /Marcelino|Fuentes/);
    match(seen, /firmado por.*mayo.*notario/s);
  },
  WITH_JUDGES,
);

serverTest("a number in several fields, or a box a digit, goes too", {}, async (server, home) => {
  const parts = ["ES91", "2100", "0418", "45", "0200051332"];
  const box = (name, left, top, width, more = "") =>
    `<< /Type /Annot /Subtype /Widget /FT /Tx /F 4 /T (${name}) ${more}
      /Rect [${left} ${top} ${left + width} ${top + 16}] >>`;
  const objects = [
    ...parts.map((_, at) => box(`part${at}`, 72 + at * 80, 700, 76)),
    box("comb", 72, 600, 500, "/Ff 16777216 /MaxLen 24"),
    box("phone", 72, 500, 250, "/Ff 16777216 /MaxLen 9"),
    box("town", 72, 400, 200),
  ];
  const all = objects.map((_, at) => `${4 + at} 0 R`).join(" ");
  const catalog = `/AcroForm << /DA (/Helv 10 Tf 0 g) /Fields [${all}] >>`;
  home.plant({ "a.pdf": pdf([{ stream: "", entries: `/Annots [${all}]` }], { objects, catalog }) });
  const fields = [
    ...parts.map((value, at) => ({ name: `part${at}`, value })),
    { name: "comb", value: parts.join("") },
    { name: "phone", value: "612345678" },
    { name: "town", value: "Madrid" },
  ];
  for (const flatten of [false, true]) {
    const to = `filled-${flatten}.pdf`;
    await server.ask("edit_pdf", { path: "a.pdf", to, fields, flatten, confirm: true });
    await redact(server, to, ["iban", "phone"], { to });
    const shown = (await placeWords(home, to)).map(({ text }) => text).join("");
    equal(shown.replaceAll("*", ""), "Madrid");
    const read = await server.ask("read_file", { path: to });
    doesNotMatch(read, /ES91|2100|0200051332|612345678/);
  }
}, WITH_JUDGES);

/** A file with `secret` in every place that a PDF has, each time spelled as `spell` chooses. */
async function plantEverywhere(secret: string, spell: () => string) {
  const utf16 = (text) => `<feff${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
  const text = (words, y) => `BT /F 12 Tf 72 ${y} Td (${words}) Tj ET`;
  const form = (commands) =>
    stream(commands, "/Subtype /Form /BBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>");
  const [first, last] = spell().split(" ");
  const scan = await picture(
    `Contrato de alquiler\nFirmado por ${secret} en mayo\nante el notario`,
  );
  const objects = [
    /* 4 */ image(scan),
    /* 5 */ form(text(`Shared ${spell()} footer`, 40)),
    /* 6 */ `<< /Type /OCG /Name (Layer of ${spell()}) >>`,
    /* 7 */ `<< /Type /Annot /Subtype /Widget /FT /Tx /T (owner) /V ${
      utf16(spell())
    } /DV (${spell()}) /Rect [0 0 595 842] /F 4 /AP << /N 8 0 R >> >>`,
    /* 8 */ form(text(spell(), 600)),
    /* 9 */ stream(`<xfa:data><name>${spell()}</name></xfa:data>`),
    /* 10 */ `<< /Type /Annot /Subtype /Text /Rect [9 9 30 30] /T (${spell()}) /Contents (Ask ${spell()}) /RC (<p><b>${first}</b> ${last}</p>) >>`,
    /* 11 */ "<< /First 12 0 R /Last 12 0 R /Count 1 >>",
    /* 12 */ `<< /Title ${utf16(`About ${spell()}`)} /Parent 11 0 R >>`,
    /* 13 */ stream(
      `<x:xmpmeta><dc:creator>${spell()}</dc:creator></x:xmpmeta>`,
      "/Type /Metadata /Subtype /XML",
    ),
    /* 14 */ `<< /Title (Payslip of ${spell()}) /Author (Someone else) >>`,
    /* 15 */ image(scan),
    /* 16 */ stream(latin(docx(paragraph(first!.slice(0, 2), `${first!.slice(2)} ${last}`)))),
    /* 17 */ stream("nothing of note"),
    /* 18 */ `<< /Type /StructTreeRoot /K << /S /Figure /Alt (Photo of ${spell()}) /K << /Type /MCR /Stm 5 0 R /MCID 0 >> >> >>`,
    /* 19 */ `<< /Type /Annot /Subtype /Link /Rect [40 9 60 30] /A << /S /URI /URI (https://example.com/${
      encodeURIComponent(spell())
    }) >> >>`,
    /* 20 */ stream(text(`An earlier revision named ${spell()}`, 100)),
  ];
  const resources =
    "<< /Font << /F 3 0 R >> /XObject << /Scan 4 0 R /Footer 5 0 R >> /Properties << /Layer 6 0 R >> >>";
  const typed = [
    text(`Dear ${spell()}, kept words stay`, 780),
    `BT /F 12 Tf 14 TL 72 740 Td (We wrote to ${first}) Tj (${last} last week) ' ET`,
    `BT /F 12 Tf 72 700 Td [(${[...spell()].join(") -20 (")})] TJ ET`,
    `/OC /Layer BDC ${text(spell(), 660)} EMC q 3 Tr ${text(spell(), 640)} Q ${text(spell(), -50)}`,
    `q 0.7 0.7 -0.7 0.7 300 100 cm ${text(spell(), 0)} Q % ${spell()}`,
    `/Span << /Alt (${spell()}) /ActualText (${spell()}) >> BDC ${
      text("the tenant", 560)
    } EMC /Footer Do`,
  ];
  const scanned = "q 400 0 0 400 100 300 cm /Scan Do Q /Footer Do";
  const attach = (name, number) =>
    `(${name}) << /Type /Filespec /F (${name}) /EF << /F ${number} 0 R >> >>`;
  return pdf([
    { stream: typed.join("\n"), resources, entries: "/Annots [7 0 R 10 0 R 19 0 R] /Thumb 15 0 R" },
    { stream: scanned, resources },
    { stream: `${scanned} 0 g 100 300 400 400 re f`, resources },
  ], {
    objects,
    catalog:
      "/OCProperties << /OCGs [6 0 R] /D << /OFF [6 0 R] >> >> /AcroForm << /Fields [7 0 R] /XFA 9 0 R >> " +
      `/Outlines 11 0 R /Metadata 13 0 R /StructTreeRoot 18 0 R /Names << /EmbeddedFiles << /Names [${
        attach("a.docx", 16)
      } ${attach("b.txt", 17)}] >> >>`,
    trailer: "/Info 14 0 R",
  });
}

serverTest("a secret that is planted everywhere is left nowhere", {}, async (server, home) => {
  for (let seed = 1; seed <= repeats(2); seed++) {
    const random = seeded(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const makeName = () =>
      pick("BDMPRT") + [0, 1, 2].map(() => pick("aeou") + pick("bdmnpst")).join("");
    const [first, last] = [makeName(), makeName()];
    const secret = `${first} ${last}`;
    const spell = () =>
      pick([
        secret,
        secret.toUpperCase(),
        secret.toLowerCase(),
        secret.replace(/[aeou]/, (one) => `${one}\u0301`.normalize()),
      ]);
    home.plant({ [`${seed}.pdf`]: await plantEverywhere(secret, spell) });
    const out = `out-${seed}.pdf`;
    const reply = await redact(server, `${seed}.pdf`, [secret], { to: out });
    match(reply, /8 on page 1, 2 on page 2, 2 on page 3/);
    match(reply, /holds a redacted text is dropped: "a\.docx"/);
    match(
      reply,
      /original still has the text.*recognition can miss one, and barcodes and handwriting/s,
    );
    const anyPart = new RegExp([first, last].map((name) => name.slice(2)).join("|"), "i");
    match(await recognisePictures(home, `${seed}.pdf`), anyPart);
    const [objects] = await everythingIn(home, out);
    const unhexed = objects.replace(/<([\da-f]+)>/gi, (_, hex) => latin(Buffer.from(hex, "hex")));
    const pictured = await recognisePictures(home, out);
    const typed = await shell(home, `pdftotext ${out} -`);
    const streams = unhexed.replace(/\)? *-?\d+ *\(?|\0/g, "");
    for (const all of [streams, pictured, typed, await recognisePages(home, out)]) {
      doesNotMatch(all, anyPart);
    }
    doesNotMatch(objects, /\/Thumb|\/XFA/);
    match(typed, /Dear\s+, kept words stay.*We wrote to\s+last week.*the tenant.*Shared\s+footer/s);
    match(pictured, /Contrato de alquiler.*ante el notario/s);
    match(objects, /Payslip of \*\*\*/);
    deepEqual(Object.keys((await inspect(home, out)).attachments), ["b.txt"]);
  }
}, WITH_JUDGES);

serverTest("words around a redaction stay where they were", {
  "a.pdf": pdf([
    "Ana came last semana, Ana Ruiz said.\nIBAN ES91 2100 0418 4502 0005 1332 at ana@example.es or 612 345 678",
    "Mario and Maria",
  ]),
}, async (server, home) => {
  const reply = await redact(server, "a.pdf", ["Ana", "iban", "EMAIL", "phone", "María"]);
  match(reply, /"Ana": 3 on page 1.*every iban: 1 on page 1.*"María": 1 on page 2/s);
  const before = await placeWords(home, "a.pdf");
  const after = await placeWords(home, "out.pdf");
  equal(
    after.sort((a, b) => a.page - b.page || a.top - b.top).map(({ text }) => text).join(" "),
    "came last semana, Ruiz said. IBAN at or Mario and",
  );
  for (const { text, left } of after) {
    ok(before.some((one) => one.text === text && Math.abs(one.left - left) < 0.05), text);
  }
}, WITH_JUDGES);

serverTest(
  "letters that are outlines, or that a font misnames, go too",
  {},
  async (server, home) => {
    const map = stream(
      "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <79> <0062> endbfrange",
    );
    const font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 4 0 R >>";
    const commands = "BT /F 14 Tf 72 700 Td (The tenant is Marcelino Fuentes since May) Tj ET";
    home.plant({
      "typed.pdf": pdf([{ stream: commands }]),
      "lying.pdf": pdf([{ stream: commands, resources: "<< /Font << /F 5 0 R >> >>" }], {
        objects: [map, font],
      }),
    });
    await python(
      home,
      `from PIL import Image
import subprocess
subprocess.run("pdftoppm -r 200 -mono -singlefile typed.pdf typed", shell=True)
page = Image.open("typed.pbm")
result = [(x, y) for y in range(350, 420) for x in range(page.width) if not page.getpixel((x, y))]`,
    ).then((dots) => {
      const shapes = dots.map(([x, y]) => `${x} ${2339 - y} 1 1 re`).join(" ");
      home.plant({ "shapes.pdf": pdf([{ stream: `0.36 0 0 0.36 0 0 cm ${shapes} f` }]) });
    });
    match(
      await redact(server, "shapes.pdf", ["Marcelino Fuentes"]),
      /the page becomes a picture: page 1/,
    );
    doesNotMatch((await everythingIn(home, "out.pdf"))[0], / 1 1 re /);
    match(await recognisePictures(home, "out.pdf"), /The tenant is(?![^]*(Marcel|Fuent))/);
    await redact(server, "lying.pdf", ["Marcelino Fuentes"], { to: "true.pdf" });
    deepEqual((await placeWords(home, "true.pdf")).map(({ text }) => text), [
      "Tif",
      "ufobou",
      "jt",
      "tjodf",
      "Mbz",
    ]);
  },
  WITH_JUDGES,
);

serverTest(
  "a sideways scan with a text layer, and a picture, are redacted",
  {},
  async (server, home) => {
    const slip =
      "Recibo de la renta de marzo\nPagado por Marcelino Fuentes\nen la oficina del banco";
    home.plant({ "slip.jpg": await picture(slip, "image/jpeg", { degrees: 90 }) });
    await server.ask("convert_files", {
      inputs: [{ path: "slip.jpg" }],
      to: "s.pdf",
      searchable: true,
      confirm: true,
    });
    match(
      await redact(server, "s.pdf", ["Marcelino Fuertes"]),
      /1 on page 1\. Found as "Marcelino Fuentes"/,
    );
    await server.ask("edit_pdf", {
      path: "slip.jpg",
      redact: ["marcelino fuentes"],
      confirm: true,
    });
    await shell(home, "qpdf --check out.pdf && pdfimages -j out.pdf p");
    await python(
      home,
      `from PIL import Image
for name in ["p-000.jpg", "slip-edited.jpg"]: Image.open(name).rotate(-90).save(name + ".png")`,
    );
    for (
      const read of [
        "pdftotext out.pdf -",
        "tesseract p-000.jpg.png -",
        "tesseract slip-edited.jpg.png -",
      ]
    ) {
      const text = await shell(home, read);
      match(text, /Recibo de la renta.*oficina/s);
      doesNotMatch(text, /Marcel|Fuent/);
    }
  },
  WITH_JUDGES,
);

serverTest(
  "a text that is not there is an error, and no text reaches the disk",
  {},
  async (server, home) => {
    home.plant({
      "a.pdf": pdf(["Zanzibar owes", await scannedPage("The town of Zanzibar owes the rent")]),
    });
    const before = home.snapshot();
    const request = { path: "a.pdf", to: "a.pdf", redact: ["zanzibar"] };
    match(
      await refusal(server, "edit_pdf", { ...request, redact: ["zanzibar", "Timbuktu"] }),
      /could not find "Timbuktu"/,
    );
    match(
      await refusal(server, "edit_pdf", { ...request, redact: ["iban"] }),
      /could not find any iban/,
    );
    match(
      await refusal(server, "edit_pdf", { ...request, watermark: "For Zanzibar" }),
      /the watermark has a text/,
    );
    const previews = [await server.ask("edit_pdf", request), await server.ask("edit_pdf", request)];
    notEqual(field("plan_id", previews[0]), field("plan_id", previews[1]));
    match(
      previews[0],
      /1 on page 1, 1 on page 2.*goes to the trash, and that copy still has the text/s,
    );
    deepEqual(home.snapshot(), before);
    await server.ask("edit_pdf", { plan_id: field("plan_id", previews[1]), confirm: true });
    const kept = pathsIn(home.path, { withState: true }).filter((path) =>
      /^cache\/|\.fileclerk\//.test(path) && !/\/$|\/trash\//.test(path)
    );
    ok(kept.length > 0);
    for (const path of kept) {
      doesNotMatch(
        latin(Deno.readFileSync(join(home.path, path))),
        /zanzibar/i,
      );
    }
    doesNotMatch(await server.ask("read_file", { path: "a.pdf", as_text: true }), /zanzibar/i);
    await server.ask("undo", { confirm: true });
    deepEqual(home.snapshot(), before);
  },
);

serverTest("an attachment that cannot be checked is dropped, and says so", {
  "a.pdf": pdf(["Zanzibar"], {
    objects: [
      stream("\0\x01\x02\xfe".repeat(40)),
      stream(
        latin(pdf(["clean"], { objects: ["<< /Author (Zanzibar) >>"], trailer: "/Info 4 0 R" })),
      ),
      stream(latin(docx(paragraph("clean")))),
    ],
    catalog: `/Names << /EmbeddedFiles << /Names [${
      ["a.dat", "b.pdf", "c.docx"].map((name, at) =>
        `(${name}) << /F (${name}) /EF << /F ${at + 4} 0 R >> >>`
      ).join(" ")
    }] >> >>`,
  }),
}, async (server) => {
  match(
    await redact(server, "a.pdf", ["zanzibar"]),
    /cannot be checked is dropped: "a\.dat".*redacted text is dropped: "b\.pdf" of "a\.pdf"\./s,
  );
  match(await server.ask("read_file", { path: "out.pdf" }), /^Files inside it: \S*c\.docx$/m);
});

serverTest(
  "the check refuses an output in which a text is left, as text or in pixels",
  {},
  async (_, home) => {
    const { verify } = await import("../../lib/recipes/editing/edit_pdf.ts");
    const edits = { fields: [], flatten: false, stamps: [], redact: ["Zanzibar"] };
    for (const page of ["Zanzibar", await scannedPage("The town of Zanzibar owes the rent")]) {
      home.plant({ "a.pdf": pdf([page]) });
      const output = { order: { edits, pages: 1, values: [] }, path: home.at("a.pdf") };
      await rejects(runJobHere(home, (job) => verify(output, job)), /still on page 1/);
    }
  },
);

serverTest(
  "a thumbnail in XMP, and a photo whose tags have the text, are dropped",
  {},
  async (server, home) => {
    const tagged = Buffer.concat([
      Buffer.from("\xff\xd8\xff\xfe\0\x12Made in Zanzibar", "latin1"),
      (await picture("Blank")).subarray(2),
    ]);
    home.plant({
      "a.pdf": pdf(["Zanzibar"], {
        objects: [stream(latin(tagged)), stream("<xmpGImg:image>/9j/4AAQ</xmpGImg:image>")],
        catalog:
          "/Metadata 5 0 R /Names << /EmbeddedFiles << /Names [(p.jpg) << /F (p.jpg) /EF << /F 4 0 R >> >>] >> >>",
      }),
    });
    match(await redact(server, "a.pdf", ["zanzibar"]), /redacted text is dropped: "p\.jpg"/);
    doesNotMatch(latin(Deno.readFileSync(home.at("out.pdf"))), /GImg|Zanzibar/);
  },
);

serverTest("a text up the margin of a scan is covered too", {}, async (server, home) => {
  const lines = [
    "Factura de la luz del mes de marzo",
    "El importe se cobra en su cuenta",
    "Gracias por confiar en nosotros",
    "Conserve este recibo cinco meses",
  ];
  const stream = `BT /F 12 Tf 16 TL 120 780 Td ${
    lines.map((line) => `(${line}) '`).join(" ")
  } ET ` +
    "BT /F 12 Tf 0 1 -1 0 60 520 Tm (Inscrita por Marcelino Fuentes en el registro) Tj ET";
  home.plant({ "typed.pdf": pdf([{ stream }]) });
  await shell(home, "pdftoppm -r 150 -png -singlefile typed.pdf scan");
  await server.ask("edit_pdf", { path: "scan.png", redact: ["Marcelino Fuentes"], confirm: true });
  await python(
    home,
    'from PIL import Image\nImage.open("scan-edited.png").rotate(-90, expand=True).crop((0, 80, 1754, 170)).save("margin.png")',
  );
  match(await shell(home, "tesseract margin.png - --psm 6"), /^(?![^]*(Marcel|Fuent))[^]*Inscrita/);
}, WITH_JUDGES);
