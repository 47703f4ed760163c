import type { z } from "zod";
import { withoutCards } from "@/lib/base/privacy/cards";
import type { Database } from "@/lib/store/database";
import { requeue } from "@/lib/store/queries/repairs";
import type { moreSchema } from "./decision-schemas";
import { newRepair, requireIdle } from "./new-repair";

/** Starts a repair whose patches differ from all that this failure has had, and answers with its id. */
export function askForMore(db: Database, { failureId, hint }: z.infer<typeof moreSchema>): Promise<string> {
  return db.$transaction(async (tx) => {
    const live = await requireIdle(tx, failureId);
    const repair = await newRepair(tx, live, { failureId, hint: withoutCards(hint) });
    await requeue(tx, repair, live.agentId, false);
    return repair.id;
  });
}
