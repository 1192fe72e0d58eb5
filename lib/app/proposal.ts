/** Binds a confirmation to the preview that the user saw. */
import { createHash } from "node:crypto";
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Applied } from "../changes/apply/apply.ts";
import { type LeftInPlace, pathOf, type Plan, planId } from "../changes/plan.ts";
import type { Result, Shown } from "../changes/previews.ts";
import { tickedPart } from "../changes/ticks.ts";
import { pathId } from "../sandbox/checked_path.ts";
import type { Context } from "./tool.ts";

/** Where a call of a changing tool has got to. */
export type Outcome =
  /** `unticked` counts the items that will stay. `refusal` says why it is shown and not applied. */
  | { kind: "preview"; plan: Plan; id: string; unticked: number; refusal?: string }
  | { kind: "running"; id: string }
  | { kind: "applied" } & Result;

export class Proposal {
  constructor(
    private tool: string,
    /** The call's arguments, as they were given. */
    private wording: string,
    private build: () => Promise<Plan>,
    private context: Context,
  ) {}

  async preview(): Promise<Outcome> {
    return this.#show(await this.build());
  }

  async previewAgain(id: string): Promise<Outcome> {
    if (this.context.previews.running.has(id)) return await awaitOutcome(id, this.context);
    const plan = this.#storedPlan(id);
    return await (plan ? this.#describe(plan, id) : this.preview());
  }

  /** Applies the plan with this id. One that is no longer stored must come out the same again. */
  async confirmPlan(id: string, fresh?: Plan): Promise<Outcome> {
    if (this.context.previews.running.has(id)) return await awaitOutcome(id, this.context);
    const stored = this.#storedPlan(id);
    if (stored) return await this.#apply(stored, id);
    const plan = fresh ?? await this.build();
    if (planId(plan) === id) return await this.#applyFresh(plan);
    return this.#show(plan, `the plan is no longer ${quote(id)}. This is the new one`);
  }

  /** Applies what was previewed for this request, however it was worded, or else a new plan. */
  async confirmRequest(): Promise<Outcome> {
    const { previews } = this.context;
    const byWording = previews.idFor(this.#key(this.wording));
    if (byWording) return await this.confirmPlan(byWording);
    const plan = await this.build();
    const bySubject = previews.idFor(this.#key(plan.subject));
    if (bySubject) return await this.confirmPlan(bySubject, plan);
    if (plan.needsPreview) return this.#show(plan, "the user must see a warning first");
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

  async #applyFresh(plan: Plan): Promise<Outcome> {
    const id = planId(plan);
    if (plan.actions.length === 0) return { kind: "preview", plan, id, unticked: 0 };
    if (this.context.previews.running.has(id)) return await awaitOutcome(id, this.context);
    // An undo can bring back the very plan that was applied before.
    this.context.previews.unmarkApplied(id);
    return await this.#apply(plan, id);
  }

  async #apply(plan: Plan, id: string): Promise<Outcome> {
    const part = await this.#tickedPart(plan, id);
    // Another confirmation may have passed meanwhile.
    refuseApplied(id, this.context);
    const outcome = await carryOut(part, id, "from the chat", this.context);
    const { previews } = this.context;
    if (outcome.kind !== "applied") previews.addRequest(this.#key(this.wording), id);
    // After a refusal the preview still stands, so that asking twice is not a way round it.
    else if (!isRefused(outcome)) previews.forgetRequests(id);
    return outcome;
  }

  /** A terminal has no view in which to tick things again. */
  async #tickedPart(plan: Plan, id: string): Promise<Plan> {
    const { isTerminal, viewMemory } = this.context;
    const unticked = new Set(isTerminal ? [] : await viewMemory.unticked(id));
    return unticked.size > 0 ? tickedPart(plan, (tick) => !unticked.has(tick)) : plan;
  }

  async #describe(plan: Plan, id: string, refusal?: string): Promise<Outcome> {
    const ticked = await this.#tickedPart(plan, id);
    return {
      kind: "preview",
      plan,
      id,
      unticked: plan.actions.length - ticked.actions.length,
      refusal,
    };
  }

  #show(plan: Plan, refusal?: string): Promise<Outcome> {
    const requests = [this.#key(this.wording), this.#key(plan.subject)];
    return this.#describe(plan, this.context.previews.add(plan, this.tool, requests), refusal);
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
export async function carryOut(
  plan: Plan,
  id: string,
  how: string,
  context: Context,
): Promise<Outcome> {
  const { previews, background } = context;
  const marking = { id, how, shown: previews.get(id) };
  // Marked before anything is awaited, so that two confirmations cannot both pass.
  previews.markApplied(id, how);
  if (!plan.goesOnInBackground) {
    return { kind: "applied", ...await applyMarked(plan, marking, context) };
  }
  const task = background.start(
    `apply ${id}`,
    (jobs) => applyMarked(plan, marking, { ...context, jobs }),
  );
  previews.running.set(id, task);
  return await awaitOutcome(id, context);
}

/** What came of a plan that is applied in the background, or else word that it goes on. */
async function awaitOutcome(id: string, { previews, jobs }: Context): Promise<Outcome> {
  const result = await previews.running.get(id)!.wait(jobs, Infinity).catch((error) => {
    previews.running.delete(id);
    throw error;
  });
  if (!result) return { kind: "running", id };
  previews.running.delete(id);
  if (!isRefused(result)) previews.forgetRequests(id);
  return { kind: "applied", ...result };
}

function isRefused({ plan, failures }: Result): boolean {
  return failures.size > 0 && failures.size === plan.actions.length;
}

async function applyMarked(
  plan: Plan,
  { id, how, shown }: { id: string; how: string; shown?: Shown },
  context: Context,
): Promise<Result> {
  const { previews, jobs, viewMemory } = context;
  try {
    const late = shown ? await latecomers(shown.plan, context) : [];
    const applied: Applied = plan.actions.length > 0
      ? await jobs.run("applyPlan", { ...plan, shownAs: id })
      : { failures: new Map() };
    if (applied.operation) {
      previews.markApplied(id, `${how}, as operation ${applied.operation}`);
      // After an undo the same plan may come again, and then it starts with every tick on.
      if ((await viewMemory.unticked(id)).length > 0) await viewMemory.keepUnticked(id, []);
    } else {
      previews.unmarkApplied(id, shown);
    }
    return { ...applied, plan, late, wasPreviewed: shown !== undefined };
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
