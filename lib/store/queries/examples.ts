import type { Queries } from "@/lib/store/database";

export async function involvesExample(db: Queries, agentIds: string[]): Promise<boolean> {
  return (await db.agent.count({ where: { id: { in: agentIds }, recordedWith: { not: null } } })) > 0;
}
