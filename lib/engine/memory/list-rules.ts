import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { Operator } from "@/lib/engine/workflow/patch";
import type { FixFilter, FixRow, FixStore } from "./fix-store";
import { type RepairSource, ruleIn } from "./remember";
import { describeRule } from "./rules/rule";
import { describeSignature, shapeFromKey } from "./shape";
import { recordOf, standingOf, type TrackRecord } from "./track-record";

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
  /** The latest few of the other agents that recalled it, and how many more there are. */
  travelledTo: Stop[];
  moreStops: number;
  retired: boolean;
};

/** `first` is the position of its first fix that worked, passing over those that a person rejected. */
export type RankedRule = Pick<RuleEntry, "ruleId" | "record" | "retired"> & { first: number };

const MOST_STOPS = 5;

const OUTCOME = ["replay", "decision", "reason"] as const;

const sourceOf = ({ agentId, agentName, repairId }: FixRow): RepairSource => ({ agentId, agentName, repairId });

/** Every rule that has survived a replay or been promoted: the best record first, and retired ones last. */
export async function rankRules(store: FixStore, among: FixFilter = {}): Promise<RankedRule[]> {
  const retired = new Set(await store.retiredRuleIds());
  return [...groupedBy(await store.tallyFixes(["ruleId", ...OUTCOME], among), ({ ruleId }) => ruleId)]
    .flatMap(([ruleId, tallies]) => {
      const worked = tallies.filter(({ replay, decision }) => replay === "survived" || decision === "promoted");
      if (worked.length === 0) return [];
      const upheld = worked.filter(({ decision }) => decision !== "rejected");
      return {
        ruleId,
        first: Math.min(...(upheld.length > 0 ? upheld : worked).map(({ first }) => first)),
        record: recordOf(tallies),
        retired: retired.has(ruleId),
      };
    })
    .sort(
      (a, b) =>
        Number(a.retired) - Number(b.retired) || standingOf(b.record) - standingOf(a.record) || a.first - b.first,
    );
}

/** Puts some ranked rules, or else all, into words. It reads only the few fixes that it names. */
export async function listRules(store: FixStore, chosen?: RankedRule[], among: FixFilter = {}): Promise<RuleEntry[]> {
  const rules = chosen ?? (await rankRules(store, among));
  const origins = await store.fixesAt(rules.map(({ first }) => first));
  const recalls = await store.tallyFixes(["ruleId", "agentId", ...OUTCOME], {
    ...among,
    ruleId: { in: rules.map(({ ruleId }) => ruleId) },
    recalled: true,
  });
  const recallsOf = groupedBy(recalls, ({ ruleId }) => ruleId);
  const travels = rules.map(({ first, ...rule }) => {
    const origin = required(origins.get(first), "the rule's first fix");
    const away = recallsOf.get(rule.ruleId)?.filter(({ agentId }) => agentId !== origin.agentId) ?? [];
    const stops = [...groupedBy(away, ({ agentId }) => agentId).values()]
      .map((visits) => ({ last: Math.max(...visits.map(({ last }) => last)), record: recordOf(visits) }))
      .sort((a, b) => b.last - a.last);
    return { rule, origin, stops: stops.slice(0, MOST_STOPS), moreStops: Math.max(0, stops.length - MOST_STOPS) };
  });
  const visits = await store.fixesAt(travels.flatMap(({ stops }) => stops.map(({ last }) => last)));
  return travels.map(({ rule, origin, stops, moreStops }) => ({
    ...rule,
    operator: ruleIn(origin).operator,
    sentence: describeRule(ruleIn(origin)),
    signature: describeSignature(shapeFromKey(origin.shape)),
    origin: sourceOf(origin),
    travelledTo: stops.map(({ last, record }) => ({ ...sourceOf(required(visits.get(last), "a visit")), record })),
    moreStops,
  }));
}
