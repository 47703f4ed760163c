import { LRUCache } from "lru-cache";
import { estimateRepair } from "@/lib/engine/evolve/repair-failure";
import type { Estimate } from "@/lib/engine/gate/estimate";
import { costOfEstimate, priceOf } from "@/lib/engine/models/cost";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { openBudget } from "@/lib/features/shared/open-budget";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import type { Keys, Queries } from "@/lib/store/database";
import { newestCallModel } from "@/lib/store/queries/calls";
import { findFailure } from "@/lib/store/queries/failures";
import { liveVersion, type Version } from "@/lib/store/queries/versions";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { isThorough } from "@/lib/store/settings/settings";
import { failureAmong } from "./run-repair";
import { sampledCallsFor } from "./sampled-calls";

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
