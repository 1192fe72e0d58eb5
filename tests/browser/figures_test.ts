import { deepEqual, equal, match, ok } from "node:assert/strict";
import { STATEMENT_LAYOUTS } from "../../scripts/support/papers/statement_layouts.ts";
import { makeStatement } from "../../scripts/support/papers/statements.ts";
import { workbook } from "../support/documents.ts";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { openView, USERS } from "./chat.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const button = ({ view }, name) => view.getByRole("button", { name, exact: true });
const column = ({ view }, number) =>
  view.locator(`tbody td:nth-child(${number})`).allTextContents();
const chart = ({ view }, name) => view.getByRole("img", { name });
const SPENDING = `Fecha;Categoría;Importe
13/01/2025;Alquiler;11.400,00 €
14/02/2025;Supermercado;4.812,35 €
15/03/2025;Transporte;1.630,80 €
16/04/2025;Luz y gas;1.187,42 €
17/05/2025;Restaurantes;964,10 €
18/06/2025;Farmacia;212,55 €
19/06/2025;Farmacia;pendiente
`;
const BY_KIND = 'SELECT "Categoría", sum(Importe) AS Gasto FROM t GROUP BY 1 ORDER BY 2 DESC';
const statement = await makeStatement(STATEMENT_LAYOUTS[0], 1);

for (const { use, ...user } of USERS) {
  const look = { ...user, locale: "es-ES" };
  const test = (name, files, body) =>
    serverTest(`${name} (${look.width} px)`, files, body, { capabilities: WITH_VIEWS });

  test("figures are regional, sorted by value, checked and charted", {
    "gastos 2025.csv": SPENDING,
  }, async (server) => {
    await using chat = await openView(server, "query_table", {
      path: "gastos 2025.csv",
      sql: BY_KIND,
    }, look);
    await chart(chat, "Bars: Gasto by Categoría").waitFor();
    await chat.view.locator(".banner").getByText(/^Check: .*pendiente/).waitFor();
    const sums = ["11.400,00", "4812,35", "1630,80", "1187,42", "964,10", "212,55"].map((sum) =>
      `${sum}\u00a0€`
    );
    deepEqual(await column(chat, 2), sums);
    await chat.look("figures");
    await use(button(chat, "Gasto"));
    deepEqual(await column(chat, 2), sums.toReversed());
    await use(button(chat, "Categoría"));
    await use(button(chat, "Categoría"));
    equal((await column(chat, 1))[0], "Transporte");
    await use(button(chat, "Categoría"));
    deepEqual(await column(chat, 2), sums);
    await use(button(chat, "Pie"));
    await chart(chat, "Pie").waitFor();
    await chat.look("pie");
    await use(button(chat, "No chart"));
    equal(await chat.view.locator("img").count(), 0);
  });

  test(
    "months are columns or a line, in the host's theme",
    { "g.csv": SPENDING },
    async (server) => {
      const sql = "SELECT substr(Fecha, 1, 7) AS Mes, sum(Importe) AS Gasto FROM t GROUP BY 1";
      await using chat = await openView(server, "query_table", { path: "g.csv", sql }, look);
      await chart(chat, "Columns").waitFor();
      await chat.look("months");
      await use(button(chat, "Line"));
      const drawn = await chart(chat, "Line").getAttribute("src");
      const theme = look.theme === "dark" ? "light" : "dark";
      await chat.page.evaluate((theme) => globalThis.bridge.setHostContext({ theme }), theme);
      while (await chart(chat, "Line").getAttribute("src") === drawn) {
        await chat.page.waitForTimeout(20);
      }
    },
  );

  test(
    "a row opens its page, with its figure outlined",
    { "banco/enero.pdf": statement.pdf },
    async (server) => {
      const sql = "SELECT date, description, amount, file, place FROM transactions";
      await using chat = await openView(server, "query_table", { path: "banco", sql }, look);
      const opener = chat.view.getByRole("button", { name: /^Open .*enero.pdf, page 1/ }).nth(3);
      await use(opener);
      await chat.view.getByRole("img", { name: "The figure" }).waitFor();
      await chat.look("source");
      await chat.page.keyboard.press("Escape");
      equal(await chat.view.getByRole("region", { name: "Source" }).count(), 0);
      ok(await opener.evaluate((element) => element === document.activeElement));
    },
  );

  test("Save as Excel goes through a plan, and saves the sheet that was asked about", {
    "libro.xlsx": workbook("xlsx", {
      Enero: [["a", "b"], ["x", 1]],
      Febrero: [["a", "b"], ["y", 2], ["z", 3]],
    }),
  }, async (server, home) => {
    const args = { path: "libro.xlsx", sheet: "Febrero", sql: "SELECT a, b * 10 AS c FROM t" };
    await using chat = await openView(server, "query_table", args, look);
    await use(button(chat, "Save as Excel"));
    await button(chat, "Apply to 1").waitFor();
    deepEqual(home.files(), ["libro.xlsx"]);
    await chat.look("save");
    await use(button(chat, "Apply to 1"));
    match(await chat.told(), /applied plan[^]*figures\.xlsx/);
    match(
      await server.ask("query_table", { path: "figures.xlsx", sql: "SELECT * FROM t" }),
      /^a \| c\ny \| 20\nz \| 30/,
    );
    await use(button(chat, "Undo"));
    await chat.view.getByRole("heading", { name: "Undone" }).waitFor();
    deepEqual(home.files(), ["libro.xlsx"]);
  });
}

const options = { capabilities: WITH_VIEWS };

serverTest("users' text stays text, in the rows and in the chart", {
  "t.csv": `${MARKUP},year,n\n${MARKUP},2024,1\n</text><script>alert(1)</script>,2025,2\n`,
}, async (server) => {
  await using chat = await openView(server, "query_table", {
    path: "t.csv",
    sql: "SELECT * FROM t",
  });
  ok(await chart(chat, "Bars").evaluate((img) => img.decode().then(() => img.naturalWidth > 0)));
  equal((await column(chat, 1))[0], MARKUP);
  deepEqual(await column(chat, 2), ["2024", "2025"]);
  equal(await chat.view.locator("main img").count(), 1);
}, options);

serverTest("500 long rows are all shown, and the view says that there are more", {
  "t.csv": `name,n\n${
    Array.from({ length: 700 }, (_, n) => `${"word ".repeat(30)}${n},${n}`).join("\n")
  }`,
}, async (server) => {
  await using chat = await openView(server, "query_table", {
    path: "t.csv",
    sql: "SELECT * FROM t",
  });
  equal(chat.result._meta, undefined);
  await chat.view.getByRole("heading", { name: "Rows 1 to 500 of 700" }).waitFor();
  await button(chat, "n").click();
  await button(chat, "n").click();
  equal((await column(chat, 2))[0], "499");
  equal(await chat.view.locator("img, .banner").count(), 0);
}, options);

serverTest("figures that are fetched again say if the files have changed", {
  "t.csv": "a,b\nx,1\n",
}, async (server, home) => {
  await using chat = await openView(server, "query_table", {
    path: "t.csv",
    sql: "SELECT * FROM t",
  }, { isTextOnly: true });
  await chat.view.getByRole("heading", { name: "1 row" }).waitFor();
  home.plant({ "t.csv": "a,b\nx,1\ny,22\n" });
  await chat.reopen();
  await chat.view.getByText("have changed since the answer").waitFor();
  await using described = await openView(server, "query_table", { path: "t.csv" });
  await described.view.getByText("Table t: 2 rows").waitFor();
}, options);
