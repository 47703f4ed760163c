import { z } from "zod";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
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

/** Marked in its name, which goes into every table and file. */
export function nameInFigures({ name, recordedWith }: { name: string; recordedWith: string | null }): string {
  return recordedWith === null ? name : `${name} (sample)`;
}

/** Sample agents count only where there is no other, so that they never mix with a real agent's figures. */
export async function scopeOf(db: Queries, allowed: Prisma.AgentWhereInput, params: ScopeParams): Promise<Scope> {
  const agentId = params.agentId || undefined;
  const agents = await db.agent.findMany({
    where: { ...allowed, id: agentId },
    select: { id: true, name: true, recordedWith: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  const real = agents.filter(({ recordedWith }) => recordedWith === null);
  const names = new Map((real.length > 0 ? real : agents).map((agent) => [agent.id, nameInFigures(agent)]));
  return { agentId, period: periodOf(params), names, isSample: real.length === 0 && agents.length > 0 };
}
