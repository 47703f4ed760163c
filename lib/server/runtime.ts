import { required } from "@/lib/base/invariant";
import type { Sessions } from "@/lib/features/accounts/open-sessions";
import type { Keys } from "@/lib/store/database";
import type { SERVICES, VIEWS } from "./features";

/** What the server hands to the pages, which Next bundles separately. `uploads` is the folder where files arrive. */
export type Runtime = Keys & typeof SERVICES & { sessions: Sessions; views: typeof VIEWS; uploads: string };

const shared = globalThis as { regraftRuntime?: Runtime };

export function provideRuntime(value: Runtime): void {
  shared.regraftRuntime = value;
}

export function runtime(): Runtime {
  return required(shared.regraftRuntime, "the server that `regraft serve` starts");
}
