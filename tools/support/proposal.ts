/** Binds a confirmation to the preview that the user saw. */
import { createHash } from "node:crypto";
import type { Context, Reply } from "../../lib/app/tool.ts";
import { UserError } from "../../lib/base/errors.ts";
import { count, quote } from "../../lib/base/words.ts";
import { type LeftInPlace, pathOf, type Plan, planId } from "../../lib/changes/plan.ts";
import type { Shown } from "../../lib/changes/previews.ts";
import { tickedPart } from "../../lib/changes/ticks.ts";
import { pathId } from "../../lib/sandbox/checked_path.ts";
import { describeApplied, describePreview } from "./plan_words.ts";

export class Proposal {
  constructor(
    private tool: string,
    /** The call's arguments, as they were given. */
    private wording: string,
    private build: () => Promise<Plan>,
    private context: Context,
  ) {}

  async preview(): Promise<Reply> {
    return this.#show(await this.build());
  }

  async previewAgain(id: string): Promise<Reply> {
    if (this.context.previews.running.has(id)) return await outcomeOf(id, this.context);
    const plan = this.#storedPlan(id);
    return await (plan ? this.#describe(plan, id) : this.preview());
  }

  /** Applies the plan with this id. One that is no longer stored must come out the same again. */
  async confirmPlan(id: string, fresh?: Plan): Promise<Reply> {
    if (this.context.previews.running.has(id)) return await outcomeOf(id, this.context);
    const stored = this.#storedPlan(id);
    if (stored) return await this.#apply(stored, id);
    const plan = fresh ?? await this.build();
    if (planId(plan) === id) return await this.#applyFresh(plan);
    return this.#showInstead(plan, `the plan is no longer ${quote(id)}. This is the new one`);
  }

  /** Applies what was previewed for this request, however it was worded, or else a new plan. */
  async confirmRequest(): Promise<Reply> {
    const { previews } = this.context;
    const byWording = previews.idFor(this.#key(this.wording));
    if (byWording) return await this.confirmPlan(byWording);
    const plan = await this.build();
    const bySubject = previews.idFor(this.#key(plan.subject));
    if (bySubject) return await this.confirmPlan(bySubject, plan);
    if (plan.needsPreview) return this.#showInstead(plan, "the user must see a warning first");
    return await this.#applyFresh(plan);
  }

  #storedPlan(id: string): Plan | undefined {
    refuseApplied(id, this.context);
    const shown = this.context.previews.get(id);
    if (shown && shown.tool !== this.tool) {
      throw new UserError(`That plan is ${shown.tool}'s. Confirm it there.`);
    }
    return shown?.plan;
  }

  async #applyFresh(plan: Plan): Promise<Reply> {
    const id = planId(plan);
    if (plan.actions.length === 0) return describePreview(plan, id, this.context);
    if (this.context.previews.running.has(id)) return await outcomeOf(id, this.context);
    // An undo can bring back the very plan that was applied before.
    this.context.previews.unmarkApplied(id);
    return await this.#apply(plan, id);
  }

  async #apply(plan: Plan, id: string): Promise<Reply> {
    const unticked = new Set(await this.#unticked(id));
    // Another confirmation may have passed meanwhile.
    refuseApplied(id, this.context);
    const part = unticked.size > 0 ? tickedPart(plan, (tick) => !unticked.has(tick)) : plan;
    const reply = await carryOut(part, id, "from the chat", this.context);
    const { previews } = this.context;
    if (previews.running.has(id)) previews.addRequest(this.#key(this.wording), id);
    // After a refusal the preview still stands, so that asking twice is not a way round it.
    else if (!reply.isError) previews.forgetRequests(id);
    return reply;
  }

  /** A terminal has no view in which to tick them again. */
  #unticked(id: string): Promise<number[]> {
    const { isTerminal, viewMemory } = this.context;
    return isTerminal ? Promise.resolve([]) : viewMemory.unticked(id);
  }

  async #describe(plan: Plan, id: string): Promise<Reply> {
    const preview = describePreview(plan, id, this.context);
    const unticked = new Set(await this.#unticked(id));
    if (unticked.size === 0) return preview;
    const left = plan.actions.length -
      tickedPart(plan, (tick) => !unticked.has(tick)).actions.length;
    const note = `The user has unticked ${count(left, "item")} in the plan view, which will stay.`;
    return { ...preview, text: `${preview.text}\n${note}` };
  }

  #show(plan: Plan): Promise<Reply> {
    const requests = [this.#key(this.wording), this.#key(plan.subject)];
    const id = this.context.previews.add(plan, this.tool, requests);
    return this.#describe(plan, id);
  }

  async #showInstead(plan: Plan, reason: string): Promise<Reply> {
    const preview = await this.#show(plan);
    return { ...preview, text: `Nothing was changed: ${reason}.\n\n${preview.text}` };
  }

  #key(request: string): string {
    const whole = `${this.tool} ${this.context.language} ${request}`;
    return createHash("sha256").update(whole).digest("base64");
  }
}

/** The plan that a view is showing. */
export function shownPlan(id: string, context: Context): Plan {
  refuseApplied(id, context);
  const shown = context.previews.get(id);
  if (!shown) throw new UserError("This plan has expired. Ask for a new preview.");
  return shown.plan;
}

function refuseApplied(id: string, { previews }: Context): void {
  const how = previews.howApplied(id);
  if (!how) return;
  throw new UserError(`Plan ${id} was already applied ${how}. For more changes, preview again.`);
}

/** Applies a plan, or a part of the one with that id, which cannot then be applied again. */
export function carryOut(plan: Plan, id: string, how: string, context: Context): Promise<Reply> {
  const { previews, background } = context;
  const shown = previews.get(id);
  // Marked before anything is awaited, so that two confirmations cannot both pass.
  previews.markApplied(id, how);
  // Other changes can stop at the deadline and be taken up again. Half a file is worth nothing.
  if (plan.actions[0]?.kind !== "convert") return applyMarked(plan, { id, how, shown }, context);
  const task = background.start(`apply ${id}`, (jobs) => {
    return applyMarked(plan, { id, how, shown }, { ...context, jobs });
  });
  previews.running.set(id, task);
  return outcomeOf(id, context);
}

/** What came of a plan that is applied in the background, or else word that it goes on. */
async function outcomeOf(id: string, { previews, jobs, spell }: Context): Promise<Reply> {
  const reply = await previews.running.get(id)!.wait(jobs, Infinity).catch((error) => {
    previews.running.delete(id);
    throw error;
  });
  if (!reply) {
    const text = "Not finished yet: it goes on in the background, and the result will appear " +
      `whole or not at all. To learn the outcome, call this tool again with ${
        spell("plan_id", id)
      }.`;
    return { text, viewData: { kind: "preview", planId: id } };
  }
  previews.running.delete(id);
  if (!reply.isError) previews.forgetRequests(id);
  return reply;
}

async function applyMarked(
  plan: Plan,
  { id, how, shown }: { id: string; how: string; shown?: Shown },
  context: Context,
): Promise<Reply> {
  const { previews, jobs, viewMemory } = context;
  try {
    const late = shown ? await latecomers(shown.plan, context) : [];
    const since = { late, wasPreviewed: shown !== undefined };
    if (plan.actions.length === 0) {
      previews.unmarkApplied(id, shown);
      return { ...describeApplied(plan, { failures: new Map() }, since, context), isError: false };
    }
    const applied = await jobs.run("applyPlan", { ...plan, shownAs: id });
    if (applied.operation) {
      previews.markApplied(id, `${how}, as operation ${applied.operation}`);
      // After an undo the same plan may come again, and then it starts with every tick on.
      if ((await viewMemory.unticked(id)).length > 0) await viewMemory.keepUnticked(id, []);
    } else {
      previews.unmarkApplied(id, shown);
    }
    return describeApplied(plan, applied, since, context);
  } catch (error) {
    previews.unmarkApplied(id, shown);
    throw error;
  }
}

/** The files that have come, since the preview, into the folders that a plan went through. */
async function latecomers(plan: Plan, { jobs }: Context): Promise<LeftInPlace[]> {
  if (!plan.covered) return [];
  const seen = [...plan.actions.map(pathOf), ...plan.leftInPlace.map(({ path }) => path)];
  const known = new Set(seen.map(pathId));
  const present = await jobs.run("filesIn", plan.covered);
  const late = present.filter((path) => !known.has(pathId(path)));
  return late.map((path) => ({ path, reason: "it arrived after the preview" }));
}
