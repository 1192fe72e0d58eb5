/** FileClerk beside another tool: turn and turn about, and each must give the same answer. */
import { ok } from "node:assert/strict";
import type { Connection } from "../support/client.ts";
import { heading, median, row, spread, timed } from "./measure.ts";

export type Launch = (...args: string[]) => Promise<Connection>;

const ROUNDS = 9;

/** One go at a job: how long it took, and its answer. */
export type Attempt = () => Promise<[number, number]>;

export interface Peer {
  name: string;
  target: number;
  attempt: Attempt;
  /** For a peer too slow to run in every round. */
  rounds?: number;
  /** The share of its answer that FileClerk may leave out by design. */
  leftOut?: number;
}

export async function race(
  job: string,
  ours: Attempt,
  peers: Peer[],
  peak: () => number,
  rounds = ROUNDS,
): Promise<void> {
  const times = new Map<Attempt, number[]>(
    [ours, ...peers.map(({ attempt }) => attempt)].map((attempt) => [attempt, []]),
  );
  let answer = 0;
  for (let round = 0; round < rounds; round++) {
    const [time, found] = await ours();
    times.get(ours)!.push(time);
    answer = found;
    for (
      const { name, attempt, leftOut = 0 } of peers.filter((peer) =>
        round < (peer.rounds ?? rounds)
      )
    ) {
      const [time, theirs] = await attempt();
      const isAgreed = answer <= theirs && answer >= theirs * (1 - leftOut);
      ok(isAgreed, `${job}: FileClerk found ${answer}, and ${name} ${theirs}`);
      times.get(attempt)!.push(time);
    }
  }
  for (const { name, target, attempt } of peers) {
    const ratio = median(times.get(ours)!) / median(times.get(attempt)!);
    const verdict = `${ratio.toPrecision(2)}x${ratio > target ? " (missed)" : ""}`;
    row(
      job,
      answer,
      spread(times.get(ours)!),
      name,
      spread(times.get(attempt)!),
      verdict,
      `${target}x`,
      `${peak()} MB`,
    );
  }
}

export const peer = (
  name: string,
  target: number,
  work: () => Promise<number>,
  rounds?: number,
): Peer => ({ name, target, rounds, attempt: () => timed(work) });

export function raceHeading(): void {
  heading("Job", "Answer", "FileClerk", "Peer", "Its time", "Ratio", "Target", "Our peak");
}
