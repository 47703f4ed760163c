import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import type { Person } from "@/lib/base/permissions";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { otherAgentsUsing } from "@/lib/dograh/documents/other-agents";
import { withReplacedDocument } from "@/lib/dograh/documents/plan-upload";
import type { Keys } from "@/lib/store/database";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { findFailure } from "@/lib/store/queries/failures";
import { carryOut } from "./carry-out";
import type { Actor, replacementSchema } from "./release-schemas";
import { findStaleCopy } from "./stale-copy";
import { requireSeen } from "./uploads";

type Asker = Actor & Pick<Person, "client">;

/** One Dograh may serve several clients, and a person who is kept to one learns no name of another's. */
async function othersUsing(keys: Keys, agentId: string, ids: string[], { client }: Asker): Promise<string[]> {
  const { dograh, workflowId } = required(await openDograh(keys, agentId), "the connection");
  const others = await otherAgentsUsing(dograh, workflowId, ids);
  if (client === null) return others.map(({ name }) => name);
  const own = await keys.db.dograhLink.findMany({
    where: { agent: { client }, connection: { links: { some: { agentId } } } },
  });
  const named = others.filter(({ id }) => own.some((link) => link.workflowId === id)).map(({ name }) => name);
  const rest = others.length - named.length;
  return rest > 0 ? [...named, counted(rest, "agent that is not yours", "agents that are not yours")] : named;
}

/**
 * Releases the live version with the verified document in place of Dograh's stale copy, and answers with its number.
 * That copy stays in Dograh, for a rollback and for the other agents that use it.
 */
export async function replaceStaleCopy(
  keys: Keys,
  input: z.infer<typeof replacementSchema>,
  actor: Asker,
): Promise<number> {
  const { failureId } = input;
  const failure = await findFailure(keys.db, { id: failureId });
  if (!failure) throw new Refusal("This failure no longer exists.");
  const { agentId } = failure;
  return carryOut(keys, {
    ...input,
    actor,
    agentId,
    made: (release) => release.replacedFor === failureId,
    async plan(db, live, source) {
      const stale = await findStaleCopy(db, failureId);
      if (!stale)
        throw new Refusal(`v${live.number} is live, and has no stale copy of a document behind this failure.`);
      const { copy, ids, names } = stale;
      const [fresh = ""] = await source.documentIds([copy.document]);
      if (!input.upload?.includes(copy.hash))
        requireSeen(
          [copy],
          live.number,
          { actor },
          { names, otherAgents: await othersUsing(keys, agentId, ids, actor) },
        );
      return {
        workflow: withReplacedDocument(source.workflowOf(live), ids, fresh),
        fixes: live.fixes,
        record: {
          replacedFor: failureId,
          does: `replaces Dograh's copy of ${copy.document} with the verified one`,
          evidence: { failureId, document: copy.document },
        },
      };
    },
  });
}
