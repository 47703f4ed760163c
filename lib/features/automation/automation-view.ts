import { type WatchView, watchesOf } from "@/lib/features/release/watch-view";
import type { Queries } from "@/lib/store/database";
import { agentModelOf } from "@/lib/store/queries/agent-model";
import { AUTOMATION } from "@/lib/store/queries/audit";
import { liveVersion } from "@/lib/store/queries/versions";
import { agentHolds, type Hold } from "./holds";
import { policyOf } from "./policy";
import type { Policy } from "./rules";
import { situationOf } from "./situation";
import { countRepairsToday } from "./start-repairs";
import { liveWatched } from "./watch/versions-compared";
import { weighRepair } from "./weigh-repair";

const ACTIONS_SHOWN = 5;

export type PauseView = { by: string; at: string } | null;

export type AutomationView = {
  agentId: string;
  policy: Policy;
  pause: PauseView;
  cannotPublish: string | null;
  /** What keeps every patch of this agent from going live by itself just now, besides the switches. */
  obstacles: string[];
  notice: string | null;
  today: { repairs: number; promotions: number };
  watched: { number: number; watch: WatchView } | null;
  /** What the watch and auto-promotion did last, newest first. */
  lately: { id: number; at: string; summary: string; why: string; path: string | null }[];
};

export async function automationView(db: Queries, { id: agentId }: { id: string }): Promise<AutomationView | null> {
  const agent = await db.agent.findUnique({ where: { id: agentId }, select: { automation: true } });
  if (!agent) return null;
  const live = await liveVersion(db, agentId);
  const situation = await situationOf(db, live);
  const { policy, cannotPublish, promotedToday } = situation;
  const switchedOn = { ...situation, policy: { ...policy, promotes: true }, pausedBy: null, cannotPublish: null };
  const pause = await db.pause.findFirst();
  const { id, number } = (await liveWatched(db, live)) ?? live;
  const watch = (await watchesOf(db, [id])).get(id);
  const lately = await db.auditEvent.findMany({
    where: { agentId, by: AUTOMATION, kind: { in: ["promotion", "rollback", "regression", "release_failed"] } },
    select: { id: true, at: true, summary: true, why: true, path: true },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: ACTIONS_SHOWN,
  });
  return {
    lately: lately.map((entry) => ({ ...entry, at: entry.at.toISOString() })),
    agentId,
    policy,
    pause: pause && { by: pause.by, at: pause.at.toISOString() },
    cannotPublish,
    obstacles: cannotPublish ? [] : agentHolds(switchedOn, await agentModelOf(db, agentId)).map(({ reason }) => reason),
    notice: agent.automation?.notice ?? null,
    today: { repairs: await countRepairsToday(db, agentId), promotions: promotedToday },
    watched: watch ? { number, watch } : null,
  };
}

type HoldsView = { survivors: { id: string; position: number; holds: Hold[] }[] };

/** Why each survivor of a repair has not gone live by itself. Empty where that is not in question. */
export async function holdsView(db: Queries, { repairId }: { repairId: string }): Promise<HoldsView> {
  const failure = await db.failure.findFirst({
    where: { repairs: { some: { id: repairId } } },
    select: { agentId: true },
  });
  if (!failure || !(await policyOf(db, failure.agentId)).policy.promotes) return { survivors: [] };
  const live = await liveVersion(db, failure.agentId);
  const { survivors } = await weighRepair(db, repairId, live);
  if (survivors.some(({ id }) => live.fixes.some(({ candidateId }) => candidateId === id))) return { survivors: [] };
  return { survivors: survivors.map(({ id, position, holds }) => ({ id, position, holds })) };
}
