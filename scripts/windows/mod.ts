/** Runs the tests with deno.exe under Wine. Its arguments, files or options, go to `deno test`. */
import { deno } from "../support/project.ts";
import { setUpWine, windowsDeno, windowsPath } from "./wine.ts";

const named = Deno.args.filter((arg) => arg.endsWith(".ts"));
const options = Deno.args.map((arg) => arg.replace(/(?<=^--junit-path=)\/.*/, windowsPath));
const everything = named.length === 0 ? ["--ignore=tests/browser", "tests"] : [];
const release = await Deno.makeTempDir({ prefix: "fileclerk-release-" });
try {
  await setUpWine();
  // The bundler is a native program, which Deno fetches only for the system that it is on.
  await deno(["run", "-A", "scripts/release.ts", "portable", "--out", release]);
  const test = ["test", "-A", "--no-check", "--cached-only", "--parallel"];
  Deno.exitCode = await windowsDeno([...test, ...options, ...everything], {
    FILECLERK_WINE: "1",
    FILECLERK_RELEASE: windowsPath(release),
  });
} catch (error) {
  console.error((error as Error).message);
  Deno.exitCode = 1;
} finally {
  await Deno.remove(release, { recursive: true });
}
