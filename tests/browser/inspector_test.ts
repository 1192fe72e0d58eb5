/** The views in a client that is not ours. INSPECTOR names the `mcp-inspector` program. */
import { deepEqual } from "node:assert/strict";
import { join } from "node:path";
import { Home, program } from "../support/harness.ts";
import { noise } from "../support/images.ts";
import { openPage } from "./chat.ts";

const INSPECTOR = Deno.env.get("INSPECTOR");
if (!INSPECTOR) console.log("Skipping the views in MCP Inspector: INSPECTOR is not set.");

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return `${listener.addr.port}`;
}

/** Starts the Inspector on this machine, with FileClerk as its one server. */
async function startInspector(home) {
  const config = join(home.path, "servers.json");
  const fileclerk = { ...program([home.root]), env: home.env };
  Deno.writeTextFileSync(config, JSON.stringify({ mcpServers: { fileclerk } }));
  const child = new Deno.Command(INSPECTOR, {
    args: ["--web", "--config", config],
    env: {
      HOME: home.path,
      HOST: "127.0.0.1",
      CLIENT_PORT: freePort(),
      MCP_SANDBOX_PORT: freePort(),
      MCP_APP_ORIGIN_PORT: freePort(),
      MCP_AUTO_OPEN_ENABLED: "false",
      MCP_INSPECTOR_SECRET_STORE: "memory",
    },
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const address = Promise.withResolvers();
  let printed = "";
  const reading = child.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({
      write(text) {
        printed += text;
        const [url] = /http:\S+TOKEN=\S+(?=\s)/.exec(printed) ?? [];
        if (url) address.resolve(url);
      },
      close: () => address.reject(new Error(`The Inspector ended: ${printed}`)),
    }),
  );
  return {
    url: await address.promise,
    async [Symbol.asyncDispose]() {
      child.kill();
      await Promise.all([child.status, reading]);
    },
  };
}

Deno.test("both views work in MCP Inspector's Apps tab", { ignore: !INSPECTOR }, async () => {
  using home = new Home({
    "a.pdf": "a",
    "b.pdf": "b",
    "p.png": await noise(60, 40, "image/png"),
    "trips/c.mp4": "c",
  });
  const before = home.files();
  await using inspector = await startInspector(home);
  await using opened = await openPage({ width: 1400, isLocalAllowed: true });
  const { page } = opened;
  await page.goto(inspector.url);
  await page.getByRole("switch").first().click({ force: true });
  await page.getByText("Apps", { exact: true }).click();
  const view = page.frameLocator("iframe").frameLocator("iframe");
  async function open(title) {
    await page.getByText(title).first().click();
    await page.getByTestId("apps-form").getByLabel(/^path/).first().fill("Downloads");
    await page.getByTestId("open-app").click();
  }

  await open(/^Folder stat/);
  await view.getByRole("navigation").getByRole("button", { name: "trips" }).click();
  await view.getByRole("img", { name: "c.mp4" }).waitFor();

  await open(/^Organi[sz]e/);
  await view.locator(".thumbnail img").waitFor();
  await view.getByRole("checkbox", { name: "b.pdf" }).uncheck();
  await view.getByRole("button", { name: "Apply to 2" }).click();
  await view.getByRole("heading", { name: "Moved 2 files" }).waitFor();
  deepEqual(home.files(), ["Images/p.png", "PDFs/a.pdf", "b.pdf", "trips/c.mp4"]);
  await view.getByRole("button", { name: "Undo" }).click();
  await view.getByRole("heading", { name: "Undone" }).waitFor();
  deepEqual(home.files(), before);
});
