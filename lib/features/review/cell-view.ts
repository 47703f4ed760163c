import type { Turn } from "@/lib/engine/calls/call";
import type { Try } from "@/lib/engine/gate/evidence";
import { LIVE_PATCH } from "@/lib/features/repair/record-repair";
import type { Queries } from "@/lib/store/database";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { stored } from "@/lib/store/stored/stored";

/** One cell of the replay matrix: the recorded turns before the case and from it on, and every try on both versions. */
export type CellView = { history: Turn[]; recorded: Turn[]; live: Try[]; patched: Try[] };

export async function cellView(db: Queries, params: { candidateId: string; caseId: string }): Promise<CellView | null> {
  const candidate = await db.candidate.findUnique({
    where: { id: params.candidateId },
    include: { generation: { include: { repair: { select: { baseVersion: { select: { agentId: true } } } } } } },
  });
  if (!candidate) return null;
  const { repairId, number, cases, repair } = candidate.generation;
  const row = stored("cases", cases).find(({ id }) => id === params.caseId);
  if (!row) return null;
  const [checked] = await findCheckedCalls(db, { agentId: repair.baseVersion.agentId, name: row.callId });
  // A scenario is played from its start, and extraction reads the call to its end.
  const turns = (row.purpose !== "scenario" && checked?.call.turns) || [];
  const from = row.purpose === "extraction" ? turns.length : row.turn;
  const triesOf = async (patchHash: string): Promise<Try[]> => {
    const where = { repairId, generation: number, patchHash, caseId: row.id };
    return (await db.replay.findMany({ where, orderBy: { id: "asc" }, select: { body: true } })).map(({ body }) =>
      stored("try", body),
    );
  };
  return {
    history: turns.slice(0, from),
    recorded: row.kind === "probe" ? [] : turns.slice(from),
    live: await triesOf(LIVE_PATCH),
    patched: await triesOf(candidate.patchHash),
  };
}
