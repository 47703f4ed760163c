import { periodOf } from "@/lib/stats/period";
import type { Scope, ScopeParams } from "@/lib/stats/scope";
import type { Queries } from "../database";
import type { Prisma } from "../generated/client";

/** An example counts only when it is asked for by itself, so that it never passes for production. */
export async function scopeOf(db: Queries, allowed: Prisma.AgentWhereInput, params: ScopeParams): Promise<Scope> {
  const agentId = params.agentId || undefined;
  const agents = await db.agent.findMany({
    where: { ...allowed, ...(agentId ? { id: agentId } : { recordedWith: null }) },
    select: { id: true, name: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return { agentId, period: periodOf(params), names: new Map(agents.map(({ id, name }) => [id, name])) };
}
