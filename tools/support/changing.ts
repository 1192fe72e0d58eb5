/** What every changing tool shares: its arguments lead to a preview or to a confirmation. */
import type * as z from "zod";
import { Proposal } from "../../lib/app/proposal.ts";
import { type Context, defineTool, type Tool } from "../../lib/app/tool.ts";
import { UserError } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import type { Plan } from "../../lib/changes/plan.ts";
import { addChangedPage } from "./changed_page.ts";
import { confirmation } from "./fields.ts";
import { describeOutcome } from "./plan_words.ts";

type Args<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface ChangingTool<Shape extends z.ZodRawShape, Needed extends keyof Args<Shape>>
  extends Omit<Tool<Shape>, "run"> {
  /** The arguments without which there is nothing to plan. A `plan_id` stands in for them. */
  needs: Needed[];
  /** Arguments of which any one will do in their place. */
  instead?: (keyof Args<Shape> & string)[];
  plan(args: Args<Shape> & Required<Pick<Args<Shape>, Needed>>, context: Context): Promise<Plan>;
}

/** A tool that only builds a plan. Showing it and applying it are done here. */
export function defineChangingTool<
  Shape extends z.ZodRawShape,
  Needed extends keyof Args<Shape> & string,
>(
  { needs, instead = [], plan, input, ...tool }: ChangingTool<Shape, Needed>,
): Tool {
  return defineTool({
    ...tool,
    input: { ...input as z.ZodRawShape, ...confirmation },
    async run({ confirm, plan_id, ...args }, context) {
      context.paths.requireFolders();
      const id = plan_id?.trim() || undefined;
      const isGiven = (name: string): boolean => Object.hasOwn(args, name);
      const missing = instead.some(isGiven) ? undefined : needs.find((name) => !isGiven(name));
      const build = async (): Promise<Plan> => {
        if (!missing) return await plan(args as Parameters<typeof plan>[0], context);
        const cause = id
          ? `This server has no plan ${quote(id)}, as after a restart`
          : "An argument is missing";
        const needed = [missing, ...instead].map((name) => context.spell(name, "…")).join(" or ");
        throw new UserError(`${cause}. Call again with ${needed}, which is required.`);
      };
      const proposal = new Proposal(tool.name, JSON.stringify(args), build, context);
      const outcome = confirm
        ? await (id ? proposal.confirmPlan(id) : proposal.confirmRequest())
        : await (id && missing ? proposal.previewAgain(id) : proposal.preview());
      return await addChangedPage(describeOutcome(outcome, context), outcome, context);
    },
  });
}
