/** The table of recipes, and the two jobs that they serve: to plan and to produce. */
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Plan } from "../changes/plan.ts";
import type { Producer } from "../changes/producer.ts";
import { writeDurably } from "../fs/write.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { type Location, nameOf } from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import type { Maker, Recipe } from "./recipe.ts";
import { type ConvertRequest, type Option, refuseIdleOptions } from "./request.ts";

interface Listed {
  /** What a plan's title starts with. */
  verb: string;
  /** Of the names that it makes. A folder's is a slash. */
  endings: string[];
  options: Option[];
  load(): Promise<Recipe>;
}

const RECIPES: Record<string, Listed> = {
  zip: {
    verb: "Zip",
    endings: ["zip"],
    options: ["encoding", "password"],
    load: () => import("./zip.ts"),
  },
  unpack: {
    verb: "Unpack",
    endings: ["/"],
    options: ["encoding"],
    load: () => import("./unpack.ts"),
  },
  pdf: {
    verb: "Convert",
    endings: ["pdf"],
    options: ["pages", "pixels", "bytes", "encoding", "sql", "scans", "password"],
    load: () => import("./pdf.ts"),
  },
  picture: {
    verb: "Convert",
    endings: ["jpg", "jpeg", "png"],
    options: ["pages", "pixels", "bytes", "encoding"],
    load: () => import("./picture.ts"),
  },
  table: {
    verb: "Convert",
    endings: ["xlsx", "csv"],
    options: ["sql"],
    load: () => import("./table.ts"),
  },
  chart: {
    verb: "Chart",
    endings: ["svg"],
    options: ["sql"],
    load: () => import("./chart.ts"),
  },
  unlock: {
    verb: "Unlock",
    endings: [],
    options: ["encoding"],
    load: () => import("./unlock.ts"),
  },
};

/** Job: the plan of a conversion. */
export async function planConvert(request: ConvertRequest, job: JobContext): Promise<Plan> {
  const { verb, options, load } = chooseRecipe(request);
  refuseIdleOptions(request, options);
  const { Draft } = await import("./support/draft.ts");
  const draft = new Draft(request, verb, job);
  await (await load()).describe(draft);
  return draft.finish();
}

function chooseRecipe(request: ConvertRequest): Listed {
  const { to, toIs, chart } = request;
  if (unlocksOffice(request)) return RECIPES.unlock!;
  const ending = toIs === "typed as a folder" ? "/" : extensionOf(nameOf(to)) || "/";
  if (chart && (ending === "png" || ending === "svg")) return RECIPES.chart!;
  if (chart) {
    throw new UserError(
      `Cannot make ${quote(nameOf(to))}: a chart's name must end in .png or .svg.`,
    );
  }
  const listed = Object.values(RECIPES).find(({ endings }) => endings.includes(ending));
  if (listed || toIs === "a folder") return listed ?? RECIPES.unpack!;
  const endings = Object.values(RECIPES).flatMap(({ endings }) => endings).filter((one) =>
    one !== "/"
  );
  throw new UserError(
    `Cannot make ${quote(nameOf(to))}: its name must end in .${
      endings.join(", .")
    }, or in / to unpack.`,
  );
}

/** Each output is of its input's own kind, so no conversion is meant. */
function unlocksOffice({ inputs, to, isUnlocking = false }: ConvertRequest): boolean {
  const ending = extensionOf(nameOf(to));
  const isOfKind = ({ file, inner }: Location): boolean =>
    extensionOf(inner || nameOf(file)) === ending;
  return isUnlocking && /^(doc|xls|ppt)[xm]$/.test(ending) &&
    inputs.every(({ location, glob, sql }) =>
      !sql && (glob?.matches ?? [{ location }]).every(({ location }) => isOfKind(location))
    );
}

/** Makes the outputs of one group, and reads each back. */
export const produce: Producer = async (outputs, job) => {
  const { order, path } = outputs[0]!;
  if (order.bytes) return writeDurably(path, order.bytes);
  const recipe: Maker = await (RECIPES[order.recipe]?.load() ?? import("./editing/edit_pdf.ts"));
  await recipe.produce(outputs, job);
  try {
    for (const output of outputs) await recipe.verify(output, job);
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    throw new UserError(`the result failed its check, and was thrown away: ${reasonOf(error)}`);
  }
};
