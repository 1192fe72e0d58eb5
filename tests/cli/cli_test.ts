import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pdf } from "../../scripts/support/pdf.ts";
import { field, Home, IS_WINDOWS, serverTest } from "../support/harness.ts";

Deno.test("the tools work from a terminal", async () => {
  using home = new Home({ "a.pdf": pdf(["boiler"]), "b.txt": "same", "c.txt": "same" });
  const before = home.snapshot();
  const out = async (...args) => {
    const { code, out, err } = await home.run(args);
    deepEqual([code, err], [0, ""]);
    return out;
  };
  match(await out("stats", "Downloads"), /3 files/);
  match(await out("search", "Downloads", "BOILER", "--context", "0"), /a.pdf:page 1:boiler/);
  match(await out("find", "Downloads", "*.txt", "--max-results=1"), /Found 2 files[^]*--offset 1/);
  match(await out("duplicates", "Downloads"), /1 extra copy/);
  match(await out("read", "Downloads/a.pdf", "--pages", "1"), /boiler/);
  equal(await out("calc", "-2^2", "+", "1"), "-3\n");
  const id = field("plan_id", await out("organize", "Downloads", "--lang", "es"));
  match(
    await out("organize", "Downloads", "--lang", "es", "--confirm", "--plan-id", id),
    /Documentos[\\/]b.txt/,
  );
  match(await out("undo", "Downloads"), /^Preview[^]*--confirm/);
  await out("undo", "Downloads", "--confirm");
  deepEqual(home.snapshot(), before);
});

Deno.test("help, the version and exit codes are conventional", async () => {
  using home = new Home();
  match((await home.run(["--version"])).out, /^fileclerk \d+\.\d+\.\d+\n$/);
  match(
    (await home.run(["--help"])).out,
    /--read-only[^]*install[^]*search FOLDER TEXT[^]*empty-trash/,
  );
  match((await home.run(["search", "--help"])).out, /^Usage: fileclerk search[^]*--max-results N/);
  const failures = [
    [["--colour"], 2, /Unknown option/],
    [["--lang", "Català"], 0, /English is used/],
    [["organize", "Downloads", "--lang", "fr"], 2, /en, es, pt/],
    [["search", "Downloads"], 2, /TEXT is missing/],
    [["find", "Downloads", "--sort", "colour"], 2, /sort/],
    [["stats", "nowhere"], 1, /does not exist/],
    [["calc", "1/0"], 1, /zero/],
  ];
  for (const [args, expected, cause] of failures) {
    const { code, out, err } = await home.run(args);
    deepEqual([code, out], [expected, ""]);
    match(err, cause);
  }
});

Deno.test(
  "a name or a text cannot send control codes to the terminal",
  { ignore: IS_WINDOWS },
  async () => {
    using home = new Home({ "\x1b[2J.txt": "word \x1b]0;title\x07 \x9b31m \u202e" });
    for (
      const args of [["search", "Downloads", "word"], ["read", home.at("\x1b[2J.txt")], [
        "read",
        "\x1b[2J",
      ]]
    ) {
      const { out, err } = await home.run(args);
      match(out + err, /\\u001b/);
      doesNotMatch(out + err, /[^\P{Cc}\n]|\u202e/u);
    }
  },
);

serverTest(
  "empty-trash shows what will go, and asks first",
  { "a.txt": "12345", "b.txt": "" },
  async (server, home) => {
    await server.ask("trash_files", { paths: ["a.txt"], confirm: true });
    const isKept = () =>
      Object.keys(home.snapshot({ withState: true })).some((name) => name.endsWith("a.txt"));
    for (const answer of ["", "\n", "no\n"]) {
      match(
        (await home.run(["empty-trash", "Downloads"], answer)).out,
        /a.txt \(5 B\)[^]*Nothing was deleted/,
      );
      ok(isKept());
    }
    match((await home.run(["empty-trash", "Downloads"], "sí\r\n")).out, /Deleted 1 file/);
    ok(!isKept());
    match(await server.ask("undo", { confirm: true }), /a.txt: the trash has been emptied/);
  },
);

Deno.test("stats --html saves one page, and replaces no file but an earlier map", async () => {
  using home = new Home({ "a.pdf": "x", "mine.html": "mine" });
  for (const _ of [1, 2]) {
    equal((await home.run(["stats", "Downloads", "--html", "map.html"])).code, 0);
  }
  const page = Deno.readTextFileSync(join(home.path, "map.html"));
  match(page, /"name":"a.pdf"/);
  doesNotMatch(page, /https?:|\bsrc=/);
  equal((await home.run(["stats", "Downloads", "--html", home.at("mine.html")])).code, 1);
  equal(home.text("mine.html"), "mine");
});

Deno.test("a mistyped command gets a suggestion, and a folder's name is still served", async () => {
  using home = new Home();
  const slips = { serach: "search", instal: "install", organise: "organize", Doctor: "doctor" };
  for (const [typed, meant] of Object.entries(slips)) {
    const { code, out, err } = await home.run([typed, "x"]);
    deepEqual([code, out], [2, ""]);
    match(err, new RegExp(`Did you mean "${meant}"`));
  }
  Deno.mkdirSync(join(home.path, "lists"));
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
  for (const folder of ["lists", "photos", "./serach", join(home.path, "USB", "serach")]) {
    const { code, out } = await home.run([folder], ping);
    deepEqual([code, JSON.parse(out).id], [0, 1]);
  }
});
