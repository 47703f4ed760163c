import type { Blame } from "@/lib/engine/blame/failure";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

export const UNRESOLVED = { OR: [{ resolvedIn: null }, { regressed: true }] } satisfies Prisma.FailureWhereInput;

/** What the inbox opens on. */
export const OPEN_FAILURE = {
  callCount: { gt: 0 },
  dismissedAt: null,
  ...UNRESOLVED,
} satisfies Prisma.FailureWhereInput;

export const NOT_DISMISSED = { dismissedAt: null, dismissedBy: null, dismissedWhy: null };

export type StoredFailure = Blame & {
  id: string;
  agentId: string;
  key: string;
  title: string;
  resolved: boolean;
  callCount: number;
};

export async function findFailure(db: Queries, where: Prisma.FailureWhereInput): Promise<StoredFailure | null> {
  const row = await db.failure.findFirst({ where });
  if (!row) return null;
  const { id, agentId, key, title, callCount } = row;
  return {
    id,
    agentId,
    key,
    title,
    callCount,
    resolved: row.resolvedIn !== null && !row.regressed,
    ...stored("blame", row.blame),
  };
}

/** The keys of the failures whose fixes are live and have held. */
export async function resolvedKeys(db: Queries, agentId: string): Promise<string[]> {
  const where = { agentId, resolvedIn: { not: null }, regressed: false };
  return (await db.failure.findMany({ where, select: { key: true } })).map(({ key }) => key);
}
