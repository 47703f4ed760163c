import { LRUCache } from "lru-cache";
import { estimateRepair } from "@/lib/evolve/repair-failure";
import type { Estimate } from "@/lib/gate/estimate";
import { openBudget } from "@/lib/jobs/open-budget";
import { failureAmong } from "@/lib/jobs/run-repair";
import { agentToday } from "@/lib/jobs/stored-knowledge";
import { costOfEstimate, priceOf } from "@/lib/models/cost";
import { usesEndpoint } from "@/lib/models/settings";
import type { Spend } from "@/lib/models/spend";
import { modelSettings } from "@/lib/server/job-settings";
import type { Keys } from "@/lib/server/keys";
import { newestCallModel } from "../calls";
import type { Queries } from "../database";
import { findFailure } from "../failures";
import { sampledCallsFor } from "../sampled-calls";
import { isThorough } from "../settings";
import { liveVersion, type Version } from "../versions";

/** Without `thorough`, the settings decide. */
type Params = { failureId: string; thorough?: boolean };

/** `spend` is null when nothing is left to replay. */
type EstimateView = { spend: Spend | null; usesEndpoint: boolean; fits: boolean };

// Working it out reads over a hundred calls, and the page asks every few seconds.
const recent = new LRUCache<string, Promise<Estimate | null>>({ max: 50, ttl: 60_000 });

async function estimateOn(db: Queries, live: Version, { failureId, thorough }: Params): Promise<Estimate | null> {
  const past = await sampledCallsFor(db, live, failureId);
  const failure = await failureAmong(db, failureId, live.workflow, past.calls);
  return failure ? estimateRepair({ ...past, agent: await agentToday(db, live), failure, thorough }) : null;
}

/** What one round of a repair would take on the live version. No model is asked. */
export async function estimateView(keys: Keys, asked: Params): Promise<EstimateView | null> {
  const { db } = keys;
  const params = { failureId: asked.failureId, thorough: asked.thorough ?? (await isThorough(db)) };
  const failure = await findFailure(db, { id: params.failureId });
  if (!failure || failure.cause.kind === "source") return null;
  const live = await liveVersion(db, failure.agentId);
  const key = JSON.stringify([params, live.id, failure.callCount]);
  const working = recent.get(key) ?? estimateOn(db, live, params);
  if (!recent.has(key)) recent.set(key, working);
  working.catch(() => recent.delete(key));
  const estimate = await working;

  const { models, limits } = await modelSettings(keys);
  const price = priceOf({ ...models, recordedModel: await newestCallModel(db, live.agentId) }, "agent");
  const spend = estimate && costOfEstimate(estimate, price);
  const { budget } = await openBudget(db, limits, { kind: "repair" });
  return { spend, usesEndpoint: usesEndpoint(models), fits: !spend || !budget.refusalOf(spend) };
}
