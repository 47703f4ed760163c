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

export async function involvesExample(db: Queries, agentIds: string[]): Promise<boolean> {
  return (await db.agent.count({ where: { id: { in: agentIds }, ...SAMPLE } })) > 0;
}
