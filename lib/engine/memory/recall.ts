import { groupedBy } from "@/lib/base/grouped-by";
import type { Brief, Lesson } from "@/lib/engine/propose/brief";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { lintPatch } from "@/lib/engine/propose/lint-patch";
import type { FixCount, FixFilter, FixRow, FixStore } from "./fix-store";
import type { Neighbour } from "./indexes/fix-index";
import { ruleIn } from "./remember";
import { draftsFrom, ruleFrom } from "./rules/generalise";
import { describeRule, ruleIdOf } from "./rules/rule";
import { familyOf, type Shape, shapeFromKey, shapeKey, shapeOf, sharedTraits, traitMatch } from "./shape";
import { recordOf, standingOf, weightsOf } from "./track-record";

const MOST_RULES_TRIED = 20;
const MOST_LESSONS = 5;

export type Recalled = { candidate: Candidate | null; lessons: Lesson[] };

/** `heeds` picks the rows that this repair may learn from. */
export type Recalling = { repairId: string; heeds?: FixFilter };

type Ranked = { ruleId: string; shape: string; score: number };

/** With no `neighbours` from an index, every shape of the family counts, by its traits alone. */
export async function recallFrom(
  store: FixStore,
  { repairId, heeds }: Recalling,
  brief: Brief,
  neighbours: Neighbour[],
): Promise<Recalled> {
  const shape = shapeOf(brief);
  const key = shapeKey(shape);
  const similarities = new Map(neighbours.map((each) => [each.shape, each.similarity])).set(key, 1);
  const near = neighbours.length > 0 && { shape: { in: [...similarities.keys()] } };
  const counts = await store.countFixes({ ...heeds, family: familyOf(shape), ...near });
  const retired = new Set(await store.retiredRuleIds());
  const ranked = rankRules(counts, shape, similarities).filter(({ ruleId }) => !retired.has(ruleId));
  const own = counts.filter((count) => count.shape === key);
  return {
    // A repair that is resumed must not take its own patches for recalled ones.
    candidate: await firstThatFits(store, { ...heeds, repairId: { not: repairId } }, ranked, brief, retired),
    lessons: await lessonsFrom(store, own),
  };
}

/** A rule is judged in the closest shape where it was tried, so success far away cannot hide failure here. */
function rankRules(counts: FixCount[], wanted: Shape, similarities: Map<string, number>): Ranked[] {
  const shapes = [...new Set(counts.map(({ shape }) => shape))];
  const matches = new Map(
    shapes.map((key) => [key, traitMatch(wanted, shapeFromKey(key)) * (similarities.get(key) ?? 1)]),
  );
  const matchOf = ({ shape }: FixCount): number => matches.get(shape) ?? 0;
  const telling = counts.filter(({ replay, decision }) => replay !== "inconclusive" || decision !== "none");
  return [...groupedBy(telling, ({ ruleId }) => ruleId)]
    .flatMap(([ruleId, all]): Ranked[] => {
      const { credit, objections } = weightsOf(recordOf(all));
      if (credit <= objections) return [];
      const closest = all.reduce((a, b) => (matchOf(b) > matchOf(a) ? b : a));
      const score = matchOf(closest) * standingOf(recordOf(all.filter(({ shape }) => shape === closest.shape)));
      return score > 0 ? [{ ruleId, shape: closest.shape, score }] : [];
    })
    .sort((a, b) => b.score - a.score || (a.ruleId < b.ruleId ? -1 : 1));
}

async function firstThatFits(
  store: FixStore,
  among: FixFilter,
  ranked: Ranked[],
  brief: Brief,
  retired: Set<string>,
): Promise<Candidate | null> {
  for (const { ruleId, shape } of ranked.slice(0, MOST_RULES_TRIED)) {
    const row = await firstSuccess(store, { ...among, ruleId, shape });
    if (!row) continue;
    // A rule with no wording borrows the operator's, which may be just what a person retired.
    const draft = draftsFrom(ruleIn(row), brief).find(
      ({ patch }) => lintPatch(patch, brief) === null && !retired.has(ruleIdOf(ruleFrom(patch, brief))),
    );
    if (!draft) continue;
    const { agentId, agentName, repairId } = row;
    const traits = sharedTraits(shapeOf(brief), shapeFromKey(shape));
    const origin = { ruleId, agentId, agentName, repairId, sharedTraits: traits };
    return { ...draft, writtenBy: "rules", fromMemory: true, origin };
  }
  return null;
}

async function firstSuccess(store: FixStore, among: FixFilter): Promise<FixRow | undefined> {
  const [promoted] = await store.findFixes({ ...among, decision: "promoted" }, 1);
  return promoted ?? (await store.findFixes({ ...among, decision: "none", replay: "survived" }, 1))[0];
}

/** What people turned down comes first, since no replay would show it again. */
async function lessonsFrom(store: FixStore, counts: FixCount[]): Promise<Lesson[]> {
  const worst = [...groupedBy(counts, ({ ruleId }) => ruleId)]
    .map(([ruleId, all]) => {
      const record = recordOf(all);
      return { ruleId, record, weights: weightsOf(record) };
    })
    .filter(({ weights }) => weights.objections > 0 || weights.failures > weights.credit)
    .sort((a, b) => b.weights.objections - a.weights.objections || b.weights.failures - a.weights.failures)
    .slice(0, MOST_LESSONS);
  const lessons: Lesson[] = [];
  for (const { ruleId, record } of worst) {
    const [row] = await store.findFixes({ ruleId }, 1);
    const { tried, failedReplay, reasons } = record;
    // To the proposer, either means that it harmed real calls.
    const rolledBack = record.rolledBack + record.worsened;
    if (row) lessons.push({ fix: describeRule(ruleIn(row)), tried, failedReplay, rolledBack, rejectedAs: reasons });
  }
  return lessons;
}
