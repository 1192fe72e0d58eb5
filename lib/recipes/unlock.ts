/** A locked Office document without its password, and otherwise byte for byte as it was saved. */
import { UserError } from "../base/errors.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import { unlock } from "../formats/locked_office.ts";
import { detectFormat } from "../formats/registry.ts";
import type { JobContext } from "../jobs/context.ts";
import { readDocumentText } from "../planners/new_content.ts";
import type { Location } from "../sandbox/checked_path.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import type { Draft } from "./support/draft.ts";
import { withInput } from "./support/open.ts";

interface UnlockOrder extends Order {
  location: Location;
  name: string;
}

export async function describe(draft: Draft): Promise<void> {
  const found = await Promise.all(draft.request.inputs.map((input) => draft.list(input)));
  const files = found.flat();
  if (files.length > 1 && !draft.isForEach) {
    throw new UserError("Each file is unlocked by itself. Put {name} in to.");
  }
  await draft.each(files, async ({ entry }) => {
    const { location, name } = entry;
    const { length: size } = await readUnlocked(location, draft.job);
    const order: UnlockOrder = { recipe: "unlock", location, name };
    draft.make(draft.destination(name), { order, sources: [entry], size, parts: [] });
  });
  draft.mention("Only the password is removed. All else is kept, even what is hidden");
}

export const produce: Recipe<UnlockOrder>["produce"] = eachFile(async (order, write, job) => {
  write(await readUnlocked(order.location, job));
});

export async function verify({ order, path }: Output<UnlockOrder>, job: JobContext): Promise<void> {
  await readDocumentText(order.name, Deno.readFileSync(path), job);
}

function readUnlocked(location: Location, job: JobContext): Promise<Uint8Array> {
  return withInput(location, job, async ({ input }) => {
    if ((await detectFormat(input))?.name !== "locked") {
      throw new UserError("it has no password to remove. Leave out new_password");
    }
    return await (await unlock(input)).bytes();
  }, "unlock");
}
