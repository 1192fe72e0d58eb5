import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Prompt } from "../app/tool.ts";
import { quote } from "../base/words.ts";
import type { Language } from "../text/categories.ts";

const ANSWER_IN = { en: "", es: " Answer in Spanish.", pt: " Answer in Portuguese." };

export function servePrompts(server: Server, prompts: Prompt[], language: Language): void {
  server.setRequestHandler("prompts/list", () => ({
    prompts: prompts.map(({ name, title, description, argument }) => {
      return { name, title, description, arguments: [{ ...argument, required: false }] };
    }),
  }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const prompt = prompts.find(({ name }) => name === params.name);
    if (!prompt) {
      const message = `Unknown prompt ${quote(params.name)}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const given = params.arguments?.[prompt.argument.name]?.trim();
    const subject = given
      ? JSON.stringify(given)
      : "one of my folders (list them, and ask me which)";
    const text = prompt.text(subject) + ANSWER_IN[language];
    return {
      description: prompt.description,
      messages: [{ role: "user", content: { type: "text", text } }],
    };
  });
}
