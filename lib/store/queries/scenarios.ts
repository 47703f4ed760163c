import type { Scenario } from "@/lib/engine/calls/scenario";
import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
export async function scenariosOf(db: Queries, agentId: string): Promise<Scenario[]> {
  const rows = await db.scenario.findMany({ where: { agentId }, orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  return rows.map(({ body }) => stored("scenario", body));
}
