/** A chat client in a page: the official bridge, around a sandboxed frame. */
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

globalThis.told = [];

globalThis.host = async (html, theme, args, result, locale) => {
  document.documentElement.style.colorScheme = theme;
  document.body.style.margin = "0";
  globalThis.isReady = false;
  await globalThis.bridge?.close();
  document.body.replaceChildren();
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  const capabilities = { serverTools: {}, updateModelContext: { text: {} } };
  const bridge = globalThis.bridge = new AppBridge(
    null,
    { name: "test", version: "1" },
    capabilities,
    { hostContext: { theme, locale } },
  );
  bridge.oncalltool = (params) => globalThis.callTool(params);
  bridge.onupdatemodelcontext = ({ content }) => (globalThis.told.push(content[0].text), {});
  bridge.onsizechange = ({ height }) => frame.style.height = `${height}px`;
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: args });
    globalThis.isReady = true;
    if (result) await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
};
