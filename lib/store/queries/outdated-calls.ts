import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { CallStatus } from "@/lib/store/generated/enums";

/** Raise it when the checks that need no model change their verdicts. Stored calls are then checked again. */
export const CHECKS_VERSION: number = 4;

/** Lists each value, so that the index leads straight to these calls, however many others there are. */
export const OUTDATED = {
  checks: { in: Array.from({ length: CHECKS_VERSION }, (_, earlier) => earlier) },
  status: { in: Object.values(CallStatus).filter((status) => status !== "pending") },
} satisfies Prisma.CallWhereInput;

/** Whether some call still has the verdicts of an earlier version of the checks. */
export async function hasOutdatedCalls(db: Queries, agentId: string): Promise<boolean> {
  return (await db.call.count({ where: { agentId, ...OUTDATED }, take: 1 })) > 0;
}
