import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import type { Asking } from "@/lib/features/shared/view";
import type { Queries } from "@/lib/store/database";
import { countWithin, findLabels } from "@/lib/store/queries/labels/count-labels";
import { goalKey, goalLabel } from "@/lib/store/queries/labels/label-keys";
import { agentsOf } from "@/lib/store/queries/subjects";
import { stored } from "@/lib/store/stored/stored";
import type { Unit } from "./period";
import { periodBefore, split } from "./period";
import type { Releases } from "./rate-figures";
import { releasesIn } from "./rate-figures";
import { releasesOf } from "./release-history";
import type { Figure } from "./rows-query";
import { figure } from "./rows-query";
import type { Scope, ScopeParams } from "./scope";
import { idsIn, scopeOf } from "./scope";
/** The goal's rate is `met` out of `met` and `missed` together. */
export type GoalRate = Record<"met" | "missed" | "inconclusive", Figure>;

export type GoalFigures = {
  /** Every goal of one agent, or the first of each of several. `before` is for as many days just before the period. */
  rows: (GoalRate & { key: string; name: string; agent: { id: string; name: string }; before: GoalRate })[];
  /** For one agent: the goal that the address names, or else its first. */
  trend: { key: string; unit: Unit; points: (GoalRate & Releases & { label: string })[] } | null;
};

const OUTCOMES = ["met", "missed", "inconclusive"] as const;

type Subject = { agentId: string; goal: Goal; labelIds: Map<GoalOutcome, number> };

async function subjectsIn(db: Queries, scope: Scope): Promise<Subject[]> {
  const agents = await db.agent.findMany({ where: { id: { in: idsIn(scope) } }, select: { id: true, goals: true } });
  const goalsOf = new Map(agents.map(({ id, goals }) => [id, stored("goals", goals)]));
  const subjects: Subject[] = [];
  for (const agentId of idsIn(scope))
    for (const goal of goalsOf.get(agentId)?.slice(0, scope.agentId ? undefined : 1) ?? []) {
      const keys = OUTCOMES.map((outcome) => goalLabel(goal, outcome));
      const labels = await findLabels(db, agentId, keys);
      const ids = OUTCOMES.flatMap((outcome) => {
        const label = labels.get(goalLabel(goal, outcome));
        return label ? [[outcome, label.id] as const] : [];
      });
      subjects.push({ agentId, goal, labelIds: new Map(ids) });
    }
  return subjects;
}

async function ratesIn(db: Queries, subjects: Subject[], scope: Scope): Promise<(subject: Subject) => GoalRate> {
  const ids = subjects.flatMap(({ labelIds }) => [...labelIds.values()]);
  const counts = await countWithin(db, ids, scope.period);
  return ({ agentId, goal, labelIds }) => {
    const of = (outcome: GoalOutcome): Figure => {
      const filter = { list: "goals", goal: goalKey(goal), outcome } as const;
      return figure(counts.get(labelIds.get(outcome) ?? -1) ?? 0, { ...scope, agentId }, filter);
    };
    return { met: of("met"), missed: of("missed"), inconclusive: of("inconclusive") };
  };
}

async function trendOf(db: Queries, subject: Subject, scope: Scope): Promise<GoalFigures["trend"]> {
  const releases = await releasesOf(db, scope);
  const { unit, parts } = split(scope.period, "day");
  const points = parts.map(async (period) => {
    const part = { ...scope, period };
    return { label: period.label, ...(await ratesIn(db, [subject], part))(subject), ...releasesIn(releases, part) };
  });
  return { key: goalKey(subject.goal), unit, points: await Promise.all(points) };
}

export async function goalRatesView(
  db: Queries,
  params: ScopeParams & { goal?: string },
  { person }: Asking,
): Promise<GoalFigures> {
  const scope = await scopeOf(db, agentsOf(person), params);
  const subjects = await subjectsIn(db, scope);
  const now = await ratesIn(db, subjects, scope);
  const before = await ratesIn(db, subjects, { ...scope, period: periodBefore(scope.period) });
  const shown = subjects.find(({ goal }) => goalKey(goal) === params.goal) ?? subjects[0];
  return {
    rows: subjects.map((subject) => ({
      key: goalKey(subject.goal),
      name: subject.goal.name,
      agent: { id: subject.agentId, name: scope.names.get(subject.agentId) ?? "" },
      ...now(subject),
      before: before(subject),
    })),
    trend: shown && scope.agentId ? await trendOf(db, shown, scope) : null,
  };
}
