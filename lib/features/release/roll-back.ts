import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { Keys } from "@/lib/store/database";
import { findStanding } from "@/lib/store/queries/candidates";
import { findVersion, fixesMissingFrom, sameWorkflow } from "@/lib/store/queries/versions";
import { carryOut } from "./carry-out";
import type { Actor, rollbackSchema } from "./release-schemas";
import { requireAccepted } from "./stop";

/** Publishes an earlier version's content as a new version, and answers with its number. It never waits for a draft. */
export function rollBack(keys: Keys, input: z.infer<typeof rollbackSchema>, actor: Actor): Promise<number> {
  const { agentId, to, accepted } = input;
  return carryOut(keys, {
    ...input,
    actor,
    keepDraft: true,
    // Left in the draft, a harmful patch would come back with its next publish.
    carryIntoDraft: input.carryIntoDraft ?? actor.automatic,
    made: (release) => release.restores === to,
    async plan(db, live, source) {
      const target = await findVersion(db, { agentId, number: to });
      if (!target) throw new Refusal(`This agent has no v${to}.`);
      if (sameWorkflow(target, live)) {
        throw new Refusal(`v${live.number} is live and already equals v${to} in all that a rollback restores.`);
      }
      const returning = fixesMissingFrom(live.fixes, target.fixes);
      const costs: string[] = [];
      for (const { candidateId } of returning) {
        const { review, failedSince } = (await findStanding(db, candidateId)) ?? {};
        if (failedSince) costs.push(`v${to} holds a patch that replay has since rejected.`);
        if (review?.judgement === "rejected") costs.push(`v${to} holds a patch that ${review.by} has since rejected.`);
      }
      requireAccepted([...new Set(costs)], live.number, accepted);
      const fixesRemoved = fixesMissingFrom(target.fixes, live.fixes).length;
      const evidence = {
        restores: to,
        fixesRemoved,
        fixesBroughtBack: returning.length,
        ...(accepted && { accepted: accepted.join(" ") }),
      };
      const record = { restores: to, does: `restores v${to}`, evidence };
      return { workflow: source.workflowOf(target), fixes: target.fixes, record };
    },
  });
}
