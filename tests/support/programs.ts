/** Other people's programs, which open what FileClerk makes. Under Wine they are the host's. */
import { equal } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { succeeds } from "../../scripts/support/machine.ts";
import { type Home, IS_WINE } from "./harness.ts";

/** Debian's own, which is the one that its packages are for. */
const PYTHON = "/usr/bin/python3";

export const HAS_PROGRAMS = IS_WINE || [
  [PYTHON, "-c", "import openpyxl, PIL"],
  ["7z"],
  ["qpdf", "--version"],
  ["pdftotext", "-v"],
  ["exiftool", "-ver"],
].every(([command, ...args]) => succeeds(command, ...args));

/** What a shell command prints when it is run in the Downloads folder. It must succeed. */
export async function shell(home: Home, command: string) {
  const name = crypto.randomUUID();
  const at = (ending: string) => join(home.path, `${name}.${ending}`);
  // Wine can start a program of the host but not wait for it, so the outcome comes through files.
  Deno.writeTextFileSync(
    at("sh"),
    `export PATH=/usr/bin:/bin:$PATH LC_ALL=C.UTF-8\n(${command}\n) >../${name}.out 2>&1\n` +
      `echo $? >../${name}.new && mv ../${name}.new ../${name}.status`,
  );
  const starter = IS_WINE ? ["start", "/d", home.root, "/unix"] : [];
  const [program, ...args] = [...starter, "/bin/sh", `../${name}.sh`];
  await new Deno.Command(program, { args, cwd: home.root, stdout: "null", stderr: "null" })
    .output();
  for (let tries = 0; tries < 1200 && !existsSync(at("status")); tries++) await sleep(50);
  const printed = Deno.readTextFileSync(at("out"));
  equal(Deno.readTextFileSync(at("status")).trim(), "0", printed);
  return printed;
}

/** Runs Python there, and gives what it leaves in `result`. */
export async function python(home: Home, code: string) {
  const script = `import json\nresult = None\n${code}\nprint(json.dumps(result, default=str))`;
  return JSON.parse(await shell(home, `${PYTHON} -W ignore - <<'END'\n${script}\nEND`));
}
