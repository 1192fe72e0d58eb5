import { deepEqual, match } from "node:assert/strict";
import { scan } from "../../scripts/support/papers/sheet.ts";
import { STATEMENT_LAYOUTS } from "../../scripts/support/papers/statement_layouts.ts";
import { makeStatement } from "../../scripts/support/papers/statements.ts";
import { seeded } from "../../scripts/support/random.ts";
import { Home, repeats } from "../support/harness.ts";
import { onceRead } from "../support/scans.ts";
import { rowsOf, select } from "./support.ts";

const CENTS = "SELECT date, CAST(round(amount * 100) AS INTEGER) FROM transactions";
const listRows = ({ rows }) => rows.map(({ date, cents }) => `${date} | ${cents}`).sort();

Deno.test("a statement in any layout gives its rows exactly", async () => {
  using home = new Home();
  await using server = await home.serve();
  for (const [seed, layout] of STATEMENT_LAYOUTS.slice(0, repeats(36)).entries()) {
    const made = await makeStatement(layout, 500 + seed);
    const path = `${seed}.pdf`;
    home.plant({ [path]: made.pdf });
    deepEqual((await select(server, path, CENTS)).sort(), listRows(made), layout.columns);
  }
});

Deno.test("a scanned statement gives its rows, and balances", async () => {
  const made = await makeStatement(STATEMENT_LAYOUTS[0], 3);
  using home = new Home({ "bank/scan.pdf": await scan(made.pdf, 200, seeded(1)) });
  await using server = await home.serve();
  const reply = await onceRead(server, "query_table", { path: "bank", sql: CENTS });
  deepEqual(rowsOf(reply).sort(), listRows(made));
  match(reply, /^From 1 statement: 1 balanced/m);
});
