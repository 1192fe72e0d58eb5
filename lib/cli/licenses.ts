import type { Command } from "./command.ts";
import { say } from "./terminal.ts";

export const licenses: Command = {
  name: "licenses",
  operands: "",
  summary: "Print the licences of FileClerk and of all that it includes",
  flags: {},
  async run() {
    const { LICENCE, NOTICES } = await import("./licence_texts.ts");
    say(`${LICENCE}\n${NOTICES}`);
    return 0;
  },
};
