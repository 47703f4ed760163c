import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { promote } from "@/lib/features/release/promote";
import type { Keys } from "@/lib/store/database";
import { AUTOMATION } from "@/lib/store/queries/audit";
import type { Version } from "@/lib/store/queries/versions";
import { percentOf } from "./holds";
import type { Rules } from "./rules";
import { type Weighed, weighRepair } from "./weigh-repair";

/** Publishes a survivor that nothing holds back. All is weighed once more at the last moment, the pause included. */
export async function promoteSurvivor(
  keys: Keys,
  repairId: string,
  live: Version,
  { id, decision }: Weighed,
  rules: Rules,
): Promise<void> {
  const { realCalls, replayedTurns, touchedTurns } = required(decision.coverage, "the replay's coverage");
  async function confirm(): Promise<void> {
    // By now the draft in Dograh is this release's own.
    const { survivors } = await weighRepair(keys.db, repairId, live, { hasDraft: false });
    const holds = survivors.find((survivor) => survivor.id === id)?.holds;
    if (holds?.length !== 0) throw new Refusal(holds?.[0]?.reason ?? "The patch is being replayed again.");
  }
  const why = `It passed a thorough replay on ${realCalls} real calls (the minimum is ${rules.minRealCalls}), with a confidence of ${percentOf(decision.confidence)}% (the minimum is ${rules.minConfidence}%).`;
  const evidence = { realCalls, goodTurnsTouched: touchedTurns, goodTurnsReplayed: replayedTurns };
  await promote(
    keys,
    { candidateId: id, seenLive: live.number, why },
    { name: AUTOMATION, automatic: true, evidence, confirm },
  );
}
