import { LRUCache } from "lru-cache";
import { estimateRepairs } from "@/lib/engine/evolve/estimate-repairs";
import { needsDownload } from "@/lib/engine/models/built-in/model-file";
import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import { type Estimate, spendOfEstimate } from "@/lib/engine/models/estimate";
import { PROVIDERS } from "@/lib/engine/models/providers";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { openBudget } from "@/lib/features/shared/open-budget";
import { pricingOf } from "@/lib/features/shared/pricing";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import type { Keys, Queries } from "@/lib/store/database";
import { agentModelOf } from "@/lib/store/queries/agent-model";
import { setupOf } from "@/lib/store/queries/agents";
import { findFailure } from "@/lib/store/queries/failures";
import { liveVersion, type Version } from "@/lib/store/queries/versions";
import { isThorough } from "@/lib/store/settings/settings";
import { affordableShare } from "./fit-to-budget";
import { failureAmong } from "./run-repair";
import { sampledCallsFor } from "./sampled-calls";

/** Without `thorough`, the settings decide. */
type Params = { failureId: string; thorough?: boolean };

/** `spend` is null when nothing is left to replay. */
type EstimateView = { spend: Spend | null; usesEndpoint: boolean; needsDownload: boolean; fits: boolean };

// Working it out reads over a hundred calls, and the page asks every few seconds.
const recent = new LRUCache<string, Promise<Estimate | null>>({ max: 50, ttl: 60_000 });

async function estimateOn(
  db: Queries,
  live: Version,
  { failureId, thorough, grouped }: Params & { grouped: boolean },
): Promise<Estimate | null> {
  const past = await sampledCallsFor(db, live, failureId);
  const failure = await failureAmong(db, failureId, live.workflow, past.calls);
  return failure ? estimateRepairs({ ...past, agent: await agentToday(db, live), thorough, grouped }, [failure]) : null;
}

/** What a repair would take on the live version. No model is asked. */
export async function estimateView(keys: Keys, asked: Params): Promise<EstimateView | null> {
  const { db } = keys;
  const failure = await findFailure(db, { id: asked.failureId });
  if (!failure || failure.cause.kind === "source") return null;
  const live = await liveVersion(db, failure.agentId);
  const { settings, limits, prices } = await pricingOf(keys, live.agentId);
  const params = {
    failureId: failure.id,
    thorough: asked.thorough ?? (await isThorough(db)),
    grouped: await isLikelyGrouped(db, live.agentId, settings),
  };
  const key = JSON.stringify([params, live.id, failure.callCount, (await setupOf(db, live.agentId)).revision]);
  const working = recent.get(key) ?? estimateOn(db, live, params);
  if (!recent.has(key)) recent.set(key, working);
  working.catch(() => recent.delete(key));
  const estimate = await working;
  const spend = estimate && spendOfEstimate(estimate, prices);
  const { budget } = await openBudget(db, limits, { kind: "repair" });
  const share = spend ? affordableShare(spend, limits) : 1;
  return {
    spend,
    usesEndpoint: usesEndpoint(settings),
    needsDownload: needsDownload(settings),
    fits: share === 1 && !(spend && budget.refusalOf(spend)),
  };
}

/** As the agent's last repair on this model found, or else as the provider says. The dearer way stands where nobody knows. */
async function isLikelyGrouped(db: Queries, agentId: string, settings: ModelSettings): Promise<boolean> {
  if (!usesEndpoint(settings)) return true;
  const last = await db.repair.findFirst({
    where: { baseVersion: { agentId }, grouped: { not: null }, model: await agentModelOf(db, agentId, settings) },
    orderBy: { createdAt: "desc" },
    select: { grouped: true },
  });
  const { provider } = endpointOf(settings);
  return last?.grouped ?? (provider && PROVIDERS[provider].givesSeveral) ?? false;
}
