import type { Sessions } from "@/lib/auth/open-sessions";
import { required } from "@/lib/input/invariant";
import type { Keys } from "@/lib/server/keys";
import type { SERVICES, VIEWS } from "./areas/all";

/** What the server hands to the pages, which Next bundles separately. `uploads` is the folder where files arrive. */
export type Runtime = Keys & typeof SERVICES & { sessions: Sessions; views: typeof VIEWS; uploads: string };

const shared = globalThis as { regraftRuntime?: Runtime };

export function provideRuntime(value: Runtime): void {
  shared.regraftRuntime = value;
}

export function runtime(): Runtime {
  return required(shared.regraftRuntime, "the server that `regraft serve` starts");
}
