/** Hosts a tool's view in Chromium, against a real server. CHROMIUM names the browser. */
import { deepEqual, ok } from "node:assert/strict";
import { chromium } from "playwright-core";
import { deno } from "../../scripts/support/project.ts";

const hostScript = await deno(["bundle", "--platform=browser", "tests/browser/host_page.ts"]);

/** A page that, when it is closed, checks that it had no error and used no network. */
export async function openPage({ width = 800, theme = "light", isLocalAllowed = false } = {}) {
  const browser = await chromium.launch({
    executablePath: Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium",
  });
  const page = await browser.newPage({ viewport: { width, height: 1300 }, colorScheme: theme });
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
export async function openView(
  server,
  name,
  args,
  { isPending = false, isTextOnly = false, locale = "en-US", ...look } = {},
) {
  const { client } = server;
  const opened = await openPage(look);
  const { page } = opened;
  const { _meta } = (await client.listTools()).tools.find((tool) => tool.name === name);
  const { contents: [{ text: html }] } = await client.readResource({ uri: _meta.ui.resourceUri });
  const result = isPending ? undefined : await client.callTool({ name, arguments: args });
  const pass = (answer) =>
    isTextOnly ? { content: answer.content, isError: answer.isError } : answer;
  const chat = {
    ...opened,
    server,
    result,
    view: page.frameLocator("iframe"),
    calls: [],
    /** What the view has told the model, once there are so many messages. */
    async told(count = 1) {
      await page.waitForFunction(`told.length >= ${count}`);
      return (await page.evaluate("told")).join("\n");
    },
    /** Checks that nothing is too wide, and saves a picture if SCREENSHOTS names a folder. */
    async look(name) {
      ok(await chat.view.locator("html").evaluate((all) => all.scrollWidth <= all.clientWidth));
      const folder = Deno.env.get("SCREENSHOTS");
      const path = `${folder}/${name}-${look.theme ?? "light"}-${look.width ?? 800}.png`;
      if (folder) {
        await page.waitForTimeout(400).then(() => page.locator("iframe").screenshot({ path }));
      }
    },
    intercept: (_name, call) => call(),
    /** Shows the view anew, as when the user comes back to the conversation. */
    reopen: (shown = result) =>
      page.evaluate((given) => globalThis.host(...given), [
        html,
        look.theme ?? "light",
        args,
        shown && pass(shown),
        locale,
      ]),
  };
  await page.exposeFunction("callTool", ({ name, arguments: args }) => {
    return chat.intercept(name, async () => {
      const answer = await chat.server.client.callTool({ name, arguments: args });
      chat.calls.push(args);
      return pass(answer);
    });
  });
  await page.addScriptTag({ content: hostScript, type: "module" });
  await page.waitForFunction("globalThis.host");
  await chat.reopen();
  return chat;
}

/** Between them: both widths, both themes, mouse and keyboard, and a host that passes on only text. */
export const USERS = [
  { width: 900, theme: "light", use: (control) => control.click() },
  { width: 360, theme: "dark", isTextOnly: true, use: (control) => control.press("Enter") },
];
