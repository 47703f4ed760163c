import type { Queries } from "./database";

type Live = { number: number; hash: string };

/** The live version of each agent, without its definition. */
export async function liveVersions(db: Queries, agentIds: string[]): Promise<Map<string, Live>> {
  const agentId = { in: agentIds };
  const highest = await db.version.groupBy({ by: ["agentId"], where: { agentId }, _max: { number: true } });
  const numbers = new Map(highest.map(({ agentId, _max }) => [agentId, _max.number ?? 0]));
  const rows = await db.version.findMany({
    where: { agentId, number: { in: [...new Set(numbers.values())] } },
    select: { agentId: true, number: true, hash: true },
  });
  return new Map(
    rows.flatMap(({ agentId, ...live }) => (numbers.get(agentId) === live.number ? [[agentId, live]] : [])),
  );
}
