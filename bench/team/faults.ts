import { isDeepStrictEqual } from "node:util";
import type { Queries } from "@/lib/store/database";
import type { Shop } from "./shops";
import { SENT_CALLS, SYNCED_CALLS, withColleaguesWork } from "./steps";

const CALLS = SYNCED_CALLS + SENT_CALLS;

/** What each shop ends with when nothing is lost and nothing is done twice. */
const WHOLE = {
  calls: CALLS,
  verdicts: CALLS,
  wrongCalls: [1],
  jobsNotDone: 0,
  repairs: [["fix_found"]],
  candidates: 3,
  remembered: 3,
  reviews: 1,
  releases: [2, 3],
  unfinishedReleases: 0,
  audited: ["review", "promotion", "rollback"],
  inDograh: ["4 draft", "3 published", "2 archived", "1 archived"],
  isRolledBack: true,
  documents: ["completed and attached"],
  draftGotTheFix: true,
  draftIsAsItWas: true,
  draftWarnings: 0,
};

async function endOf(
  db: Queries,
  { agentId, agent, fake, draftAfterPromotion }: Shop,
): Promise<Record<keyof typeof WHOLE, unknown>> {
  const where = { agentId };
  const generation = { repair: { baseVersion: where } };
  const repairs = await db.repair.findMany({ where: generation.repair, include: { generations: true } });
  const releases = await db.version.findMany({
    where: { agentId, release: { isNot: null } },
    orderBy: { number: "asc" },
  });
  const audited = await db.auditEvent.findMany({
    where: { agentId, kind: { not: "connection" } },
    orderBy: { id: "asc" },
  });
  const [first = {}, second = {}, third, draft] = agent.versions.map(({ workflow_json }) => workflow_json).reverse();
  const isAttached = (id: unknown): boolean => JSON.stringify(second).includes(String(id));
  return {
    calls: await db.call.count({ where }),
    verdicts: await db.verdict.count({ where: { call: where } }),
    wrongCalls: (await db.failure.findMany({ where })).map(({ callCount }) => callCount),
    // Polls come by the clock, so one may have been under way at the end.
    jobsNotDone: await db.job.count({
      where: { agentId, status: { not: "done" }, OR: [{ kind: { not: "sync" } }, { status: "failed" }] },
    }),
    repairs: repairs.map(({ generations }) => generations.map(({ outcome }) => outcome)),
    candidates: await db.candidate.count({ where: { generation } }),
    remembered: await db.fix.count({ where }),
    reviews: await db.review.count({ where: { candidate: { generation } } }),
    releases: releases.map(({ number }) => number),
    unfinishedReleases: await db.releaseIntent.count({ where }),
    audited: audited.map(({ kind }) => kind),
    inDograh: agent.versions.map(({ version_number, status }) => `${version_number} ${status}`),
    isRolledBack: isDeepStrictEqual(third, first) && !isDeepStrictEqual(second, first),
    documents: fake.documents.map(
      (each) => `${each.processing_status}${isAttached(each.document_uuid) ? " and attached" : ""}`,
    ),
    draftGotTheFix: isDeepStrictEqual(draftAfterPromotion, withColleaguesWork(second)),
    draftIsAsItWas: isDeepStrictEqual(draft, withColleaguesWork(first)),
    draftWarnings: await db.dograhLink.count({ where: { agentId, draftGap: { not: null } } }),
  };
}

/** How the shops differ from ones that were never disturbed, and the jobs whose end is in the log twice. */
export async function faultsIn(db: Queries, shops: Shop[], log: string): Promise<string[]> {
  const endings = [...log.matchAll(/"A job has ended\.","job":"(\w+)"/g)].map(([, id]) => id);
  const faults = endings.filter((id, index) => endings.indexOf(id) < index).map((id) => `Job ${id} ended twice.`);
  if (endings.length === 0) faults.push("The log shows no job's end.");
  for (const [index, shop] of shops.entries()) {
    for (const [name, found] of Object.entries(await endOf(db, shop))) {
      const expected = WHOLE[name as keyof typeof WHOLE];
      if (!isDeepStrictEqual(found, expected))
        faults.push(`Shop ${index} has ${name} ${JSON.stringify(found)}, not ${JSON.stringify(expected)}.`);
    }
  }
  return faults;
}
