import type { Queries } from "@/lib/store/database";
import { waitingRepairs } from "@/lib/store/queries/failure-statuses";
import { isWithin } from "./period";
import { releasesOf } from "./release-history";
import { idsIn, type Scope } from "./scope";

type Described = { id: string; agentId: string; title: string; firstSeen: Date };

async function describe(db: Queries, ids: string[]): Promise<Map<string, Described>> {
  const select = { id: true, agentId: true, title: true, firstSeen: true };
  return new Map((await db.failure.findMany({ where: { id: { in: ids } }, select })).map((row) => [row.id, row]));
}

/** The failures whose first fix was promoted in the scope, oldest first, each with the time since its first wrong answer. */
export async function fixesIn(db: Queries, scope: Scope): Promise<(Described & { at: number; seconds: number })[]> {
  const promotions = (await releasesOf(db, scope)).filter(({ at }) => isWithin(scope.period, at));
  const failures = await describe(
    db,
    promotions.flatMap(({ fixed }) => fixed),
  );
  return promotions
    .flatMap(({ fixed, at }) => fixed.map((id) => ({ failure: failures.get(id), at })))
    .flatMap(({ failure, at }) => {
      // Once the calls from before a fix are deleted, the time is no longer known.
      if (!failure || Number(failure.firstSeen) > at) return [];
      return { ...failure, at, seconds: Math.round((at - Number(failure.firstSeen)) / 1000) };
    });
}

type Waiting = { failureId: string; agentId: string; title: string; since: Date };

/** What the inbox shows as "Needs review" now, whatever the scope's dates. The longest wait comes first. */
export async function waitingIn(db: Queries, scope: Scope): Promise<Waiting[]> {
  const waiting = await waitingRepairs(db, { agentId: { in: idsIn(scope) } });
  const failures = await describe(
    db,
    waiting.map(({ failureId }) => failureId),
  );
  return waiting
    .map(({ failureId, agentId, since }) => ({
      failureId,
      agentId,
      since: new Date(since),
      title: failures.get(failureId)?.title ?? "",
    }))
    .sort((a, b) => Number(a.since) - Number(b.since));
}
