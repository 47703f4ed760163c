import type { z } from "zod";
import { Refusal } from "@/lib/server/refusal";
import { findStanding } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { rememberDecision } from "@/lib/store/remember-decision";
import { addRelease, findVersion, fixesMissingFrom, liveVersion } from "@/lib/store/versions";
import type { rollbackSchema } from "./release-schemas";
import { requireUnmoved } from "./require-unmoved";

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
    const returning = fixesMissingFrom(live.fixes, target.fixes);
    for (const { candidateId } of returning) {
      const { review, failedSince } = (await findStanding(tx, candidateId)) ?? {};
      if (failedSince) throw new Refusal(`v${to} holds a patch that has since failed replay.`);
      if (review?.judgement === "rejected") {
        throw new Refusal(`v${to} holds a patch that ${review.by} has since rejected.`);
      }
    }
    const number = await addRelease(tx, live, target, { restores: to, by });
    for (const { candidateId } of [...returning, ...fixesMissingFrom(target.fixes, live.fixes)])
      await rememberDecision(tx, candidateId);
    return number;
  });
}
