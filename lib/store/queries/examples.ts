import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";

/** Their folders in `examples/`. */
export const SAMPLE_AGENTS = ["car-repair-shop", "clinic", "bike-rental"] as const;

export const originOf = (sample: (typeof SAMPLE_AGENTS)[number]): string => `sample:${sample}`;

/** A sample agent takes its own origin only once it is whole, so one that was cut off is loaded again. */
export const BEING_LOADED = "example being loaded";

export const SAMPLE = { recordedWith: { not: null } } satisfies Prisma.AgentWhereInput;

/** The two that came with version 0.1.0. */
export const OLDER_SAMPLES = { ...SAMPLE, origin: { startsWith: "example:" } } satisfies Prisma.AgentWhereInput;

export async function sampleIds(db: Queries): Promise<string[]> {
  return (await db.agent.findMany({ where: SAMPLE, select: { id: true } })).map(({ id }) => id);
}

export async function involvesExample(db: Queries, agentIds: string[]): Promise<boolean> {
  return (await db.agent.count({ where: { id: { in: agentIds }, ...SAMPLE } })) > 0;
}

/** A role, since nobody made the decisions in the sample data's past. */
export const SAMPLE_DESIGNER = "Sample designer";

/** For every list and file in which a sample agent can stand beside real ones. */
export function markedName({ name, recordedWith }: { name: string; recordedWith: string | null }): string {
  return recordedWith === null ? name : `${name} (sample)`;
}

/** Of these agents, those that are counted together: sample agents only where there is no other. */
export async function countedAmong(db: Queries, agents: Prisma.AgentWhereInput): Promise<Prisma.AgentWhereInput> {
  const kinds = await db.agent.groupBy({ by: ["recordedWith"], where: agents });
  const isMixed = kinds.length > 1 && kinds.some(({ recordedWith }) => recordedWith === null);
  return isMixed ? { ...agents, recordedWith: null } : agents;
}
