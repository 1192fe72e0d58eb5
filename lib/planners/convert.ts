/** Plans that make new files out of others, which are only read. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Plan } from "../changes/plan.ts";
import type { Recipe } from "../convert/recipe.ts";
import type { JobContext } from "../jobs/context.ts";
import { Draft, refusal } from "./convert/draft.ts";
import type { ConvertRequest } from "./convert/request.ts";

const PAGED: Recipe["make"][] = ["pdf", "jpg", "png"];

/** Job: the plan of a conversion. Every input is opened, so that most trouble shows in the preview. */
export async function planConvert(request: ConvertRequest, job: JobContext): Promise<Plan> {
  refuseIdleOptions(request);
  const { make } = request;
  const draft = new Draft(request, job);
  if (make === "zip" || make === "files") {
    const { planUnpack, planZip } = await import("./convert/archives.ts");
    await (make === "zip" ? planZip(draft) : planUnpack(draft));
  } else if (make === "xlsx" || make === "csv") {
    await (await import("./convert/tables.ts")).planTables(draft, make);
  } else {
    await (await import("./convert/pages.ts")).planPages(draft, make);
  }
  return draft.finish();
}

/** An option that would do nothing is a misunderstanding, and the result would not be as meant. */
function refuseIdleOptions({ inputs, make, to, largest, encoding }: ConvertRequest): void {
  const isPaged = PAGED.includes(make);
  for (const input of inputs) {
    const { pages, rotate = 0, sql } = input;
    if (!isPaged && (pages || rotate)) {
      throw refusal(input, "pages and rotate are only for making a .pdf, .jpg or .png");
    }
    if (rotate % 90 !== 0) throw refusal(input, "rotate must be 90, 180 or 270 degrees");
    if (sql && make !== "xlsx" && make !== "csv") {
      throw refusal(input, "sql is only for making an .xlsx or a .csv");
    }
  }
  if ((largest.pixels && !isPaged) || (largest.bytes && make !== "jpg" && make !== "png")) {
    throw new UserError(
      "max_size is for a .jpg or a .png. In pixels, as in 1600px, it also shrinks the photos that " +
        "go into a .pdf.",
    );
  }
  if (encoding && (make === "xlsx" || make === "csv")) {
    throw new UserError(
      "encoding is for the names in a ZIP. Unpack it first, then convert the table.",
    );
  }
  const fields = isPaged ? ["{name}", "{page}"] : ["{name}"];
  const typed = to.relative.match(/\{[a-z]+\}/g) ?? [];
  const unknown = typed.find((field) => !fields.includes(field));
  if (!unknown) return;
  throw new UserError(`${quote(unknown)} cannot be filled in. Use ${fields.join(" or ")}.`);
}
