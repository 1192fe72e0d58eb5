/** The preview and the confirmation that every changing tool shares. */
import { createHash } from "node:crypto";
import type * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../../lib/app/tool.ts";
import { UserError } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import { pathOf, type Plan, planId, type Stay } from "../../lib/changes/plan.ts";
import { pathId } from "../../lib/sandbox/checked_path.ts";
import { confirmation } from "./fields.ts";
import { describeApplied, describePreview } from "./plan_words.ts";

type Args<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface ChangingTool<Shape extends z.ZodRawShape, Needed extends keyof Args<Shape>>
  extends Omit<Tool<Shape>, "run"> {
  /** The arguments without which there is nothing to plan. A `plan_id` stands in for them. */
  needs: Needed[];
  plan(args: Args<Shape> & Required<Pick<Args<Shape>, Needed>>, context: Context): Promise<Plan>;
}

/** A tool that only builds a plan. Showing it and applying it are done here. */
export function defineChangingTool<
  Shape extends z.ZodRawShape,
  Needed extends keyof Args<Shape> & string,
>(
  { needs, plan, input, ...tool }: ChangingTool<Shape, Needed>,
): Tool {
  return defineTool({
    ...tool,
    input: { ...input as z.ZodRawShape, ...confirmation },
    run({ confirm, plan_id: id, ...args }, context) {
      context.paths.requireFolders();
      const missing = needs.find((name) => !Object.hasOwn(args, name));
      const build = async (): Promise<Plan> => {
        if (!missing) return await plan(args as Parameters<typeof plan>[0], context);
        const cause = id
          ? `This server has no plan ${quote(id)}, as after a restart`
          : "An argument is missing";
        throw new UserError(
          `${cause}. Call again with ${context.spell(missing, "…")}, which is required.`,
        );
      };
      const proposal = new Proposal(tool.name, JSON.stringify(args), build, context);
      return confirm ? proposal.confirm(id?.trim() || undefined) : proposal.preview();
    },
  });
}

class Proposal {
  constructor(
    private tool: string,
    private wording: string,
    private build: () => Promise<Plan>,
    private context: Context,
  ) {}

  async preview(plan?: Plan): Promise<string> {
    plan ??= await this.build();
    const id = this.context.previews.add(plan, this.tool, [
      this.#key(this.wording),
      this.#key(plan.subject),
    ]);
    return describePreview(plan, id, this.context);
  }

  async confirm(named?: string): Promise<Reply | string> {
    const { previews } = this.context;
    let id = named ?? previews.idFor(this.#key(this.wording));
    let fresh: Plan | undefined;
    if (id === undefined) {
      fresh = await this.build();
      id = previews.idFor(this.#key(fresh.subject));
      if (id === undefined && fresh.needsPreview) {
        return await this.#instead("the user must see a warning first", fresh);
      }
    }
    if (id !== undefined) refuseSpent(id, this.context);
    const shown = id === undefined ? undefined : previews.get(id);
    if (shown && shown.tool !== this.tool) {
      throw new UserError(`That plan is ${shown.tool}'s. Confirm it there.`);
    }
    const plan = shown?.plan ?? fresh ?? await this.build();
    if (id !== undefined && !shown && planId(plan) !== id) {
      return await this.#instead(`the plan is no longer ${quote(id)}. This is the new one`, plan);
    }
    id ??= planId(plan);
    if (plan.actions.length === 0 && !shown) return describePreview(plan, id, this.context);
    const reply = await carryOut(plan, id, "from the chat", this.context);
    // After a refusal the preview still stands, so that asking twice is not a way round it.
    if (!reply.isError) previews.release(id);
    return reply;
  }

  async #instead(reason: string, plan: Plan): Promise<string> {
    return `Nothing was changed: ${reason}.\n\n${await this.preview(plan)}`;
  }

  #key(request: string): string {
    return createHash("sha256").update(`${this.tool} ${this.context.language} ${request}`).digest(
      "base64",
    );
  }
}

/** The plan that a view is showing. */
export function shownPlan(id: string, context: Context): Plan {
  refuseSpent(id, context);
  const shown = context.previews.get(id);
  if (!shown) throw new UserError("This plan has expired. Ask for a new preview.");
  return shown.plan;
}

function refuseSpent(id: string, { previews }: Context): void {
  const fate = previews.fateOf(id);
  if (fate) {
    throw new UserError(`Plan ${id} was already applied ${fate}. For more changes, preview again.`);
  }
}

/** Applies a plan, or a part of the one with that id, which cannot then be applied again. */
export async function carryOut(
  plan: Plan,
  id: string,
  where: string,
  context: Context,
): Promise<Reply> {
  const { previews, jobs } = context;
  const shown = previews.get(id);
  // Spent before anything is awaited, so that two confirmations cannot both pass.
  previews.spend(id, where);
  try {
    const late = shown ? await latecomers(shown.plan, context) : [];
    if (plan.actions.length === 0) {
      return { ...describeApplied(plan, { failures: new Map() }, late, context), isError: false };
    }
    const applied = await jobs.run("applyPlan", plan);
    if (applied.operation) previews.spend(id, `${where}, as operation ${applied.operation}`);
    else previews.refund(id, shown);
    return describeApplied(plan, applied, late, context);
  } catch (error) {
    previews.refund(id, shown);
    throw error;
  }
}

/** The files that have come, since the preview, into the folders that a plan went through. */
async function latecomers({ covered, actions, stays }: Plan, { jobs }: Context): Promise<Stay[]> {
  if (!covered) return [];
  const known = new Set([...actions.map(pathOf), ...stays.map(({ path }) => path)].map(pathId));
  const present = await jobs.run("filesIn", covered);
  return present.filter((path) => !known.has(pathId(path))).map((path) => ({
    path,
    reason: "it arrived after the preview",
  }));
}
