import { can, type Person } from "@/lib/base/permissions";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { settingsInForce } from "@/lib/store/queries/agent-model";
import { RATED } from "@/lib/store/queries/call-counts";

/** How far a new install has come. The examples count for nothing. */
export type SetUp = { agentId: string | null; hasKnowledge: boolean; hasModel: boolean; hasCalls: boolean };

/** Null once a call has been checked, and for those who cannot take the steps. */
export async function setUpOf(db: Queries, person: Person): Promise<SetUp | null> {
  if (!can(person, "administer", "everything")) return null;
  const find = (where: Prisma.AgentWhereInput): Promise<{ id: string } | null> =>
    db.agent.findFirst({
      where: { recordedWith: null, ...where },
      orderBy: { createdAt: "asc" },
      select: { id: true },
    });
  if (await find({ calls: { some: { status: { in: RATED } } } })) return null;
  const agentId = (await find({}))?.id ?? null;
  const has = async (where: Prisma.AgentWhereInput): Promise<boolean> =>
    agentId !== null && (await find({ id: agentId, ...where })) !== null;
  return {
    agentId,
    hasKnowledge: await has({ documents: { some: {} } }),
    hasModel: usesEndpoint(await settingsInForce(db)),
    hasCalls: await has({ calls: { some: {} } }),
  };
}
