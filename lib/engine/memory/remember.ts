import { isDeepStrictEqual } from "node:util";
import type { Decision } from "@/lib/engine/gate/evidence";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Candidate } from "@/lib/engine/propose/candidate";
import type { Patch } from "@/lib/engine/workflow/patch";
import { wordsOf } from "@/lib/engine/workflow/patch";
import type { FixRow, FixStore } from "./fix-store";
import { draftsFrom, ruleFrom } from "./rules/generalise";
import { type Rule, ruleIdOf, stableId } from "./rules/rule";
import { familyOf, shapeKey, shapeOf } from "./shape";

export type RepairSource = Pick<FixRow, "agentId" | "agentName" | "repairId">;

/** A generation's candidates, with the gate's decision on each as far as it got. */
export type Replayed = { candidates: Candidate[]; decisions: Pick<Decision, "outcome">[] };

/** `none` takes a decision back. `reason` is a fixed code, never a person's own words: the proposer reads it. */
export type FixDecision =
  { decision: "promoted" | "worsened" | "rolled_back" | "none" } | { decision: "rejected"; reason: string };

/** What is attached is left out of a patch's id, so that uploading its documents does not make it another patch. */
function pointIdOf(repairId: string, patch: Patch): string {
  const within = ("edge" in patch && patch.edge) || ("before" in patch && patch.before);
  return stableId(JSON.stringify([repairId, patch.operator, patch.node, within, wordsOf(patch)]));
}

/** Needs no model. Done again for the same repair, it updates the replay's outcome and keeps people's decisions. */
export async function rememberCandidates(
  store: FixStore,
  source: RepairSource,
  brief: Brief,
  { candidates, decisions }: Replayed,
): Promise<void> {
  const { agentId, agentName, repairId } = source;
  const shape = shapeOf(brief);
  for (const [index, candidate] of candidates.entries()) {
    const recalled = await recalledRule(store, candidate, brief);
    const rule = recalled ?? ruleFrom(candidate.patch, brief);
    // Without its wording, the rule would stand for the operator's text, which is not what the person wrote.
    if (candidate.editedBy !== undefined && rule.wording === null) continue;
    const replay = decisions[index]?.outcome ?? "inconclusive";
    const row: FixRow = {
      id: pointIdOf(repairId, candidate.patch),
      family: familyOf(shape),
      shape: shapeKey(shape),
      ruleId: ruleIdOf(rule),
      rule: JSON.stringify(rule),
      agentId,
      agentName,
      repairId,
      recalled: recalled !== undefined,
      replay,
      decision: "none",
      reason: "",
      indexedIn: "",
    };
    await store.upsertFix(row, replay === "inconclusive" ? {} : { replay, indexedIn: "" });
  }
}

/** A recalled patch that a person has since edited is a rule of its own. */
async function recalledRule(store: FixStore, { patch, origin }: Candidate, brief: Brief): Promise<Rule | undefined> {
  const [row] = origin ? await store.findFixes({ ruleId: origin.ruleId }, 1) : [];
  const rule = row && ruleIn(row);
  return rule && draftsFrom(rule, brief).some((draft) => isDeepStrictEqual(draft.patch, patch)) ? rule : undefined;
}

export function ruleIn(row: FixRow): Rule {
  return JSON.parse(row.rule);
}

/** Moves a patch's point in place. Needs no model: the index follows when it next catches up. */
export async function decideFix(store: FixStore, repairId: string, patch: Patch, made: FixDecision): Promise<void> {
  await store.updateFixes({ id: pointIdOf(repairId, patch) }, { reason: "", ...made, indexedIn: "" });
}
