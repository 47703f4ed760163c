import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { readVersions, type Versions } from "@/lib/dograh/versions";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";

/** `isWhole` is false once the agent holds a version that this Dograh never had. */
export type KnownAgent = { id: string; isLinked: boolean; isWhole: boolean };

/**
 * The newest agent that shares a version with these. An address tells nothing: one Dograh can have several, and a new
 * installation's ids start again. A version's id together with the millisecond of its publishing does.
 */
export async function agentWith(db: Queries, { live, older }: Versions): Promise<KnownAgent | null> {
  const published = new Map(
    [live, ...older].map((each) => [each.id, Date.parse(each.published_at ?? each.created_at ?? "")]),
  );
  const agents = await db.agent.findMany({
    where: {
      versions: { some: { dograhId: { gte: Math.min(...published.keys()), lte: Math.max(...published.keys()) } } },
    },
    select: {
      id: true,
      link: { select: { agentId: true } },
      versions: { select: { dograhId: true, createdAt: true } },
    },
    orderBy: { createdAt: "desc" },
  });
  for (const { id, link, versions } of agents) {
    const shared = versions.filter(({ dograhId, createdAt }) => published.get(dograhId ?? -1) === Number(createdAt));
    if (shared.length > 0) return { id, isLinked: link !== null, isWhole: shared.length === versions.length };
  }
  return null;
}

/** Whether this Dograh has one of a connection's agents. `listed` holds the ids of those that its key sees. */
export async function hasAgentOf(
  db: Queries,
  dograh: Dograh,
  listed: { id: number }[],
  connectionId: string,
): Promise<boolean> {
  for (const { agentId, workflowId } of await db.dograhLink.findMany({ where: { connectionId } })) {
    if (!listed.some(({ id }) => id === workflowId)) continue;
    const versions = await readVersions(dograh, workflowId).catch((error: unknown) => {
      if (asDograhError(error).fault !== "not_found") throw error;
    });
    if (versions && (await agentWith(db, versions))?.id === agentId) return true;
  }
  return false;
}

/** An agent that must start afresh keeps its knowledge and its client, and the calls that were deleted stay deleted. */
export async function carryOver(tx: Queries, from: string, agentId: string): Promise<void> {
  const { name, client, rules, toolSamples, choices, dograhCopies } = await tx.agent.findUniqueOrThrow({
    where: { id: from },
  });
  await tx.agent.update({ where: { id: agentId }, data: { client, rules, toolSamples, choices, dograhCopies } });
  await tx.agent.update({ where: { id: from }, data: { name: `${name} (before reconnecting)` } });
  const copies = new Map<number | null, number>();
  for (const { id } of await tx.document.findMany({
    where: { agentId: from },
    select: { id: true },
    orderBy: { id: "asc" },
  })) {
    const document = await tx.document.findUniqueOrThrow({ where: { id }, omit: { id: true } });
    const data = { ...document, agentId, replaces: copies.get(document.replaces) };
    copies.set(id, (await tx.document.create({ data, select: { id: true } })).id);
  }
  const kept = new Set(
    (await tx.call.findMany({ where: { agentId: from }, select: { id: true } })).map(({ id }) => id),
  );
  const runs = await tx.dograhRun.findMany({ where: { agentId: from, state: { in: ["imported", "not_kept"] } } });
  for await (const gone of inBatches(runs.filter(({ callId }) => !kept.has(callId ?? -1))))
    await tx.dograhRun.createMany({
      data: gone.map((run) => ({ ...run, agentId, state: "not_kept", callId: null, retryAt: null })),
    });
}
