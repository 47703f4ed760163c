import { z } from "zod";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { countedAmong, markedName } from "@/lib/store/queries/examples";
import type { Period } from "./period";
import { periodOf } from "./period";

const text = z.string().optional().catch(undefined);

/** What an address says about which dates and agents to count. */
export const SCOPE_PARAMS = {
  agentId: z.string().optional(),
  from: text,
  to: text,
  zone: text,
  days: z.coerce.number().int().min(1).optional().catch(undefined),
};

export type ScopeParams = z.infer<z.ZodObject<typeof SCOPE_PARAMS>>;

/** `names` holds the agents that count, by id. `agentId` is set when the address names one. */
export type Scope = { period: Period; names: Map<string, string>; agentId?: string; isSample: boolean };

export const idsIn = ({ names }: Scope): string[] => [...names.keys()];

export async function scopeOf(db: Queries, allowed: Prisma.AgentWhereInput, params: ScopeParams): Promise<Scope> {
  const agentId = params.agentId || undefined;
  const agents = await db.agent.findMany({
    where: await countedAmong(db, { ...allowed, id: agentId }),
    select: { id: true, name: true, recordedWith: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  const names = new Map(agents.map((agent) => [agent.id, markedName(agent)]));
  return {
    agentId,
    period: periodOf(params),
    names,
    isSample: agents.some(({ recordedWith }) => recordedWith !== null),
  };
}
