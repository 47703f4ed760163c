import { required } from "@/lib/base/invariant";
import { LIMITS } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { estimateScenarios } from "@/lib/engine/converse/estimate-scenarios";
import { problemIn, usualTries } from "@/lib/engine/converse/try-scenario";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import { needsDownload } from "@/lib/engine/models/built-in/model-file";
import type { Estimate } from "@/lib/engine/models/estimate";
import { spendOfEstimate, sumOfEstimates } from "@/lib/engine/models/estimate";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { lintOnWorkflow } from "@/lib/engine/propose/lint-workflow";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { patchChoices } from "@/lib/features/ask/ask-view";
import type { Subject } from "@/lib/features/shared/condition-choices";
import { subjectOf } from "@/lib/features/shared/condition-choices";
import { openBudget } from "@/lib/features/shared/open-budget";
import { pricingOf } from "@/lib/features/shared/pricing";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import { currentDraft } from "@/lib/features/sync/test-draft";
import { inBatches } from "@/lib/store/batches";
import type { Keys, Queries } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import { findStanding } from "@/lib/store/queries/candidates";
import { mayReceive } from "@/lib/store/queries/recipients";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { modelHost } from "@/lib/store/settings/outside-services";
import type { Plan } from "./test-schemas";

/** `changed` is the workflow to play, unless that is the live version's. */
type Target = { live: Version; title: string; changed: Workflow | null };

/** A scenario with a `problem` is not played. */
type Planned = { scenario: Scenario; tries: number; problem: string | null };

async function patchTarget(db: Queries, live: Version, candidateId: string): Promise<Target> {
  const candidate = await findStanding(db, candidateId);
  if (candidate?.agentId !== live.agentId) throw new Refusal("This patch no longer exists.");
  const refusal = lintOnWorkflow(live.workflow, candidate.patch);
  if (typeof refusal === "string") throw new Refusal(`This patch cannot be tried on v${live.number}. ${refusal}`);
  const [patch] = await patchChoices(db, { id: candidateId });
  const title = `v${live.number} with patch ${required(patch, "the patch").title}`;
  return { live, title, changed: asReplayed(live.workflow, candidate.patch) };
}

async function targetOf(keys: Keys, agentId: string, { on, candidateId }: Plan): Promise<Target> {
  if ((on === "patch") !== (candidateId !== undefined))
    throw new Refusal(on === "patch" ? "Choose the patch to play." : "Only a run on a patch names a patch.");
  // Reading the draft also brings in any version that Dograh has published meanwhile.
  const draft = on === "draft" && (await currentDraft(keys, agentId));
  const live = await liveVersion(keys.db, agentId);
  if (candidateId !== undefined) return patchTarget(keys.db, live, candidateId);
  return draft
    ? { live, title: draft.file, changed: draft.workflow }
    : { live, title: `v${live.number}`, changed: null };
}

function chosenAmong(all: Scenario[], names: string[] | undefined): Scenario[] {
  if (all.length === 0) throw new Refusal("This agent has no scenarios yet.");
  if (!names) return all;
  const [known, chosen] = [new Set(all.map(({ name }) => name)), new Set(names)];
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) throw new Refusal(`No scenario is named “${unknown.slice(0, LIMITS.nameLength)}”.`);
  return all.filter(({ name }) => chosen.has(name));
}

/** What a run would play. The estimate and the run both go by it. */
export async function planRun(
  keys: Keys,
  agentId: string,
  plan: Plan,
): Promise<Target & { subject: Subject; planned: Planned[] }> {
  await agentName(keys.db, agentId);
  const all = await scenariosOf(keys.db, agentId);
  const chosen = chosenAmong(all, plan.scenarios);
  const target = await targetOf(keys, agentId, plan);
  const subject = await subjectOf(keys.db, { agentId, workflow: target.changed ?? target.live.workflow }, all);
  const planned = chosen.map((scenario) => {
    const problem = problemIn(scenario, subject);
    return { scenario, problem, tries: problem ? 0 : (plan.tries ?? usualTries(scenario)) };
  });
  return { ...target, subject, planned };
}

/** `blockedHost` is the models' host, where it may not receive this agent's transcripts. */
export type RunEstimate = {
  scenarios: number;
  tries: number;
  unplayable: number;
  spend: Spend;
  fits: boolean;
  usesEndpoint: boolean;
  needsDownload: boolean;
  blockedHost: string | null;
};

/** No model is asked. */
export async function estimateRun(keys: Keys, agentId: string, plan: Plan): Promise<RunEstimate> {
  const { db } = keys;
  const { live, subject, planned } = await planRun(keys, agentId, plan);
  const { settings, limits, prices } = await pricingOf(keys, agentId);
  const agent = { ...(await agentToday(db, live)), ...subject };
  const playable = planned.flatMap(({ scenario, problem }) => (problem ? [] : scenario));
  const estimates: Estimate[] = [];
  for await (const batch of inBatches(playable))
    estimates.push(estimateScenarios(agent, batch, prices.judge !== undefined, plan.tries));
  const spend = spendOfEstimate(sumOfEstimates(estimates), prices);
  const { budget } = await openBudget(db, limits, { kind: "test" });
  const host = modelHost({ models: settings });
  return {
    scenarios: playable.length,
    tries: planned.reduce((sum, { tries }) => sum + tries, 0),
    unplayable: planned.length - playable.length,
    spend,
    fits: !budget.refusalOf(spend),
    usesEndpoint: usesEndpoint(settings),
    needsDownload: needsDownload(settings),
    blockedHost: (await mayReceive(db, agentId, host)) ? null : host,
  };
}
