import type { Scenario } from "@/lib/engine/calls/scenario";
import type { PatchChoice } from "@/lib/features/ask/ask-view";
import { patchChoices } from "@/lib/features/ask/ask-view";
import type { ConditionChoices } from "@/lib/features/shared/condition-choices";
import { choicesOf } from "@/lib/features/shared/condition-choices";
import type { Queries } from "@/lib/store/database";
import { isConnected } from "@/lib/store/queries/agents";
import { ofRepairs } from "@/lib/store/queries/candidates";
import { liveVersions } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { liveSubject } from "./save-scenarios";

export type ScenarioView = {
  /** Null for one that is yet to be written. */
  scenario: Scenario | null;
  /** What the live version has for a condition to name. */
  choices: ConditionChoices;
};

export async function scenarioView(
  db: Queries,
  { agentId, scenario: id }: { agentId: string; scenario?: string },
): Promise<ScenarioView | null> {
  const row = id ? await db.scenario.findFirst({ where: { id, agentId } }) : undefined;
  if (row === null || !(await db.agent.count({ where: { id: agentId } }))) return null;
  return { scenario: stored("scenario", row?.body ?? null), choices: choicesOf(await liveSubject(db, agentId)) };
}

/** The newest, whose patches are offered. */
const MOST_REPAIRS = 10;

/** What scenarios can be run on. */
export type TargetsView = { live: number; connected: boolean; patches: PatchChoice[] };

export async function targetsView(db: Queries, { agentId }: { agentId: string }): Promise<TargetsView | null> {
  const live = (await liveVersions(db, [agentId])).get(agentId);
  if (!live) return null;
  const repairs = await db.repair.findMany({
    where: { failureId: { not: null }, baseVersion: { agentId, hash: live.hash } },
    select: { id: true },
    orderBy: { createdAt: "desc" },
    take: MOST_REPAIRS,
  });
  const ofNewest = await ofRepairs(db, { id: { in: repairs.map(({ id }) => id) } });
  const patches = await patchChoices(db, { replacedBy: null, ...ofNewest });
  return { live: live.number, connected: await isConnected(db, agentId), patches };
}
