import { z } from "zod";
import { Refusal } from "@/lib/server/refusal";
import { findStanding } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { addRelease, findVersion, fixesMissingFrom, liveVersion } from "@/lib/store/versions";
import { requireUnmoved } from "./require-unmoved";

export const rollbackSchema = z.object({ agentId: z.string(), to: z.int(), seenLive: z.int() });

/** Publishes an earlier version's content as a new version, and answers with its number. */
export function rollBack(db: Database, input: z.infer<typeof rollbackSchema>, by: string): Promise<number> {
  const { agentId, to, seenLive } = input;
  return db.$transaction(async (tx) => {
    const target = await findVersion(tx, { agentId, number: to });
    if (!target) throw new Refusal(`This agent has no v${to}.`);
    const live = await liveVersion(tx, agentId);
    if (live.number === seenLive + 1 && live.release?.restores === to) return live.number;
    requireUnmoved(live, seenLive);
    if (target.hash === live.hash) throw new Refusal(`v${live.number} is live and already equals v${to}.`);
    for (const { candidateId } of fixesMissingFrom(live.fixes, target.fixes)) {
      const { review, outcome } = (await findStanding(tx, candidateId)) ?? {};
      if (outcome === "rejected") throw new Refusal(`v${to} holds a patch that has since failed replay.`);
      if (review?.judgement === "rejected")
        throw new Refusal(`v${to} holds a patch that ${review.by} has since rejected.`);
    }
    return addRelease(tx, live, target, { restores: to, by });
  });
}
