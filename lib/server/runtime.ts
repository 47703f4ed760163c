import type { Keys } from "@/lib/auth/sessions";
import { required } from "@/lib/input/invariant";
import type { addAgent, addCalls } from "@/lib/jobs/add-files";

/**
 * What the server hands to the pages, which Next bundles separately: the one database client, and
 * the functions whose file readers stay out of that bundle.
 */
export type Runtime = Keys & {
  addAgent: typeof addAgent;
  addCalls: typeof addCalls;
};

const shared = globalThis as { regraftRuntime?: Runtime };

export function provideRuntime(value: Runtime): void {
  shared.regraftRuntime = value;
}

export function runtime(): Runtime {
  return required(shared.regraftRuntime, "the server that `regraft serve` starts");
}
