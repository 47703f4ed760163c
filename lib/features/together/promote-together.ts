import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { addPatches } from "@/lib/features/release/add-patches";
import { carryOut } from "@/lib/features/release/carry-out";
import type { Combination } from "@/lib/features/release/combination";
import { findCombination } from "@/lib/features/release/combination";
import { gateEvidence } from "@/lib/features/release/gate-evidence";
import type { Actor } from "@/lib/features/release/release-schemas";
import type { Keys, Queries } from "@/lib/store/database";
import type { jointPromotionSchema } from "./together-schemas";

async function combinationOf(db: Queries, repairId: string): Promise<Combination> {
  const combination = await findCombination(db, repairId);
  if (!combination) throw new Refusal("This replay is not of patches that go live together.");
  return combination;
}

/** Releases the patches that one replay passed as one version, and answers with its number. */
export async function promoteTogether(
  keys: Keys,
  input: z.infer<typeof jointPromotionSchema>,
  actor: Actor,
): Promise<number> {
  const { repairId } = input;
  return carryOut(keys, {
    ...input,
    actor,
    agentId: (await combinationOf(keys.db, repairId)).agentId,
    made: (release) => release.editId === repairId,
    async plan(db, live, source) {
      const { blocker, members, replayedId, undoneIn } = await combinationOf(db, repairId);
      if (blocker) throw new Refusal(blocker);
      const { does, ...content } = await addPatches(live, source, members);
      const [candidateId, ...companions] = members.map((member) => member.candidateId);
      const approvedBy = [...new Set(members.flatMap((member) => member.approvedBy ?? []))].join(", ") || null;
      const decided = { editId: repairId, patches: members.length, approvedBy, undoneIn };
      return {
        ...content,
        record: {
          candidateId,
          companions,
          editId: repairId,
          does: undoneIn === null ? does : `puts back what v${undoneIn} undid: it ${does}`,
          evidence: { ...decided, ...(await gateEvidence(db, replayedId)) },
        },
      };
    },
  });
}
