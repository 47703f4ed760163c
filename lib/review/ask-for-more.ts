import type { z } from "zod";
import type { Database } from "@/lib/store/database";
import { requeue } from "@/lib/store/repairs";
import type { moreSchema } from "./decision-schemas";
import { newRepair, requireIdle } from "./new-repair";

/** Starts a repair whose patches differ from all that this failure has had. */
export function askForMore(db: Database, { failureId, hint }: z.infer<typeof moreSchema>): Promise<void> {
  return db.$transaction(async (tx) => {
    const live = await requireIdle(tx, failureId);
    await requeue(tx, await newRepair(tx, live, { failureId, hint }), live.agentId, false);
  });
}
