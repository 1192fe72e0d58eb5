/** Hosts a tool's view in Chromium, against a real server. CHROMIUM names the browser. */
import { deepEqual } from "node:assert/strict";
import { chromium } from "playwright-core";
import { deno } from "../../scripts/support/project.ts";

const hostScript = await deno(["bundle", "--platform=browser", "tests/browser/host_page.ts"]);

/** A page that, when it is closed, checks that it had no error and used no network. */
export async function openPage({ width = 800, theme = "light", isLocalAllowed = false } = {}) {
  const browser = await chromium.launch({
    executablePath: Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium",
  });
  const page = await browser.newPage({ viewport: { width, height: 900 }, colorScheme: theme });
  page.setDefaultTimeout(20_000);
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error.message));
  const forbidden = isLocalAllowed ? /^https?:\/\/(?!127\.0\.0\.1:|localhost:)/ : /^https?:/;
  await page.route(forbidden, (route) => (mishaps.push(route.request().url()), route.abort()));
  return {
    page,
    async [Symbol.asyncDispose]() {
      await browser.close();
      deepEqual(mishaps, []);
    },
  };
}

/** Calls a tool and shows its view. `chat.server` can be replaced, and `chat.intercept` set. */
export async function openView(server, name, args, { isPending = false, ...look } = {}) {
  const { client } = server;
  const opened = await openPage(look);
  const { page } = opened;
  const { _meta } = (await client.listTools()).tools.find((tool) => tool.name === name);
  const { contents: [{ text: html }] } = await client.readResource({ uri: _meta.ui.resourceUri });
  const result = isPending ? undefined : await client.callTool({ name, arguments: args });
  const chat = {
    ...opened,
    server,
    result,
    view: page.frameLocator("iframe"),
    calls: [],
    intercept: (_name, call) => call(),
    /** Shows the view anew, as when the user comes back to the conversation. */
    reopen: (shown = result) =>
      page.evaluate((given) => globalThis.host(...given), [
        html,
        look.theme ?? "light",
        args,
        shown,
      ]),
  };
  await page.exposeFunction("callTool", ({ name, arguments: args }) => {
    return chat.intercept(name, async () => {
      const answer = await chat.server.client.callTool({ name, arguments: args });
      chat.calls.push(args);
      return answer;
    });
  });
  await page.addScriptTag({ content: hostScript, type: "module" });
  await page.waitForFunction("globalThis.host");
  await chat.reopen();
  return chat;
}
