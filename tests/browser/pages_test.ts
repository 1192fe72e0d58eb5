/** A plan shows what it would make, before anything is written. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { PDFDocument } from "@cantoo/pdf-lib";
import { pdf } from "../../scripts/support/pdf.ts";
import { docx, paragraph, workbook } from "../support/documents.ts";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { picture } from "../support/scans.ts";
import { openView, USERS } from "./chat.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const image = ({ view }, name) => view.getByRole("img", { name, exact: true });
const letter = await docx(paragraph("The rent is 900 euros a month.") + paragraph("Yours, Ana"));
const receipt = await picture("Name: Ana Ruiz\nSigned:");

async function makeForm() {
  const document = await PDFDocument.create();
  document.addPage([595, 842]).drawText("Cover", { x: 72, y: 760 });
  const page = document.addPage([595, 842]);
  page.drawText("Name:\nAccount: ES91 2100 0418 4502 0005 1332\nSigned:", {
    x: 72,
    y: 760,
    size: 13,
    lineHeight: 40,
  });
  document.getForm().createTextField("name").addToPage(page, {
    x: 130,
    y: 754,
    width: 200,
    height: 20,
  });
  document.addPage([595, 842]).drawText("Again: ES91 2100 0418 4502 0005 1332", {
    x: 72,
    y: 200,
    size: 13,
  });
  return await document.save();
}
const form = await makeForm();

/** In shares of its page. */
const placeOf = (outline) =>
  outline.evaluate(({ style }) => [style.left, style.top].map((side) => parseFloat(side) / 100));

for (const { use, ...look } of USERS) {
  const test = (name, files, body) =>
    serverTest(`${name} (${look.width} px)`, files, body, { capabilities: WITH_VIEWS });

  test(
    "an edited PDF opens at its first change, with each kind marked",
    { "form.pdf": form },
    async (server, home) => {
      const before = home.snapshot({ withState: true });
      await using chat = await openView(server, "edit_pdf", {
        path: "form.pdf",
        fields: [{ name: "name", value: "Ana Ruiz" }],
        stamps: [{ text: "A. Ruiz", near: "Signed:" }],
        redact: ["iban"],
        new_password: "secret",
      }, look);
      await chat.view.getByText("3 pages, 2 changed").waitFor();
      for (const kind of ["Stamp", "Redaction"]) await image(chat, kind).first().waitFor();
      const [left, top] = await placeOf(image(chat, "Filled field"));
      ok(Math.abs(left - 130 / 595) < 0.01 && Math.abs(top - 68 / 842) < 0.01);
      await chat.look("pages");
      await use(chat.view.getByRole("button", { name: "Next changed page" }));
      await image(chat, "Page 3 of 3").waitFor();
      await use(chat.view.getByRole("button", { name: "Enlarge Page 3" }));
      ok((await image(chat, "Page 3 of 3").boundingBox()).width >= 900);
      await chat.look("enlarged");
      deepEqual(home.snapshot({ withState: true }), before);
      await use(chat.view.getByRole("button", { name: "Apply" }));
      await chat.view.getByRole("heading", { name: "Made 1 file" }).waitFor();
      equal(await chat.view.locator(".pages").count(), 0);
    },
  );

  test("a Word edit and an Excel edit show their differences, as text", {
    "carta.docx": letter,
    "gastos.xlsx": workbook("xlsx", { Enero: [["Concepto", "Importe"], ["Luz", 80]] }),
  }, async (server) => {
    const edits = [{ old_text: "900", new_text: `950 ${MARKUP}` }];
    await using word = await openView(server, "edit_file", { path: "carta.docx", edits }, look);
    await word.view.locator("del").getByText("900").waitFor();
    await word.view.locator(".added").getByText("onerror=alert(1)").waitFor();
    equal(await word.view.locator("img").count(), 0);
    await word.look("word");
    await use(word.view.getByRole("button", { name: "Apply" }));
    await word.view.getByRole("heading", { name: "Changed 1 file", exact: true }).waitFor();
    await use(word.view.getByRole("button", { name: "Undo" }));
    await word.view.getByText("changed back").waitFor();

    const cells = [{ cell: "B2", value: 95 }, { cell: "A3", value: MARKUP }];
    await using excel = await openView(server, "edit_file", { path: "gastos.xlsx", cells }, look);
    await excel.view.locator(".line").filter({ hasText: /B2.*80 → 95/ }).waitFor();
    await excel.view.locator("ins").getByText(MARKUP).waitFor();
    await excel.look("excel");
  });
}

const options = { capabilities: WITH_VIEWS };

serverTest("of 200 pages, only those in sight are drawn", {
  "long.pdf": pdf(Array.from({ length: 200 }, (_, n) => `Sheet ${n + 1}`)),
}, async (server) => {
  const inputs = [{ path: "long.pdf", pages: "2-" }, { path: "long.pdf", pages: "1", rotate: 90 }];
  await using chat = await openView(server, "convert_files", { inputs, to: "b.pdf" });
  await image(chat, "Page 1 of 200").waitFor();
  await chat.view.getByRole("group", { name: "Pages" }).evaluate((all) => all.scrollBy(0, 1e6));
  const { width, height } = await image(chat, "Page 200 of 200").evaluate((page) =>
    page.decode().then(() => ({ width: page.width, height: page.height }))
  );
  ok(width > height);
  ok(chat.calls.filter(({ page }) => page).length <= 6);
}, options);

serverTest("each of several files can be chosen, and a letter and a chart are shown", {
  "a.pdf": pdf(["one", "two"]),
  "t.csv": "kind,sum\na,1\nb,2\n",
}, async (server) => {
  await using chat = await openView(server, "convert_files", {
    inputs: [{ path: "a.pdf" }],
    to: "{page}.png",
  });
  await image(chat, "Page 1 of 1").waitFor();
  await chat.view.getByRole("combobox").selectOption({ label: "2.png" });
  while (!chat.calls.some(({ output, page }) => output === 1 && page)) {
    await chat.page.waitForTimeout(20);
  }
  for (
    const [tool, args] of [
      ["write_file", { path: "carta.pdf", content: "# Hola\n\nUna carta." }],
      ["convert_files", { inputs: [{ path: "t.csv" }], to: "t.svg", chart: "pie" }],
    ]
  ) {
    await using other = await openView(server, tool, args);
    await image(other, "Page 1 of 1").waitFor();
  }
}, options);

serverTest(
  "a redacted photo has its mark where the words were",
  { "r.jpg": receipt },
  async (server) => {
    await using chat = await openView(server, "edit_pdf", { path: "r.jpg", redact: ["Ana Ruiz"] });
    const [left, top] = await placeOf(image(chat, "Redaction").first());
    ok(Math.abs(left - 0.21) < 0.04 && Math.abs(top - 0.32) < 0.04, `${left}, ${top}`);
  },
  options,
);
