/** Statements in every style give their exact total. FILECLERK_STATEMENTS sets how many are tried. */
import { deepEqual } from "node:assert/strict";
import { repeats, serverTest } from "../support/harness.ts";
import { seededStatement } from "../support/seeded_statements.ts";

const COUNT = Number(Deno.env.get("FILECLERK_STATEMENTS") ?? repeats(150));

const money = (cents) => String(cents / 100);
const hasAmount = (checks, before, cents) =>
  checks.some((line) => new RegExp(`${before} ${money(cents)}(?![.\\d]\\d)`).test(line));

/** What is wrong with the replies about one statement, if anything. */
async function faultIn({ sql, style, total, atStake, byCurrency }, ask) {
  let reply = await ask(sql);
  const checksIn = () => reply.split("\n").filter((line) => line.startsWith("Check: "));
  const expected = total + (atStake ?? 0);
  if (style.signs === "marks") {
    const signed = /ignores the signs.*which (".*_signed") has/.exec(reply)?.[1];
    if (signed && !hasAmount(checksIn(), "the total is", expected)) return `signs: ${reply}`;
    if (signed) reply = await ask(`SELECT sum(${signed}) FROM t`);
  }
  if (reply.split("\n")[1] !== money(expected)) return `not ${money(expected)}: ${reply}`;
  if (atStake !== undefined && !hasAmount(checksIn(), "with", atStake)) return `overlap: ${reply}`;
  const isTold = ([currency, cents]) => hasAmount(checksIn(), currency, cents);
  if (byCurrency && !Object.entries(byCurrency).every(isTold)) return `currencies: ${reply}`;
  // Where the files settle the matter, a check would only be noise.
  const isSettled = style.files === "one" || style.files === "two accounts";
  if (isSettled && checksIn().length > 0) return `needless check: ${reply}`;
}

serverTest("a statement's total is right, or a check has the amount", {}, async (server, home) => {
  const faults = [];
  for (let seed = 1; seed <= COUNT; seed++) {
    const statement = seededStatement(seed);
    const files = Object.entries(statement.files).map(([name, text]) => [`${seed}/${name}`, text]);
    home.plant(Object.fromEntries(files));
    const ask = async (sql) =>
      (await server.call("query_table", { path: `${seed}/*.csv`, sql })).text;
    const fault = await faultIn(statement, ask);
    if (fault) faults.push(`Seed ${seed}, ${fault}`);
  }
  deepEqual(faults.length, 0, faults.join("\n\n"));
});
