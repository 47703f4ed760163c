import type { CaseSummary } from "@/lib/engine/gate/evidence";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";

export type MarkedCase = CaseSummary & { simulated: boolean; pinned: boolean; otherFailure: boolean };

type Marks = { simulated: boolean; pinned: boolean; verdicts: { turn: number; failureId: string | null }[] };

/** The matrix's rows, with what is known of their calls today. */
export async function markedCases(
  db: Queries,
  cases: CaseSummary[],
  { agentId, failureId }: { agentId: string; failureId: string | null },
): Promise<MarkedCase[]> {
  const byName = new Map<string, Marks>();
  for await (const names of inBatches(new Set(cases.map(({ callId }) => callId)))) {
    const calls = await db.call.findMany({
      where: { agentId, name: { in: names } },
      select: {
        name: true,
        simulated: true,
        pinned: true,
        verdicts: { where: { failureId: { not: null } }, select: { turn: true, failureId: true } },
      },
    });
    for (const call of calls) byName.set(call.name, call);
  }
  return cases.map((row) => {
    const { simulated = false, pinned = false, verdicts = [] } = byName.get(row.callId) ?? {};
    // A turn that misrouted the call stands for a later one, and has no failure of its own.
    const own = verdicts.filter(({ turn }) => turn === row.turn);
    const failures = (own.length > 0 ? own : verdicts).map((verdict) => verdict.failureId);
    const otherFailure = failureId !== null && failures.length > 0 && !failures.includes(failureId);
    return { ...row, simulated, pinned, otherFailure };
  });
}
