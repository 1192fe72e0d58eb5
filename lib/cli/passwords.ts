/** Passwords are asked for. As arguments they would stay in the shell's history. */
import type { Answer } from "../app/session.ts";
import type { Tool } from "../app/tool.ts";
import { UserError } from "../base/errors.ts";
import type { Flag, Flags } from "./command.ts";
import { askUnseen, warn } from "./terminal.ts";

const MAX_TRIES = 3;

interface Passwords {
  password?: string;
  new_password?: string;
}

export function passwordFlags({ input }: Tool): Record<string, Flag> {
  return {
    ..."password" in input && { password: { help: "Ask for the password of a locked file" } },
    ..."new_password" in input &&
      { "new-password": { help: "Ask for a password to lock the result with, or for none" } },
  };
}

/** Makes a call with the passwords that the flags ask for. At a keyboard a locked file asks too. */
export async function withPasswords(
  tool: Tool,
  flags: Flags,
  call: (passwords: Passwords) => Promise<Answer>,
): Promise<Answer> {
  const passwords: Passwords = {};
  if (flags.password) passwords.password = demand("Password:");
  if (flags["new-password"]) passwords.new_password = askForNewPassword();
  const mayAsk = "password" in tool.input && Deno.stdin.isTerminal();
  for (let tries = 0;; tries++) {
    const answer = await call(passwords);
    if (answer.advice !== "give the password" || !mayAsk || tries === MAX_TRIES) return answer;
    warn(answer.text.replace(/ Add --password.*/, ""));
    passwords.password = askUnseen("Password:");
    if (!passwords.password) return answer;
  }
}

/** A slip of the finger that nobody saw would lock the file for good. */
function askForNewPassword(): string {
  const password = demand("New password (empty for none):");
  const mustRepeat = password !== "" && Deno.stdin.isTerminal();
  if (!mustRepeat || demand("Once more:") === password) return password;
  throw new UserError("The two passwords differ. Nothing was changed.");
}

function demand(question: string): string {
  const answer = askUnseen(question);
  if (answer === undefined) throw new UserError("No password was given.");
  return answer;
}
