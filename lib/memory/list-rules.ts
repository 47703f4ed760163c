import { required } from "@/lib/input/invariant";
import type { Operator } from "@/lib/workflow/patch";
import type { FixRow, FixStore } from "./fix-store";
import { type RepairSource, ruleIn } from "./remember";
import { describeRule } from "./rules/rule";
import { describeSignature, shapeFromKey } from "./shape";
import { groupedBy, recordOf, standingOf, type TrackRecord } from "./track-record";

/** An agent, with its latest repair that tried the rule and the rule's record there. */
export type Stop = RepairSource & { record: TrackRecord };

export type RuleEntry = {
  ruleId: string;
  operator: Operator;
  sentence: string;
  /** The signature that it first fixed, in words. */
  signature: string;
  origin: RepairSource;
  record: TrackRecord;
  /** The other agents that recalled it. */
  travelledTo: Stop[];
  retired: boolean;
};

/** Every rule that has survived a replay or been promoted: the best record first, and retired ones last. */
export async function listRules(store: FixStore): Promise<RuleEntry[]> {
  const retired = new Set(await store.retiredRuleIds());
  const sourceOf = ({ agentId, agentName, repairId }: FixRow): RepairSource => ({ agentId, agentName, repairId });
  return [...groupedBy(await store.findFixes({}), ({ ruleId }) => ruleId)]
    .flatMap(([ruleId, rows]): RuleEntry[] => {
      const first = rows.find(({ replay, decision }) => replay === "survived" || decision === "promoted");
      if (!first) return [];
      const rule = ruleIn(first);
      const away = rows.filter(({ recalled, agentId }) => recalled && agentId !== first.agentId);
      const travelledTo = [...groupedBy(away, ({ agentId }) => agentId).values()].map((visits) => ({
        ...sourceOf(required(visits.at(-1), "a visit")),
        record: recordOf(visits),
      }));
      return [
        {
          ruleId,
          operator: rule.operator,
          sentence: describeRule(rule),
          signature: describeSignature(shapeFromKey(first.shape)),
          origin: sourceOf(first),
          record: recordOf(rows),
          travelledTo,
          retired: retired.has(ruleId),
        },
      ];
    })
    .sort((a, b) => Number(a.retired) - Number(b.retired) || standingOf(b.record) - standingOf(a.record));
}
