import type { Scenario } from "@/lib/engine/calls/scenario";
import { draftScenarios, estimateBriefs } from "@/lib/engine/converse/draft-scenarios";
import { hashOfScenario, problemIn } from "@/lib/engine/converse/try-scenario";
import { costOfEstimate } from "@/lib/engine/models/cost";
import { priceOf } from "@/lib/engine/models/price-of";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { globalNodeOf, startNodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { openBudget } from "@/lib/features/shared/open-budget";
import { pricingOf } from "@/lib/features/shared/pricing";
import type { Database, Keys, Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { changeScenarios, scenariosOf } from "@/lib/store/queries/scenarios";
import { enqueue } from "@/lib/store/queue/jobs";
import { liveSubject } from "./save-scenarios";
import { storedForm } from "./stored-form";

/** What the saved scenarios leave out of the live version's edges, rules and goals. */
async function missingScenarios(db: Queries, agentId: string): Promise<{ workflow: Workflow; drafts: Scenario[] }> {
  const subject = await liveSubject(db, agentId);
  const { workflow } = subject;
  const { goals, rules, nodeRules } = await setupOf(db, agentId);
  // One that cannot be played covers nothing, but its name is taken.
  const scenarios = (await scenariosOf(db, agentId)).map((each) =>
    problemIn(each, subject) ? { name: each.name } : each,
  );
  const everywhere = (globalNodeOf(workflow) ?? startNodeOf(workflow)).id;
  const all = [...nodeRules, ...rules.map((text) => ({ node: everywhere, text }))];
  const drafts = draftScenarios({ ...subject, goals, scenarios }, all);
  return { workflow, drafts: drafts.filter((each) => !problemIn(each, subject)) };
}

/** `rewriting` is what a chat model would take to rewrite the briefs. It is null where there is none. */
export type DraftView = { names: string[]; rewriting: { spend: Spend; fits: boolean } | null };

export async function draftView(keys: Keys, agentId: string): Promise<DraftView | null> {
  const { db } = keys;
  if (!(await db.agent.count({ where: { id: agentId } }))) return null;
  const { workflow, drafts } = await missingScenarios(db, agentId);
  const { settings, limits } = await pricingOf(keys, agentId);
  const names = drafts.map(({ name }) => name);
  if (!usesEndpoint(settings)) return { names, rewriting: null };
  const spend = costOfEstimate(estimateBriefs(workflow, drafts), priceOf(settings, "proposer"));
  const { budget } = await openBudget(db, limits, { kind: "briefs" });
  return { names, rewriting: { spend, fits: !budget.refusalOf(spend) } };
}

/** Adds the drafts at once, and counts them. With `rewrite`, a job then has a model make their briefs concrete. */
export async function draftSuite(db: Database, agentId: string, rewrite: boolean): Promise<number> {
  const drafts = (await missingScenarios(db, agentId)).drafts.map(storedForm);
  await db.$transaction(async (tx) => {
    await changeScenarios(tx, agentId, (before) => [...before, ...drafts.map((scenario) => ({ scenario }))]);
    const input = JSON.stringify(drafts.map(hashOfScenario));
    if (rewrite && drafts.length > 0) await enqueue(tx, { kind: "briefs", input, agent: { connect: { id: agentId } } });
  });
  return drafts.length;
}
