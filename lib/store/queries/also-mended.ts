import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
import { OPEN_FAILURE } from "./failures";
import type { Fix } from "./versions";
export type AlsoMended = { failureId: string; title: string; reason: string };

/**
 * The other failures that a replay showed a candidate to mend: those that are still open as it saw them, or `held` as
 * fixed.
 */
export async function alsoMendedBy(db: Queries, candidateId: string, held: Fix[] = []): Promise<AlsoMended[]> {
  const { decision, generation } = await db.candidate.findUniqueOrThrow({
    where: { id: candidateId },
    select: { decision: true, generation: { select: { repair: { select: { createdAt: true } } } } },
  });
  const shown = stored("decision", decision)?.alsoMends ?? [];
  if (shown.length === 0) return [];
  const uncorrected = { OR: [{ correctedAt: null }, { correctedAt: { lte: generation.repair.createdAt } }] };
  const failures = await db.failure.findMany({
    where: {
      id: { in: shown.map(({ failureId }) => failureId) },
      OR: [{ AND: [OPEN_FAILURE, uncorrected] }, { id: { in: held.map(({ failureId }) => failureId) } }],
    },
    select: { id: true, title: true },
  });
  return shown.flatMap((each) =>
    failures.flatMap(({ id, title }) => (id === each.failureId ? { ...each, title } : [])),
  );
}
