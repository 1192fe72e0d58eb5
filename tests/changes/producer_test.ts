/** The engine, given plans that no tool builds. */
import { deepEqual, equal, match } from "node:assert/strict";
import { applyPlan } from "../../lib/changes/apply/apply.ts";
import { hashOfBytes } from "../../lib/changes/disk/hash.ts";
import { recordReads } from "../../lib/changes/reads.ts";
import { JobContext } from "../../lib/jobs/context.ts";
import { PlanBuilder } from "../../lib/planners/plan_builder.ts";
import { produce } from "../../lib/recipes/mod.ts";
import { below, rootPath } from "../../lib/sandbox/checked_path.ts";
import { Hidden } from "../../lib/sandbox/hidden.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { undo } from "../support/changes.ts";
import { Home } from "../support/harness.ts";

/** Applies a plan that replaces a file with what `makeOrder` says of its location. */
function replace(home, name, makeOrder) {
  const scope = { roots: [home.root], exclude: [], readOnly: false };
  const base = rootPath(home.root);
  const file = below(base, name);
  const plan = new PlanBuilder({ title: "Replace", subject: "", base }, scope);
  plan.write(file, {
    order: makeOrder({ file, inner: "" }),
    reads: recordReads([file], new Hidden(scope)),
    parts: [],
    replaces: hashOfBytes(Deno.readFileSync(home.at(name))),
  });
  const limits = { cancelled: new Int32Array(1), deadline: Infinity };
  return applyPlan(plan.build(), produce, new JobContext({ scope, limits, progress() {} }));
}

Deno.test("a recipe may replace its input, and undo brings that back", async () => {
  using home = new Home({ "a.pdf": pdf(["one", "two"]) });
  const before = home.snapshot();
  const secondPage = (location) => ({
    recipe: "pdf",
    inputs: [{ location, numbers: [2], turns: 0 }],
  });
  const { sizes } = await replace(home, "a.pdf", secondPage);
  deepEqual(sizes, [Deno.statSync(home.at("a.pdf")).size]);
  await using server = await home.serve();
  match(await server.ask("read_file", { path: "a.pdf" }), /1 page[^]*two/);
  await undo(server);
  deepEqual(home.snapshot(), before);
});

Deno.test("an output that fails its check is not placed, and the reason is given", async () => {
  using home = new Home({ "a.csv": "Name,Cost\nA,1\n" });
  const before = home.snapshot();
  const { operation, failures } = await replace(home, "a.csv", (location) => {
    return {
      recipe: "table",
      make: "csv",
      tables: [{ files: [{ location, name: "a.csv" }] }],
      rows: [3],
    };
  });
  equal(operation, undefined);
  match(failures.get(0), /failed its check, and was thrown away: it has 2 rows instead of 3/);
  deepEqual(home.snapshot(), before);
  deepEqual(Object.keys(home.snapshot({ withState: true })).filter((name) => /csv/.test(name)), [
    "a.csv",
  ]);
});
