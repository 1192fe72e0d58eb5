/** What a launch says on stderr about its folders and patterns. Serving never waits for it. */
import { quote } from "../base/words.ts";
import type { Scope } from "../sandbox/scope.ts";
import { explainUnavailable } from "../sandbox/unavailable.ts";
import { warn } from "./terminal.ts";

/** Enough for most people's folders. `doctor` looks further. */
const MAX_NAMES = 100_000;

export async function warnAboutLaunch(scope: Scope, patterns: string[]): Promise<void> {
  await Promise.all([...scope.roots.map(warnIfMissing), warnOfIdlePatterns(scope, patterns)]);
}

async function warnIfMissing(root: string): Promise<void> {
  try {
    await Deno.stat(root);
  } catch (error) {
    warn(`fileclerk: ${root} is not available for now: ${explainUnavailable(error)}`);
  }
}

export async function warnOfIdlePatterns(scope: Scope, patterns: string[]): Promise<void> {
  if (patterns.length === 0) return;
  const { checkExclusion } = await import("../sandbox/exclusion_check.ts");
  for (const pattern of patterns) {
    const result = await checkExclusion(pattern, scope, MAX_NAMES).catch(() => "unknown");
    if (result !== "matches nothing") continue;
    warn(`fileclerk: --exclude ${quote(pattern)} matches nothing in the allowed folders.`);
  }
}
