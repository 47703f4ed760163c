import type { Keys } from "@/lib/auth/sessions";
import { required } from "@/lib/input/invariant";
import type { READERS } from "./readers";

/** What the server hands to the pages, which Next bundles separately. `uploads` is the folder where files arrive. */
export type Runtime = Keys & typeof READERS & { uploads: string };

const shared = globalThis as { regraftRuntime?: Runtime };

export function provideRuntime(value: Runtime): void {
  shared.regraftRuntime = value;
}

export function runtime(): Runtime {
  return required(shared.regraftRuntime, "the server that `regraft serve` starts");
}
