import { deepEqual, equal, rejects } from "node:assert/strict";
import { Background } from "../../lib/jobs/background.ts";
import { nextTurn } from "../../lib/jobs/context.ts";
import { JobGroup } from "../../lib/jobs/group.ts";

/** A runner with three cores, whose jobs end when the test says so. */
function setUp() {
  const running = [];
  const runner = { concurrency: 3, run: () => new Promise((end) => running.push(end)) };
  const background = new Background({ runner });
  const signal = new AbortController().signal;
  const call = new JobGroup({ runner, signal, deadline: Infinity, progress() {} });
  const endJobs = () => running.splice(0).forEach((end) => end());
  return { background, call, running, endJobs };
}

const manyJobs = (jobs) => jobs.each(Array(50).fill(0), () => jobs.run("job", {}));

Deno.test("background work leaves a core free, yields to calls, and stops at the end", async () => {
  const { background, call, running, endJobs } = setUp();
  const task = background.start("key", manyJobs);
  await nextTurn();
  equal(running.length, 2);

  const otherCall = Promise.withResolvers();
  background.yieldTo(otherCall.promise);
  endJobs();
  await nextTurn();
  equal(running.length, 0);
  equal(await task.wait(call, 1), undefined);
  equal(running.length, 3, "a call that waits for the work gives it every core");

  otherCall.resolve();
  const closed = background.close();
  endJobs();
  await closed;
  equal(running.length, 0);
});

Deno.test("calls join the task with their key, and start it again once it has ended", async () => {
  const { background, call } = setUp();
  const results = [1, 2].map((value) => background.start("key", () => value).wait(call, 1000));
  deepEqual(await Promise.all(results), [1, 1]);
  const failing = background.start("key", () => Promise.reject(new Error("broken")));
  await rejects(failing.wait(call, 1000), /broken/);
});

Deno.test("a call that waits for one task gives no core to another", async () => {
  const { background, call, running, endJobs } = setUp();
  const ongoing = Promise.withResolvers();
  background.yieldTo(ongoing.promise);
  background.start("other", manyJobs);
  const task = background.start("awaited", (jobs) => jobs.run("job", {}).then(() => "done"));
  await nextTurn();
  const result = task.wait(call, 5000);
  await nextTurn();
  equal(running.length, 1);
  endJobs();
  equal(await result, "done");

  const closed = background.close();
  await nextTurn();
  endJobs();
  await closed;
});
