/** Real folders and a real client. FILECLERK_COMMAND names an executable to test instead of the source. */
import { join } from "node:path";
import { broadly, Connection, MAIN } from "../../scripts/support/client.ts";
import { type Files, pathsIn, plant, snapshot } from "../../scripts/support/tree.ts";

export const IS_WINDOWS = Deno.build.os === "windows";
export const IS_LINUX = Deno.build.os === "linux";
/** Set by `deno task test:windows`. docs/development.md lists what Wine lacks. */
export const IS_WINE = Deno.env.has("FILECLERK_WINE");
export const HAS_SYMLINKS = !IS_WINE;
/** How often to repeat a random case. Under Wine, each look at a file is many times slower. */
export const repeats = (count: number) => IS_WINE ? Math.ceil(count / 4) : count;
/** Wine gives a file's modification time as its creation time. */
export const HAS_CREATION_TIMES = !IS_WINE;
export const IS_EXECUTABLE = Deno.env.has("FILECLERK_COMMAND");
export const WITH_VIEWS = {
  extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
};

/** The program with broad permission, as the executable has. */
export function program(args: string[]) {
  const command = Deno.env.get("FILECLERK_COMMAND");
  if (command) return { command, args };
  // Under Wine the release's bundle is tested, which also starts in half the time.
  const release = Deno.env.get("FILECLERK_RELEASE");
  return broadly(release ? join(release, "bundle", "start.js") : MAIN, args);
}

/** The manual's scoped line: permission for the folder and nothing more. */
export function scoped(folder: string, ...options: string[]) {
  const args = [
    "run",
    `--allow-read=${folder}`,
    `--allow-write=${folder}`,
    MAIN,
    ...options,
    folder,
  ];
  return { command: Deno.execPath(), args, cwd: "/" };
}

/** A scratch home with a Downloads folder in it. */
export class Home {
  path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "fileclerk-test-" }));
  root = join(this.path, "Downloads");
  env = {
    HOME: this.path,
    USERPROFILE: this.path,
    APPDATA: this.path,
    LOCALAPPDATA: this.path,
    XDG_CACHE_HOME: join(this.path, "cache"),
    XDG_CONFIG_HOME: join(this.path, ".config"),
    DENO_DIR,
  };

  constructor(files: Files = {}) {
    Deno.mkdirSync(this.root);
    this.plant(files);
  }

  at = (name: string) => join(this.root, name);
  plant = (files: Files) => plant(this.root, files);
  text = (name: string) => Deno.readTextFileSync(this.at(name));
  files = () => pathsIn(this.root).filter((name) => !name.endsWith("/"));
  snapshot = (options?: { withState: boolean }) => snapshot(this.root, options);
  touch = (name: string, time: string) =>
    Deno.utimeSync(this.at(name), new Date(time), new Date(time));

  serve(options: string[] = [], capabilities = {}) {
    return Connection.open({ ...program([...options, this.root]), env: this.env }, capabilities);
  }

  /** Runs the program on a command line. */
  run(args: string[], input = "") {
    return run({ ...program(args), env: this.env, cwd: this.path }, input);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.path, { recursive: true });
  }
}

/** A test with a Downloads folder that holds `files`, and a server on it. */
export function serverTest(
  name: string,
  files: Files,
  body,
  { options = [] as string[], ignore = false, capabilities = {} } = {},
) {
  Deno.test(name, { ignore }, async () => {
    using home = new Home(files);
    await using server = await home.serve(options, capabilities);
    await body(server, home);
  });
}

/** A program that hangs then fails its own test, instead of holding up the whole run. */
const HUNG_MS = 300_000;

export async function run({ command, ...options }, input: string | Uint8Array = "") {
  const child = new Deno.Command(command, {
    ...options,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writing = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  let isHung = false;
  const timer = setTimeout(() => {
    isHung = true;
    child.kill("SIGKILL");
  }, HUNG_MS);
  const { code, stdout, stderr } = await child.output();
  clearTimeout(timer);
  await writing;
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (isHung) throw new Error(`${options.args.join(" ")} did not end. It printed:\n${out}${err}`);
  return { code, out, err };
}

/** The text of a call that must be refused. */
export async function refusal(server: Connection, tool: string, args: Record<string, unknown>) {
  const { text, isError } = await server.call(tool, args);
  if (!isError) {
    throw new Error(`${tool} ${JSON.stringify(args).slice(0, 200)} was not refused: ${text}`);
  }
  return text;
}

export const field = (name: string, reply: string) =>
  new RegExp(`^${name}: (\\S+)$`, "m").exec(reply)![1];

/** What read_file gave, without its header and its notice. */
export const bodyOf = (reply: string) =>
  reply.slice(reply.indexOf("\n\n") + 2).replace(/\n\n\[Truncated: .*\]$/, "");

/** Deno finds its packages through the real home, which a test's server does not have. */
const DENO_DIR = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
).denoDir;
