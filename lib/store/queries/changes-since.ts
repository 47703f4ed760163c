import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
import { agentModelsOf } from "./agent-model";

/** What has changed, besides the live version, since a replay began. */
export type Changes = {
  /** The documents, the rules, the goals, the scenarios, the sample answers or Senso's scope. */
  knowledge: boolean;
  /** On a call of the failure, or on one that was replayed. */
  correction: boolean;
  /** A call that was pinned since, and was not replayed. */
  pin: string | null;
  model: { was: string; is: string; recorded: boolean } | null;
};

type Touched = { name: string; at: Date; verdicts: { failureId: string | null }[] };

/** The calls that a person has touched since then. They are few, since each takes a click. */
async function touchedCalls(
  db: Queries,
  agentIds: string[],
  field: "correctedAt" | "pinnedAt",
  since: Date,
): Promise<Map<string, Touched[]>> {
  const rows = await db.call.findMany({
    where: { agentId: { in: agentIds }, [field]: { gt: since } },
    orderBy: { id: "asc" },
    select: { agentId: true, name: true, correctedAt: true, pinnedAt: true, verdicts: { select: { failureId: true } } },
  });
  return groupedBy(
    rows.map((row) => ({ ...row, at: row[field] ?? since })),
    ({ agentId }) => agentId,
  );
}

/** The names of the calls in one generation of each repair, or else in its last. */
async function replayedCalls(db: Queries, repairIds: string[], number?: number): Promise<Map<string, Set<string>>> {
  const rows = await db.generation.findMany({
    where: { repairId: { in: repairIds }, number },
    select: { repairId: true, number: true, cases: true },
  });
  const last = new Map(rows.sort((a, b) => a.number - b.number).map(({ repairId, cases }) => [repairId, cases]));
  return new Map([...last].map(([id, cases]) => [id, new Set(stored("cases", cases).map(({ callId }) => callId))]));
}

/** By repair id, in a few queries however many repairs there are. */
export async function changesSinceEach(
  db: Queries,
  repairIds: string[],
  number?: number,
): Promise<Map<string, Changes>> {
  if (repairIds.length === 0) return new Map();
  const repairs = await db.repair.findMany({
    where: { id: { in: repairIds } },
    select: {
      id: true,
      failureId: true,
      createdAt: true,
      revision: true,
      model: true,
      recorded: true,
      failure: { select: { correctedAt: true } },
      baseVersion: { select: { agent: { select: { id: true, revision: true } } } },
    },
  });
  const agentIds = [...new Set(repairs.map(({ baseVersion }) => baseVersion.agent.id))];
  const earliest = new Date(Math.min(Date.now(), ...repairs.map(({ createdAt }) => Number(createdAt))));
  const corrections = await touchedCalls(db, agentIds, "correctedAt", earliest);
  const pins = await touchedCalls(db, agentIds, "pinnedAt", earliest);
  const after = (touched: typeof pins, { baseVersion, createdAt }: (typeof repairs)[number]): Touched[] =>
    touched.get(baseVersion.agent.id)?.filter(({ at }) => at > createdAt) ?? [];
  const suspects = repairs.filter((repair) => after(corrections, repair).length + after(pins, repair).length > 0);
  const replayedBy = await replayedCalls(
    db,
    suspects.map(({ id }) => id),
    number,
  );
  const begun = await db.document.findMany({
    where: { agentId: { in: agentIds }, validFrom: { gt: earliest, lte: new Date() } },
    select: { agentId: true, validFrom: true },
  });
  const modelOf = await agentModelsOf(db, agentIds);

  return new Map(
    repairs.map((repair): [string, Changes] => {
      const { id, failureId, failure, baseVersion, createdAt, revision, model, recorded } = repair;
      const replayed = ({ name }: Touched): boolean => replayedBy.get(id)?.has(name) ?? false;
      const inFailure = ({ verdicts }: Touched): boolean =>
        failureId !== null && verdicts.some((verdict) => verdict.failureId === failureId);
      const is = modelOf(baseVersion.agent.id);
      const changes = {
        knowledge:
          revision !== baseVersion.agent.revision ||
          begun.some(
            ({ agentId, validFrom }) => agentId === baseVersion.agent.id && Number(validFrom) > Number(createdAt),
          ),
        correction:
          (failure?.correctedAt ?? createdAt) > createdAt ||
          after(corrections, repair).some((call) => inFailure(call) || replayed(call)),
        pin: after(pins, repair).find((call) => !replayed(call))?.name ?? null,
        model: model === null || model === is ? null : { was: model, is, recorded },
      };
      return [id, changes];
    }),
  );
}

/** For one generation of a repair, or else its last. */
export async function changesSince(db: Queries, repairId: string, number?: number): Promise<Changes> {
  return required((await changesSinceEach(db, [repairId], number)).get(repairId), "the repair");
}

/** Why a replay's results no longer vouch for anything, or null. An example's were recorded on another model by design. */
export function staleReason({ knowledge, correction, pin, model }: Changes): string | null {
  if (knowledge)
    return "The knowledge, the rules, a goal, a scenario or a saved tool answer changed after this was replayed.";
  if (correction) return "A correction on one of its calls was made, changed or undone after this was replayed.";
  if (pin !== null) return `Call ${pin} was pinned after this was replayed, and is not among its turns.`;
  if (model && !model.recorded) return `This was replayed with ${model.was}, and ${model.is} plays the agent now.`;
  return null;
}
