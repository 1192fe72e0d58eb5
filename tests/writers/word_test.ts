/** edit_file on Word documents. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { seeded } from "../../scripts/support/random.ts";
import { unzip, zip } from "../../scripts/support/zip.ts";
import { undo } from "../support/changes.ts";
import { bodyOf, field, refusal, repeats, serverTest } from "../support/harness.ts";
import { inWord, libreOffice, WITH_OFFICE } from "../support/office.ts";
import { python, shell } from "../support/programs.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml";
const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}" ` +
  `xmlns:mc="${SCHEMAS}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"`;

const r = (text, look = "") =>
  `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const bold = (text) => r(text, "<w:b/>");
const p = (...runs) => `<w:p>${runs.map((run) => run[0] === "<" ? run : r(run)).join("")}</w:p>`;
const heading = (text) => p('<w:pPr><w:pStyle w:val="H"/></w:pPr>', text);
const item = (text) =>
  p('<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>', text);
const table = (...rows) =>
  `<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol w:w="3000"/>'.repeat(rows[0].length)}</w:tblGrid>${
    rows.map((row) =>
      `<w:tr>${row.map((cell) => `<w:tc>${cell ? p(cell) : p()}</w:tc>`).join("")}</w:tr>`
    ).join("")
  }</w:tbl>${p()}`;
const sign = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const complex = (code, text) =>
  `${sign("begin")}<w:r><w:instrText>${code}</w:instrText></w:r>${sign("separate")}${r(text)}${
    sign("end")
  }`;
const shape = (text) =>
  `<w:pict><v:shape style="width:200pt;height:40pt"><v:textbox><w:txbxContent>${
    p(text)
  }</w:txbxContent></v:textbox></v:shape></w:pict>`;
const textBox = (text) =>
  `<w:r><mc:AlternateContent><mc:Choice Requires="v">${shape(text)}</mc:Choice><mc:Fallback>${
    shape(text)
  }</mc:Fallback></mc:AlternateContent></w:r>`;

function word(...blocks) {
  const parts = {
    header: ["hdr", p("Factura ", bold("2025"), "-01")],
    footer: ["ftr", p("Pie antiguo")],
    footnotes: ["footnotes", `<w:footnote w:id="1">${p("Nota vieja")}</w:footnote>`],
    styles: [
      "styles",
      '<w:style w:type="paragraph" w:default="1" w:styleId="N"><w:name w:val="Normal"/></w:style><w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>',
    ],
    numbering: [
      "numbering",
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="-"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    ],
  };
  const names = Object.keys(parts);
  const link = (id, type, target, more = "") =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}" ${more}/>`;
  const links = (all) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all.join("")}</Relationships>`;
  const section =
    '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/></w:sectPr>';
  return zip({
    "[Content_Types].xml":
      `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="${TYPE}.document.main+xml"/>${
        names.map((name) =>
          `<Override PartName="/word/${name}.xml" ContentType="${TYPE}.${name}+xml"/>`
        ).join("")
      }</Types>`,
    "_rels/.rels": links([link("a", "officeDocument", "word/document.xml")]),
    "word/_rels/document.xml.rels": links([
      ...names.map((name) => link(name, name, `${name}.xml`)),
      link("mail", "hyperlink", "mailto:ana@example.com", 'TargetMode="External"'),
    ]),
    "word/document.xml": `<w:document ${NAMESPACES}><w:body>${
      blocks.join("")
    }${section}</w:body></w:document>`,
    ...Object.fromEntries(
      Object.entries(parts).map((
        [name, [root, xml]],
      ) => [`word/${name}.xml`, `<w:${root} ${NAMESPACES}>${xml}</w:${root}>`]),
    ),
  });
}

const asEdits = (pairs) => pairs.map(([old_text, new_text, all]) => ({ old_text, new_text, all }));
const edit = (server, path, pairs, more = {}) =>
  server.ask("edit_file", { path, edits: asEdits(pairs), confirm: true, ...more });
const read = async (server, path) =>
  bodyOf(await server.ask("read_file", { path })).split("\n\n--- ")[0].trim();
const partsOf = (home, name) => unzip(Deno.readFileSync(home.at(name)));

const CV = word(
  heading("Idiomas"),
  p(bold("Direc"), bold("ción:"), " Calle Ma", "yor\u00a05, ", r("Madrid", "<w:i/>")),
  p(
    "Idiomas",
    '<w:r><w:footnoteReference w:id="1"/></w:r>',
    " y 80 m",
    r("2", '<w:vertAlign w:val="superscript"/>'),
  ),
  item("Inglés"),
  item("Francés"),
  p("Renta ", r("950", "<w:strike/>"), "975"),
  p("Sobra"),
  p(textBox("En la caja")),
  table(["Concepto", "Importe"], ["Luz", bold("40")], ["Agua", ""], ["Gas", "9"]),
);
const CV_EDITS = [
  ["Dirección: Calle Mayor 5, Madrid", "Domicilio: Avenida del Sol 12, Sevilla"],
  ["# Idiomas", "# Perfil\n\nTraductora.\n\n# Lenguas"],
  ["Idiomas[^1] y 80 m²", "Cursos[^1] y <90> m³"],
  ["- Francés", "- Francés\n- Alemán"],
  ["~~950~~975\nSobra", "~~950~~990\nal mes"],
  ["caja", "cajita"],
  [
    "| Luz | 40 |\n| Agua |  |\n| Gas | 9 |",
    "| Luz | 45 |\n| Tren | 3 |\n| Agua | 7 |\n| Bus | 1 |",
  ],
  ["| Agua | 7 |\n", ""],
  ["2025-01", "2026-02"],
  ["[^1]: Nota vieja", "[^1]: Nota nueva"],
];

serverTest(
  "a passage matches as it is read, anywhere, and keeps its formatting",
  { "cv.docx": CV },
  async (server, home) => {
    const before = home.snapshot();
    await edit(server, "cv.docx", CV_EDITS, { to: "tracked.docx", track_changes: true });
    const preview = await server.ask("edit_file", { path: "cv.docx", edits: asEdits(CV_EDITS) });
    match(preview, /^-Dirección: Calle[^]*^\+Domicilio: Avenida/m);
    await server.ask("edit_file", { plan_id: field("plan_id", preview), confirm: true });

    deepEqual(
      await inWord(home, "cv.docx", "[p.style.name[0] + ' ' + runs(p) for p in d.paragraphs[:9]]"),
      [
        "H Perfil",
        "N Traductora.",
        "H Lenguas",
        "N **Domicilio:** Avenida del Sol 12, _Sevilla_",
        "N Cursos y <90> m3",
        "N Inglés",
        "N Francés",
        "N Alemán",
        "N Renta 950990",
      ],
    );
    const cells =
      "[[runs(c.paragraphs[0]) for c in r.cells] for r in d.tables[0].rows] + [runs(d.sections[0].header.paragraphs[0])]";
    deepEqual(await inWord(home, "cv.docx", cells), [
      ["Concepto", "Importe"],
      ["Luz", "**45**"],
      ["Tren", "3"],
      ["Bus", "1"],
      "Factura **2026**-02",
    ]);
    match(
      await read(server, "cv.docx"),
      /m³\n- Inglés\n- Francés\n- Alemán\nRenta ~~950~~990\nal mes\nEn la cajita\n/,
    );

    const [was, is] = [unzip(CV), partsOf(home, "cv.docx")];
    deepEqual(Object.keys(is), Object.keys(was));
    deepEqual(Object.keys(was).filter((name) => !was[name].equals(is[name])), [
      "word/document.xml",
      "word/header.xml",
      "word/footnotes.xml",
    ]);
    equal(String(is["word/document.xml"]).match(/cajita/g).length, 2);

    await libreOffice(home, "pdf", "*.docx");
    match(await shell(home, "pdftotext ../office/cv.pdf -"), /2026-02[^]*Domicilio[^]*Nota nueva/);
    match(await shell(home, "pdftotext ../office/tracked.pdf -"), /Dirección\s*Domicilio/);
    await undo(server);
    await undo(server);
    deepEqual(home.snapshot(), before);
  },
  WITH_OFFICE,
);

/** Each paragraph's text, once every tracked change is accepted (`del` goes) or rejected (`ins` goes). */
const SETTLE = `import docx
def settle(name, goes):
    body = docx.Document(name).element.body
    for row in body.xpath('.//w:tr[w:trPr/w:%s]' % goes): row.getparent().remove(row)
    text = ''
    for p in body.xpath('.//w:p'):
        for e in p.xpath('.//w:t | .//w:delText | .//w:br'):
            if not any(a.tag.endswith('}' + goes) for a in e.iterancestors()): text += e.text or '/'
        if not p.xpath('w:pPr/w:rPr/w:' + goes): text += '\\n'
    return text
def ids(name): return docx.Document(name).element.xpath('.//w:ins/@w:id | .//w:del/@w:id')
`;

serverTest("tracked changes give the plain edit when accepted, and the original when rejected", {
  "0.docx": CV,
}, async (server, home) => {
  const random = seeded(28);
  const pick = (count) => Math.floor(random() * count);
  const words = (count, from) =>
    Array.from({ length: count }, (_, at) => `${from}${"abcdefgh"[at]}`);
  const cases = [CV_EDITS];
  const expected = [];
  for (let round = 1; round <= repeats(24); round++) {
    const lines = ["p", "q", "r", "s"].map((letter) => words(2 + pick(4), letter).join(" "));
    const cut = (line) =>
      line.match(new RegExp(`.{1,${1 + pick(6)}}`, "g")).map((text) =>
        pick(2) ? bold(text) : r(text)
      );
    home.plant({ [`${round}.docx`]: word(...lines.map((line) => p(...cut(line)))) });
    let text = lines.join("\n");
    const pairs = ["x", "y"].map((letter) => {
      const tokens = text.split(/([ \n])/);
      const first = 2 * pick(tokens.length / 2);
      const old = tokens.slice(first, first + 1 + 2 * pick(5));
      const fresh = words(8, letter);
      const kept = old.filter((_, at) => at % 2 === 0).flatMap((one) =>
        [[], [one], [fresh.pop()], [one, fresh.pop() ?? "zz"]][pick(4)]
      );
      const made = [fresh.pop() ?? `${letter}z`, ...kept].filter(Boolean).map((one, at) =>
        (at === 0 ? "" : pick(4) ? " " : "\n\n") + one
      ).join("");
      text = text.replace(old.join(""), made.replaceAll("\n\n", "\n"));
      return [old.join(""), made];
    });
    cases.push(pairs);
    expected.push(`${text}\n`);
  }
  for (const [round, pairs] of cases.entries()) {
    await edit(server, `${round}.docx`, pairs, { to: `${round}-plain.docx` });
    await edit(server, `${round}.docx`, pairs, {
      to: `${round}-tracked.docx`,
      track_changes: true,
    });
  }
  const results = await python(
    home,
    `${SETTLE}
result = [[settle(f'{n}.docx', 'del'), settle(f'{n}-tracked.docx', 'ins'), settle(f'{n}-plain.docx', 'del'),
  settle(f'{n}-tracked.docx', 'del'), ids(f'{n}-tracked.docx')] for n in range(${cases.length})]`,
  );
  for (const [round, [original, rejected, plain, accepted, ids]] of results.entries()) {
    const what = JSON.stringify([original, cases[round]]);
    equal(rejected, original, what);
    equal(accepted, plain, what);
    if (round > 0) equal(plain, expected[round - 1], what);
    ok(ids.length > 0 && new Set(ids).size === ids.length);
  }
}, WITH_OFFICE);

serverTest("all replaces every occurrence, in Word and in text", {
  "a.docx": word(p("enero, en", bold("ero")), table(["enero", "x"], ["1", "2"]), p("Pie")),
  "a.txt": "año\r\nan\u0303o y año\r\n",
}, async (server, home) => {
  match(
    await refusal(server, "edit_file", { path: "a.docx", edits: asEdits([["Pie", "x"]]) }),
    /2 matches, in the body and the footer/,
  );
  await edit(server, "a.docx", [["enero", "enero y marzo", true], ["Pie", "Fin", true]]);
  match(
    await server.ask("read_file", { path: "a.docx" }),
    /enero y marzo, enero y marzo\n\| enero y marzo \| x[^]*Fin[^]*Fin antiguo/,
  );
  await edit(server, "a.txt", [["año", "$&\n", true]], { to: "b.txt" });
  equal(home.text("b.txt"), "$&\r\n\r\n$&\r\n y $&\r\n\r\n");
  equal(home.text("a.txt"), "año\r\nan\u0303o y año\r\n");
});

serverTest("a link follows the address that it shows, and a bound control is set free", {
  "a.docx": word(
    p(`<w:hyperlink r:id="mail">${r("ana@example.com")}</w:hyperlink>`),
    p(complex('HYPERLINK "https://example.net/"', "example.net")),
    p(`<w:sdt><w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath="/a"/></w:sdtPr><w:sdtContent>${
      r("Tu nombre")
    }</w:sdtContent></w:sdt>`),
  ),
}, async (server, home) => {
  match(
    await edit(server, "a.docx", [["ana@example.com", "Escríbeme"]], { to: "b.docx" }),
    /still leads to "mailto:ana@/,
  );
  await edit(server, "a.docx", [["ana@", "eva@"], ["example.net", "example.org"], [
    "Tu nombre",
    "Eva",
  ]]);
  const parts = partsOf(home, "a.docx");
  match(String(parts["word/_rels/document.xml.rels"]), /"mailto:eva@example\.com"/);
  match(String(parts["word/document.xml"]), /HYPERLINK "https:\/\/example\.org"/);
  doesNotMatch(String(parts["word/document.xml"]), /dataBinding|showingPlcHdr/);
});

serverTest("what an edit would spoil is refused, with the reason", {
  "informe.docx": word(
    p("Hoy es ", complex("DATE", "lunes"), " ya"),
    p("Hoja ", `<w:fldSimple w:instr="PAGE">${r("uno")}</w:fldSimple>`),
    p("antes ", "<w:r><w:drawing/></w:r>", "después"),
    p(
      "paga ",
      '<w:del w:id="7" w:author="Luis"><w:r><w:delText>mil</w:delText></w:r></w:del>',
      `<w:ins w:id="8" w:author="Luis">${r("cien")}</w:ins>`,
    ),
    p("Véase", '<w:r><w:footnoteReference w:id="1"/></w:r>'),
    table(["a1", "b1"], ["a2", "b2"]),
  ),
  "otro.docx": word(p("x")),
  "roto.docx": word(p("x")).slice(0, 300),
  "a.txt": "x",
}, async (server, home) => {
  const before = home.snapshot();
  const cases = [
    ["es lunes", "x", /crosses a field \(DATE\)/],
    ["lunes", "x", /crosses a field \(DATE\)/],
    ["Hoja uno", "x", /crosses a field \(PAGE\)/],
    ["antes después", "x", /crosses a picture/],
    ["paga cien", "x", /crosses a tracked change by Luis/],
    ["Véase[^1]", "Ver", /remove a footnote/],
    ["a1 | b1", "a1", /other cells than the table has/],
    ["nada", "x", /edit 2 was not found/],
  ];
  for (const [old, fresh, cause] of cases) {
    const edits = asEdits([["Hoy", "Ayer"], [old, fresh]]);
    match(
      await refusal(server, "edit_file", { path: "informe.docx", edits, confirm: true }),
      cause,
    );
  }
  const refuse = (path, more = {}) =>
    refusal(server, "edit_file", { path, edits: asEdits([["x", "y"]]), confirm: true, ...more });
  match(await refuse("otro.docx", { to: "informe.docx" }), /already exists/);
  match(await refuse("otro.docx", { to: "otro.pdf" }), /must end in \.docx/);
  match(await refuse("a.txt", { track_changes: true }), /for a Word document/);
  match(await refuse("roto.docx"), /damaged/);
  deepEqual(home.snapshot(), before);
});

serverTest(
  "a document that is open in Office is left alone, even if it is opened after the preview",
  {
    "informe.docx": word(p("x")),
  },
  async (server, home) => {
    const call = { path: "informe.docx", edits: asEdits([["x", "y"]]) };
    const plan_id = field("plan_id", await server.ask("edit_file", call));
    for (const lock of ["~$forme.docx", "~$informe.docx", ".~lock.informe.docx#"]) {
      home.plant({ [lock]: "Ana" });
      match(await refusal(server, "edit_file", call), /open in an Office program/);
      match(
        await refusal(server, "edit_file", { plan_id, confirm: true }),
        /open in an Office program/,
      );
      match(
        await refusal(server, "write_file", { path: call.path, content: "z", overwrite: true }),
        /open in an Office/,
      );
      Deno.removeSync(home.at(lock));
    }
    equal(await read(server, "informe.docx"), "x");
  },
);

const TEMPLATE = zip({
  ...unzip(word(
    heading("Perfil"),
    p("Para Ana Ruiz, de L’Hospitalet, “Pe\u00adrez”"),
    p(r("oculto ", "<w:vanish/>"), "visible"),
    table(["Concepto", "Importe"], ["Luz", "40"], ["Gas", "9"]),
  )),
  "docProps/core.xml": "<properties><title>Factura de Ana Ruiz</title></properties>",
});

serverTest("an edit leaves nothing unseen: in the title, in hidden text or in a deleted row", {
  "a.docx": TEMPLATE,
}, async (server, home) => {
  const preview = (...pairs) => server.ask("edit_file", { path: "a.docx", edits: asEdits(pairs) });
  match(await preview(["Ana Ruiz", "Eva Gil"]), /properties still have "Ana Ruiz"/);
  match(await preview(["oculto", "nuevo"]), /is hidden text/);
  await edit(server, "a.docx", [
    ["Ana Ruiz", "Eva Gil", true],
    [`L'Hospitalet, "Perez"`, `L'Escala, "Sanz"`],
    ["Perfil", "Perfil\n\nTraductora."],
    ["oculto visible", "todo"],
  ], { to: "b.docx" });
  match(await read(server, "b.docx"), /^# Perfil\nTraductora\.\nPara Eva Gil, de L’Escala, “Sanz”/);
  const parts = partsOf(home, "b.docx");
  match(parts["docProps/core.xml"].toString(), /Factura de Eva Gil/);
  doesNotMatch(parts["word/document.xml"].toString(), /vanish/);

  await edit(server, "a.docx", [["| Luz | 40 |\n", ""]], { track_changes: true });
  match(await read(server, "a.docx"), /Importe \|\n\| Gas/);
});
