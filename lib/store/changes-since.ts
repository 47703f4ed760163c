import type { CaseSummary } from "@/lib/gate/evidence";
import { agentModelOf } from "./agent-model";
import type { Queries } from "./database";
import type { Prisma } from "./generated/client";
import { fromJson } from "./json";

/** What has changed, besides the live version, since a replay began. */
export type Changes = {
  /** The documents, the rules, the sample answers or Senso's scope. */
  knowledge: boolean;
  /** On a call of the failure, or on one that was replayed. */
  correction: boolean;
  /** A call that was pinned since, and was not replayed. */
  pin: string | null;
  model: { was: string; is: string; recorded: boolean } | null;
};

/** For one generation of a repair, or else its last. */
export async function changesSince(db: Queries, repairId: string, number?: number): Promise<Changes> {
  const { failureId, failure, baseVersion, generations, createdAt, revision, model, recorded } =
    await db.repair.findUniqueOrThrow({
      where: { id: repairId },
      include: {
        failure: { select: { correctedAt: true } },
        baseVersion: { select: { agent: { select: { id: true, revision: true } } } },
        generations: { where: { number }, orderBy: { number: "desc" }, take: 1, select: { cases: true } },
      },
    });
  const { agent } = baseVersion;
  const replayed = new Set(fromJson<CaseSummary[]>(generations[0]?.cases ?? "[]").map(({ callId }) => callId));
  const since = { gt: createdAt };
  const namesOf = async (where: Prisma.CallWhereInput): Promise<string[]> =>
    (await db.call.findMany({ where: { agentId: agent.id, ...where }, select: { name: true } })).map(
      ({ name }) => name,
    );
  const corrected = await namesOf({ correctedAt: since });
  const inFailure =
    failureId && corrected.length > 0 ? await namesOf({ correctedAt: since, verdicts: { some: { failureId } } }) : [];
  const is = await agentModelOf(db, agent.id);
  return {
    knowledge: revision !== agent.revision,
    correction:
      (failure?.correctedAt ?? createdAt) > createdAt ||
      inFailure.length > 0 ||
      corrected.some((name) => replayed.has(name)),
    pin: (await namesOf({ pinnedAt: since })).find((name) => !replayed.has(name)) ?? null,
    model: model === null || model === is ? null : { was: model, is, recorded },
  };
}
