import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { listForms, WEIGHTS } from "../../lib/index/rank/word_forms.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { mail } from "../support/containers.ts";
import { docx, paragraph, zip } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";
import { find, ranked } from "../support/ranking.ts";
import { onceRead, picture } from "../support/scans.ts";

const FILES = {
  "a.pdf": pdf([
    "Contrato de arrendamiento",
    "El inquilino pagar\xe1 las penalizaciones\nsi se va antes del plazo.",
  ]),
  "b.docx": docx(paragraph("As rescisões dos contratos exigem informações e papéis.")),
  "c.txt": "Shopping\nmilk\n\nThe tenant is leaving early, and owes two penalties.\n",
  "d.txt": "東京の賃貸契約書です。\n",
  "e.txt": "我们明天在北京签合同。\n",
  "Médico/AnálisisSangre2024.bin": new Uint8Array(40),
  "old.zip": zip({
    "m.eml": mail("Hola", "Adjunto", { "póliza.docx": docx(paragraph("Seguro de la caldera")) }),
  }),
};

serverTest("other forms of a word are found, in any of the languages", FILES, async (server) => {
  const firstFor = {
    "penalización": "a.pdf",
    "PENALIZACION": "a.pdf",
    "rescisao do contrato": "b.docx",
    "informação papel": "b.docx",
    "the contract with the penalty to leave": "c.txt",
    "契約": "d.txt",
    "合同": "e.txt",
    "京 签": "e.txt",
    "análisis de sangre": "Médico/AnálisisSangre2024.bin",
    "medicos": "Médico/AnálisisSangre2024.bin",
    "calderas": "old.zip/m.eml/póliza.docx",
  };
  for (const [query, path] of Object.entries(firstFor)) {
    equal((await ranked(server, query))[0], path, query);
  }
});

serverTest("a result has its date, its best passage and the place", FILES, async (server, home) => {
  home.touch("a.pdf", "2024-03-09T12:00");
  match(
    await find(server, "inquilno penalización xilófono"),
    /Read inquilno as inquilino\.\nIn none of them: xilofono\.\n\n1\. a\.pdf \(2024-03-09 12:00\)\n {3}page 2: El inquilino pagará las penalizaciones si se va/,
  );
  match(
    await find(server, "nquilino blazo"),
    /Read nquilino as inquilino\.\nIn none of them: blazo\./,
  );
  match(await find(server, "tenant"), /^1\. c\.txt .*\n {3}line 4: .*The tenant is leaving/m);
  const [path] = await ranked(server, "caldera");
  match(await server.ask("read_file", { path }), /Seguro de la caldera/);
});

serverTest("signs in a query are text", FILES, async (server) => {
  for (
    const query of ['"tenant', "tenant OR", "tenant*", "NEAR(tenant", "terms:tenant", "-tenant"]
  ) {
    equal((await ranked(server, query))[0], "c.txt", query);
  }
  match(await find(server, '" * ^'), /^Found 0 of /);
});

serverTest("filters apply to files and to members", FILES, async (server, home) => {
  home.touch("a.pdf", "2020-01-01");
  const query = "contrato caldera";
  deepEqual((await ranked(server, query, { name: "*.docx" })).sort(), [
    "b.docx",
    "old.zip/m.eml/póliza.docx",
  ]);
  deepEqual(await ranked(server, query, { modified_before: "2021-01-01" }), ["a.pdf"]);
  equal((await ranked(server, query, { max_results: 1 })).length, 1);
  const badSize = { path: "Downloads", query, min_size: "big" };
  match(await refusal(server, "find_documents", badSize), /not a size/);
});

const filler = (topic) => `Some words about ${topic}, and then some more of them. `.repeat(60);

serverTest("words that stand together, and in a name, count for more", {
  "apart.txt": `A water pipe. ${filler("gardens")} The damage. ${filler("cars")} One claim.`,
  "together.txt": `${filler("gardens")} The claim for water damage. ${filler("cars")}`,
  "x/notes.txt": "the boiler",
  "x/boiler.txt": "the boiler",
}, async (server) => {
  deepEqual(await ranked(server, "water damage claim"), ["together.txt", "apart.txt"]);
  match(await find(server, "boiler"), /1\. x\/boiler.txt[^]*2\. x\/notes.txt.*\n.*same as in 1/);
});

serverTest("what could not be read is named", {
  "broken.pdf": "%PDF-1.4 and no more",
  "long.log": "one of very many lines in a log\n".repeat(200_000),
}, async (server) => {
  const reply = await find(server, "lines");
  match(reply, /^1\. long\.log/m);
  match(reply, /Text not indexed:\n.*: broken\.pdf\n.*too long to index whole.*: long\.log/);
  doesNotMatch(reply, /PARTIAL/);
});

serverTest("a photographed paper is ranked once it has been recognised", {
  "IMG_1.jpg": await picture("Factura de la caldera nueva\nTotal a pagar: 1.250,40 euros"),
}, async (server, home) => {
  await using blind = await home.serve(["--no-ocr"]);
  deepEqual(await ranked(blind, "calderas"), []);
  match(
    await onceRead(server, "find_documents", { path: "Downloads", query: "calderas" }),
    /digits may be misread[^]*1\. IMG_1\.jpg .*\n {3}1 \(OCR\): Factura de la caldera/,
  );
});

Deno.test("plurals and verb forms are known without their accents", () => {
  const pairs = "luz luces, animal animais, homem homens, cancion canciones, pagar pagaria, " +
    "alemao alemaes, policy policies, run running, imovel imoveis, vivir vivio";
  for (const pair of pairs.split(", ").map((pair) => pair.split(" "))) {
    for (const [typed, written] of [pair, pair.toReversed()]) {
      const vocabulary = (prefixes) => prefixes.some((p) => written.startsWith(p)) ? [written] : [];
      equal(listForms(typed, vocabulary).get(written), WEIGHTS.form, `${typed} finds ${written}`);
    }
  }
});

serverTest("a whole amount or code counts before its pieces", {
  "a.txt": `Factura del mes. ${filler("luz")} Total 9,90 euros`,
  "b.txt": "Factura 9 de 90: total 19,90 euros, 9 días",
  "c.txt": `${filler("wages")} Your Form W-2 is enclosed`,
  "d.txt": "W 2 W 2 and the form W-4, page 2",
  "e.txt": `${filler("parts")} INV-2024/0193 for 1.250,40`,
  "f.txt": "INV-2023/0193 and INV-2024/0007 for 250,40 and 1",
}, async (server) => {
  const firstFor = {
    "factura 9,90": "a.txt",
    "9.90": "a.txt",
    "form W-2": "c.txt",
    "w2": "c.txt",
    "inv-2024/0193": "e.txt",
    "2024/0193": "e.txt",
    "1250,40": "e.txt",
  };
  for (const [query, path] of Object.entries(firstFor)) {
    equal((await ranked(server, query))[0], path, query);
  }
  match(await find(server, "29,90"), /In none of them: 29,90\./);
});

serverTest("an IBAN or a phone number is found however it is spaced", {
  "a.txt": "IBAN ES91 2100 0418 4502 0005 1332, tel. +34 600 111 222",
  "b.docx": docx(paragraph("ES9121000418450200051332 o 600111222")),
  "c.pdf": pdf(["ES91-2100-0418-45-0200051332\n(600) 11.12.22"]),
  "other.txt": "ES91 2100 0418 4502 0005 1333, 600 222 111, 12345,67, 1 2 2 0 2 5 0",
}, async (server) => {
  const search = (query) => server.ask("search_in_files", { path: "Downloads", query });
  for (
    const query of [
      "ES9121000418450200051332",
      "es91 2100 0418 4502 0005 1332",
      "600111222",
      "600 11 12 22",
    ]
  ) {
    match(await search(query), /^Found 3 matches in 3 files/, query);
    deepEqual(
      (await ranked(server, query)).slice(0, 3).sort(),
      ["a.txt", "b.docx", "c.pdf"],
      query,
    );
  }
  match(await search("12202.50"), /^Found 0 /);
});

serverTest("a title is not the best passage when the text has more of the question", {
  "lease.docx": docx(
    ["Contrato de arrendamiento", filler("pisos"), "La penalización es de un mes."].map((text) =>
      paragraph(text)
    ).join(""),
  ),
}, async (server) => {
  match(await find(server, "contrato arrendamiento penalización"), /line 3: .*La penalización es/);
  match(await find(server, "arrendamiento"), /line 1: Contrato de arrendamiento Some words/);
});

serverTest("an account number that wraps onto the next line is found", {
  "a.txt": "IBAN ES91\u00a02100\u00a00418\n4502 0005 1332 tel 600.111.222\n",
  "b.txt": "> Pay to ES91 2100 0418 4502 0005 \r\n> 1332 today\r\n",
  "c.txt": "IBAN ES91 2100 0418\nand 4502 0005 1332\n",
}, async (server) => {
  const query = "ES9121000418450200051332";
  deepEqual((await ranked(server, query)).sort(), ["a.txt", "b.txt"]);
  const reply = await server.ask("search_in_files", { path: "Downloads", query });
  match(reply, /^Found 2 [^]*a\.txt:1:[^]*b\.txt:1:/);
});
