import type { Person } from "@/lib/base/permissions";
import { usesEndpoint } from "@/lib/engine/models/settings";
import { type AgentActivity, agentActivity } from "@/lib/features/calls/agent-activity";
import { type Agreement, agreementOf } from "@/lib/features/calls/agreement-view";
import { type SameShapeRow, sameShapeRows } from "@/lib/features/repair/same-shape-view";
import type { Queries } from "@/lib/store/database";
import { settingsInForce } from "@/lib/store/queries/agent-model";
import { rulesOf, setupOf } from "@/lib/store/queries/agents";
import { dograhPage } from "@/lib/store/queries/dograh-link";
import { involvesExample } from "@/lib/store/queries/examples";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { mayReceive } from "@/lib/store/queries/recipients";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersions } from "@/lib/store/queries/versions";
import { modelHost } from "@/lib/store/settings/outside-services";
import { readSettings } from "@/lib/store/settings/settings";
import { stored } from "@/lib/store/stored/stored";

/** What every page inside an agent shows of it. */
export type AgentHead = {
  id: string;
  name: string;
  recordedWith: string | null;
  live: number;
};

export type AgentView = AgentActivity & {
  live: number;
  /** The wrong answers of open failures, by the node that caused them. */
  heat: Record<string, number>;
  rules: number;
  /** Whether its calls are checked by their values alone. */
  lacksJudge: boolean;
  agreement: Agreement;
  sameShape: SameShapeRow[];
};

export async function agentHead(db: Queries, live: Version): Promise<AgentHead> {
  const select = { id: true, name: true, recordedWith: true };
  const agent = await db.agent.findUniqueOrThrow({ where: { id: live.agentId }, select });
  return { ...agent, live: live.number };
}

async function heatOf(db: Queries, agentId: string): Promise<Record<string, number>> {
  const failures = await db.failure.findMany({
    where: { agentId, ...OPEN_FAILURE },
    select: { id: true, blame: true },
  });
  const nodes = new Map(failures.map(({ id, blame }) => [id, stored("blame", blame).cause.node]));
  const heat = new Map<string, number>();
  const where = { failure: { agentId, ...OPEN_FAILURE } };
  for (const { failureId, _count } of await db.verdict.groupBy({ by: ["failureId"], where, _count: true })) {
    const node = nodes.get(failureId ?? "");
    if (node) heat.set(node, (heat.get(node) ?? 0) + _count);
  }
  return Object.fromEntries(heat);
}

async function lacksJudge(db: Queries, agentId: string): Promise<boolean> {
  if ((await readSettings(db)).builtInJudge) return false;
  const models = await settingsInForce(db);
  return usesEndpoint(models)
    ? !(await mayReceive(db, agentId, modelHost({ models })))
    : !(await involvesExample(db, [agentId]));
}

export async function agentView(
  db: Queries,
  { id }: { id: string },
  { person }: { person: Person },
): Promise<AgentView | null> {
  const live = (await liveVersions(db, [id])).get(id);
  if (!live) return null;
  return {
    ...(await agentActivity(db, id)),
    live: live.number,
    heat: await heatOf(db, id),
    rules: rulesOf(await setupOf(db, id)).length,
    sameShape: await sameShapeRows(db, { agentId: id }, person),
    lacksJudge: await lacksJudge(db, id),
    agreement: await agreementOf(db, id),
  };
}

export type AgentFrameView = { id: string; name: string; recordedWith: string | null; dograhUrl: string | null };

export async function agentFrameView(db: Queries, { id }: { id: string }): Promise<AgentFrameView | null> {
  const agent = await db.agent.findUnique({ where: { id }, select: { id: true, name: true, recordedWith: true } });
  return agent && { ...agent, dograhUrl: await dograhPage(db, id) };
}
