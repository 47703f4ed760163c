import { giveWay } from "@/lib/base/give-way";
import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { Verdict } from "@/lib/engine/check/verdict";
import { type Chore, eachApart } from "@/lib/features/shared/chore";
import { type Bench, type Judges, openFreeJudges } from "@/lib/features/shared/open-judges";
import { CALLS_AT_ONCE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { type StoredCall, storedCalls } from "@/lib/store/queries/calls";
import { correctionsOf, judgedIn } from "@/lib/store/queries/corrections";
import { CHECKS_VERSION, OUTDATED } from "@/lib/store/queries/outdated-calls";
import { saveFindings } from "@/lib/store/queries/save-findings";
import { type Version, versionOfCall } from "@/lib/store/queries/versions";
import { judgeInItsDay } from "./judge-in-its-day";
import { keepPaidFindings } from "./keep-paid-findings";
import { standardAfter } from "./standard";
import { withCorrections } from "./with-corrections";

type Rejudged = StoredCall & { bench: Bench; now: Verdict[] };

/** Reads the rows again, since a call may have been deleted, corrected or fully checked in the meantime. */
async function save(tx: Queries, agentId: string, batch: Rejudged[]): Promise<void> {
  const ids = batch.map(({ id }) => id);
  const rows = await tx.call.findMany({
    where: { id: { in: ids }, checks: { lt: CHECKS_VERSION } },
    select: { id: true, standard: true, verdicts: { orderBy: { turn: "asc" } } },
  });
  const corrections = await correctionsOf(tx, ids);
  const entries = rows.map(({ id, standard, verdicts }) => {
    const { call, bench, now } = required(
      batch.find((each) => each.id === id),
      "the call",
    );
    const { agent, basis } = bench;
    const earlier = verdicts.map(judgedIn);
    const judged = now.map((each, turn) => keepPaidFindings(earlier[turn] ?? each, each, agent.knowledge));
    return { ...withCorrections({ id, agent, call, judged }, corrections), standard: standardAfter(standard, basis) };
  });
  for (const [standard, alike] of groupedBy(entries, (entry) => entry.standard)) {
    const data = { standard, checks: CHECKS_VERSION, rechecked: true };
    await tx.call.updateMany({ where: { id: { in: alike.map(({ id }) => id) } }, data });
  }
  await saveFindings(tx, agentId, entries);
}

async function recheckAgent(db: Database, agentId: string, signal: AbortSignal): Promise<void> {
  const versions = new Map<string, Version>();
  let judges: Judges | undefined;
  while (!signal.aborted) {
    const next = await db.call.findMany({ where: { agentId, ...OUTDATED }, select: { id: true }, take: CALLS_AT_ONCE });
    if (next.length === 0) return;
    if (judges?.revision !== (await setupOf(db, agentId)).revision) judges = await openFreeJudges(db, agentId);
    const batch: Rejudged[] = [];
    for (const stored of await storedCalls(db, { id: { in: next.map(({ id }) => id) } })) {
      await giveWay(signal);
      const version = versions.get(stored.draftId ?? stored.versionId) ?? (await versionOfCall(db, stored));
      versions.set(version.id, version);
      const bench = await judges.on(version, stored.startedAt);
      batch.push({ ...stored, bench, now: await judgeInItsDay(judges, version, stored, signal) });
    }
    await giveWay(signal);
    await db.$transaction((tx) => save(tx, agentId, batch));
  }
}

/** After an update, puts stored calls through the checks that cost nothing. One that waits for a full check still does. */
export const recheckCalls: Chore = {
  name: "check again after an update",
  everyMs: 60_000,
  async run({ db }, signal) {
    const agents = await db.agent.findMany({ where: { calls: { some: OUTDATED } }, select: { id: true } });
    await eachApart(agents, ({ id }) =>
      recheckAgent(db, id, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      }),
    );
  },
};
