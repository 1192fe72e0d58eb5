import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ifPossible } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";
import { inProcess, type Runner } from "../jobs/runner.ts";
import { WorkerPool } from "../jobs/worker_pool.ts";
import { type Scope, workerPermissions, writableRoots } from "../sandbox/scope.ts";
import { runJob } from "./jobs.ts";

/** In a bundle this module sits at the top, and the Worker's script keeps its folder. */
export const WORKER_SCRIPT: URL = new URL(
  import.meta.url.endsWith(".ts") ? "./worker.ts" : "./lib/app/worker.js",
  import.meta.url,
);

/** Whether jobs will run in Workers. Deno starts one only if it may read the script. */
export function canStartWorkers(): boolean {
  return WORKER_SCRIPT.protocol === "file:" && isGranted({ name: "read", path: WORKER_SCRIPT });
}

/**
 * The program's folder, if a Worker needs permission to load from it: in a package, whose script asks
 * for each part on first use, or when a link leads to it.
 */
export function findProgramToRead(): string[] {
  const folder = resolve(fileURLToPath(WORKER_SCRIPT), "../../..");
  const real = ifPossible(() => Deno.realPathSync(folder)) ?? folder;
  const isNeeded = real !== folder || WORKER_SCRIPT.pathname.endsWith("/quick-worker.js");
  return [...new Set([folder, real])].filter((path) =>
    isNeeded && isGranted({ name: "read", path })
  );
}

/**
 * Where this launch runs its jobs. A launch too narrow to start Workers runs them in process,
 * where the user's own flags are the second fence.
 */
export function startRunner(scope: Scope): Runner {
  if (canStartWorkers()) {
    return new WorkerPool(WORKER_SCRIPT, () => workerPermissions(scope, findProgramToRead()));
  }
  if (scope.readOnly) {
    for (const path of writableRoots({ ...scope, readOnly: false })) {
      Deno.permissions.revokeSync({ name: "write", path });
    }
  }
  return inProcess(runJob);
}
