import type { CheckedCall } from "@/lib/engine/blame/failure";
import { failureKey, groupFailures } from "@/lib/engine/blame/group-failures";
import type { OpenFailure } from "@/lib/engine/gate/also-mends";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { UNRESOLVED } from "@/lib/store/queries/failures";
import type { Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
/** The stored failures that are still to be mended, as the engine groups them among these calls. */
export async function openFailuresAmong(
  db: Queries,
  { agentId, workflow }: Version,
  calls: CheckedCall[],
  where: Prisma.FailureWhereInput,
): Promise<OpenFailure[]> {
  const groups = new Map(groupFailures(workflow, calls).map((group) => [group.key, group]));
  const rows = await db.failure.findMany({
    where: { AND: [{ agentId }, UNRESOLVED, where] },
    orderBy: { id: "asc" },
    select: { id: true, blame: true },
  });
  return rows.flatMap(({ id, blame }) => {
    const failure = groups.get(failureKey(stored("blame", blame)));
    return failure ? { id, failure } : [];
  });
}
