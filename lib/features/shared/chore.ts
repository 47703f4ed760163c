import pLimit from "p-limit";
import { log } from "@/lib/base/log";
import type { Keys } from "@/lib/store/database";

/** Short work that comes round by the clock. It reads what is due from the database, so it may run at any time. */
export type Chore = { name: string; everyMs: number; run(keys: Keys, signal: AbortSignal): Promise<void> };

const AT_ONCE = 4;

/** One agent's fault, or its slow Dograh, must not hold up the others. What fails stays due. */
export async function eachApart<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
  await pLimit(AT_ONCE).map(items, (item) =>
    work(item).catch((error: unknown) => log.error("An automatic step failed.", { error })),
  );
}
