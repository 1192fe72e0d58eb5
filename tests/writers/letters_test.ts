/** New documents: Markdown through write_file, and what convert_files prints. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { pdf } from "../../scripts/support/pdf.ts";
import { choosePaper } from "../../lib/writers/documents/page.ts";
import { convert, undo, write } from "../support/changes.ts";
import { mail } from "../support/containers.ts";
import { docx, paragraph } from "../support/documents.ts";
import { bodyOf, field, Home, refusal, serverTest } from "../support/harness.ts";
import { photo } from "../support/images.ts";
import { inWord, libreOffice, WITH_OFFICE } from "../support/office.ts";
import { python, shell } from "../support/programs.ts";

const rows = Array.from({ length: 45 }, (_, at) => `| Cuota ${at + 1} | ${at},90 € |`);
const LETTER = `**Ana García**
Calle Mayor 5

# Baja del contrato

Pido la *baja* → ✓ según [la cláusula](https://example.com/7). Ωμέγα, Привет. <b>x</b> &amp; ~5~

3. Anular
   - la llave
4. Borrar

| Concepto | Importe |
|---|--:|
${rows.join("\n")}

![firma](<mi firma.png>){width=2in}

\\pagebreak

## Anexo
`;
const textOf = (home, name, options = "") => shell(home, `pdftotext -layout ${options} ${name} -`);

serverTest(
  "a letter is a Word document and a PDF that other programs open",
  {},
  async (server, home) => {
    await python(
      home,
      `from PIL import Image
picture = Image.new("RGBA", (200, 100))
picture.paste("red", (0, 50, 200, 100))
picture.save("mi firma.png")`,
    );
    for (const name of ["carta.docx", "carta.pdf"]) await write(server, name, LETTER);
    for (const name of ["breve.docx", "breve.pdf"]) await write(server, name, "Hola");

    deepEqual(await inWord(home, "carta.docx", "[(p.style.name, runs(p)) for p in d.paragraphs]"), [
      ["Normal", "**Ana García**\nCalle Mayor 5"],
      ["Heading 1", "Baja del contrato"],
      ["Normal", "Pido la _baja_ → ✓ según . Ωμέγα, Привет. <b>x</b> & ~5~"],
      ["List Number", "Anular"],
      ["List Bullet", "la llave"],
      ["List Number", "Borrar"],
      ["Normal", ""],
      ["Heading 2", "Anexo"],
    ]);
    const facts = "[d.inline_shapes[0].width.inches, len(d.tables[0].rows), " +
      "[r.target_ref for r in d.part.rels.values() if r.is_external]]";
    deepEqual(await inWord(home, "carta.docx", facts), [2, 46, ["https://example.com/7"]]);

    await libreOffice(home, "pdf", "*.docx");
    for (const name of ["carta.pdf", "../office/carta.pdf"]) {
      const pages = (await textOf(home, name)).split("\f").map((page) => page.trim());
      match(pages[0], /baja → ✓ según la cláusula\. Ωμέγα, Привет\. <b>x<\/b> & ~5~/);
      match(pages[0], /3\. +Anular[^]*4\. +Borrar/);
      match(pages[1], /^Concepto +Importe[^]*\n +2( ?\/ ?3)?$/);
      match(pages[2], /^Anexo\s+3( ?\/ ?3)?$/);
      equal(pages.join().match(/Cuota \d+ +\d+,90 €/g).length, 45);
      equal((await textOf(home, name.replace("carta", "breve"))).trim(), "Hola");
    }
    await shell(
      home,
      "qpdf --check carta.pdf && pdftoppm -r 36 -f 2 -singlefile -png carta.pdf ../2",
    );
    const red = await python(
      home,
      `from PIL import Image
box = Image.open("../2.png").point(lambda v: 255 * (v < 30)).split()
from PIL import ImageChops
left, top, right, bottom = ImageChops.subtract(box[1], box[0]).getbbox()
result = [round((right - left) / 9), round((bottom - top) / 9)]`,
    );
    deepEqual(red, [8, 2]);
    const fonts = (await shell(home, "pdffonts carta.pdf")).trim().split("\n").slice(2);
    ok(fonts.length === 3 && fonts.every((line) => /DejaVu.* yes yes yes/.test(line)));
  },
  WITH_OFFICE,
);

Deno.test("the paper is that of the time zone, or else of the language's region", () => {
  const papers = [
    ["en-US", "Europe/Madrid"],
    ["pt-BR", "America/Sao_Paulo"],
    ["es-ES", "America/Mexico_City"],
    ["es-CO", "UTC"],
    ["es", "UTC"],
  ].map(([locale, timeZone]) => choosePaper({ locale, timeZone }).name);
  deepEqual(papers, ["A4", "A4", "US Letter", "US Letter", "A4"]);
});

serverTest("what a document cannot hold is refused by name, and nothing is fetched", {
  "cv.docx": docx(paragraph("Ana")),
  "nota.md": "Hola 你",
  "foto.jpg": await photo("2024:01:02 03:04:05"),
}, async (server, home) => {
  Deno.writeFileSync(`${home.path}/secret.jpg`, await photo("2024:01:02 03:04:05"));
  const before = home.snapshot();
  const cases = [
    ["a.pdf", "**Hola 你好**", /cannot print "你" \(U\+4F60\), "好"/],
    ["a.pdf", "שלום", /cannot print "ש"/],
    ["a.docx", "![](../secret.jpg)", /outside the allowed folders/],
    ["a.pdf", `![](<${home.path}/secret.jpg>)`, /outside the allowed folders/],
    ["a.docx", "![](nada.png)", /picture "nada\.png": not found/],
    ["a.docx", "![](nota.md)", /not a picture/],
    ["a.docx", "| a |\n|---|\n| 1 | 2 |", /more cells than its header/],
    ["cv.docx", "x", /already exists/],
    ["a.odt", "x", /Write Markdown as a \.docx or a \.pdf/],
  ];
  for (const [path, content, cause] of cases) {
    match(await refusal(server, "write_file", { path, content, confirm: true }), cause);
  }
  const print = (path) => refusal(server, "convert_files", { inputs: [{ path }], to: "a.pdf" });
  match(await print("cv.docx"), /In Word: .*In Pages: .*In LibreOffice: /);
  match(await print("nota.md"), /"nota\.md": .*cannot print "你"/);

  const content = "![logo](https://example.com/a.png) [x](javascript:alert(1)) 你\n\n![](foto.jpg)";
  const preview = await server.ask("write_file", { path: "a.docx", content });
  match(preview, /Nothing is fetched[^]*Only links to the web[^]*\+logo x 你/);
  deepEqual(home.snapshot(), before);
  await server.ask("write_file", { plan_id: field("plan_id", preview), confirm: true });
  doesNotMatch(home.text("a.docx"), /2024:01:02/);
  await undo(server);
  deepEqual(home.snapshot(), before);
});

serverTest("Markdown, text, mail and a query are printed, alone and among other pages", {
  "nota.md": "# Nota\n\n- uno\n- dos",
  "lista.txt": new Uint8Array([...new TextEncoder().encode("# a   *b*\r\nca"), 0xf1, 0x61]),
  "gastos.csv": "concepto;importe\nLuz;40,5\nLuz;10\nAgua;7,25\n",
  "m.eml": mail("Su factura", "Adjunta va.", {
    "factura.pdf": pdf(["Factura uno", "Factura dos"]),
    "carta.docx": docx(paragraph("Hola")),
  }),
  "portada.pdf": pdf(["Portada"]),
}, async (server, home) => {
  const sql = "SELECT concepto, SUM(importe) AS total FROM t GROUP BY 1";
  const queries = [sql, "SELECT COUNT(*) AS filas FROM t"].map((sql) => ({
    path: "gastos.csv",
    sql,
  }));
  const reply = await convert(
    server,
    "todo.pdf",
    "portada.pdf",
    "nota.md",
    "lista.txt",
    "m.eml",
    ...queries,
  );
  match(reply, /attached to the PDF as the file that it is: "m\.eml"/);
  const pages = (await textOf(home, "todo.pdf")).split("\f").map((page) =>
    page.replace(/\s+/g, " ").trim()
  );
  match(
    pages.splice(3, 1)[0],
    /^From: .*Subject: Su factura Attachments: factura\.pdf, carta\.docx Adjunta va\.$/,
  );
  deepEqual(pages, [
    "Portada",
    "Nota uno dos",
    "# a *b* caña",
    "Factura uno",
    "Factura dos",
    "concepto total Agua 7.25 Luz 50.50",
    "filas 3",
    "",
  ]);
  await shell(home, "qpdf --check todo.pdf");
  match(bodyOf(await server.ask("read_file", { path: "todo.pdf/carta.docx" })), /^Hola/);

  await convert(server, "parte.pdf", { path: "m.eml", pages: "3" });
  equal((await textOf(home, "parte.pdf")).trim(), "Factura dos");
  await convert(server, "{name}.pdf", "*.md");
  match(await textOf(home, "nota.pdf"), /^Nota/);
}, WITH_OFFICE);

serverTest("a wide table turns its page, and loses no figure", {
  "ancha.csv": [0, 1, 2].map((row) =>
    Array.from({ length: 14 }, (_, at) => row ? 1e6 * row + at : `mes${at}`)
  ).join("\n"),
}, async (server, home) => {
  await convert(server, "ancha.pdf", "ancha.csv");
  equal((await textOf(home, "ancha.pdf")).match(/\b[12]0000\d\d\b/g).length, 28);
  const [, width, height] = /Page size: +([\d.]+) x ([\d.]+)/.exec(
    await shell(home, "pdfinfo ancha.pdf"),
  );
  ok(Number(width) > Number(height));
}, WITH_OFFICE);

Deno.test("on a terminal a letter is written and edited, and its plan holds in a new process", async () => {
  using home = new Home();
  const confirmed = async (args, input = "") => {
    const id = field("plan_id", (await home.run(args, input)).out);
    const { code, out, err } = await home.run([...args, "--confirm", "--plan-id", id], input);
    match(out, /^Wrote 1 file/, err);
    equal(code, 0);
  };
  await confirmed(["write", "Downloads/a.pdf"], "# Hola");
  await home.run(["write", "Downloads/a.docx", "--content", "Enero, Enero", "--confirm"]);
  const edit = ["--old", "Enero", "--new", "Marzo", "--all", "--track-changes"];
  await confirmed(["edit", "Downloads/a.docx", ...edit, "--to", "Downloads/b.docx"]);
  match((await home.run(["read", "Downloads/b.docx"])).out, /Marzo, Marzo/);
  deepEqual(home.files(), ["a.docx", "a.pdf", "b.docx"]);
});

serverTest("stars in a sum, spaces in a picture's name and a mail's emoji are all printed", {
  "mi firma (1).jpg": await photo("2024:01:02 03:04:05"),
  "m.eml": "From: a@example.com\nSubject: Hecho 🎉\nContent-Type: text/plain; charset=utf-8\n\n" +
    "Gracias 👍🏽 ✔️ 🇪🇸 ©",
}, async (server, home) => {
  await write(server, "a.pdf", "5*3*2 y ES12**34**56, *sí*\n\n![](mi firma (1).jpg){width=2cm}");
  equal((await textOf(home, "a.pdf")).trim(), "5*3*2 y ES12**34**56, sí");
  match(await shell(home, "pdfimages -list a.pdf"), / image /);
  await convert(server, "m.pdf", "m.eml");
  match(await textOf(home, "m.pdf"), /Hecho \[emoji\][^]*Gracias \[emoji\] ✔ \[emoji\] ©/);
}, WITH_OFFICE);

serverTest("a printed mail does not show who had a blind copy", {
  "m.eml":
    "From: a@example.com\nCc: b@example.com\nBcc: Abogada <c@example.com>,\n d@example.com\n" +
    "Subject: Baja\n\nBcc: quiere decir copia oculta.",
}, async (server, home) => {
  match(await convert(server, "m.pdf", "m.eml"), /blind copy \(Bcc\) is left out/);
  equal(
    (await textOf(home, "m.pdf")).replace(/\s+/g, " ").trim(),
    "From: a@example.com Cc: b@example.com Subject: Baja Bcc: quiere decir copia oculta.",
  );
}, WITH_OFFICE);
