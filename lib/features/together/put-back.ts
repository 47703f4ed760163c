import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import type { Person } from "@/lib/base/permissions";
import { can } from "@/lib/base/permissions";
import { explain, Refusal } from "@/lib/base/refusal";
import { blockersOf, lineUp } from "@/lib/features/release/line-up";
import { reportFailure } from "@/lib/features/release/record-release";
import { READ_ONLY } from "@/lib/features/release/release-to-dograh";
import type { ReplayedEdit } from "@/lib/features/repair/edits";
import { findEdit } from "@/lib/features/repair/edits";
import { eachApart } from "@/lib/features/shared/chore";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { User } from "@/lib/store/generated/client";
import { AUTOMATION } from "@/lib/store/queries/audit";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { findVersion, fixesLost, liveVersion } from "@/lib/store/queries/versions";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { promoteTogether } from "./promote-together";
import { queueTogether } from "./replay-together";
import type { putBackSchema } from "./together-schemas";

/** Nobody expects a click to change what callers hear long after its replay has ended. */
const RELEASED_WITHIN_MS = 10 * 60_000;

/** The patches that a version undid and whose failures are still open, in the order in which they had gone live. */
export async function undonePatches(db: Queries, agentId: string, undoneIn: number): Promise<string[]> {
  const open = await db.failure.findMany({ where: { ...OPEN_FAILURE, agentId, undoneIn }, select: { id: true } });
  const before = await findVersion(db, { agentId, number: { lt: undoneIn } });
  const fixes = fixesLost(before?.fixes ?? [], []).filter(({ failureId }) => open.some(({ id }) => id === failureId));
  return [...new Set(fixes.map(({ candidateId }) => candidateId))];
}

/**
 * Queues the replay of all that a version undid and that still applies, to be released once it passes. Answers with its
 * id.
 */
export async function putBack(
  db: Database,
  { agentId, undoneIn }: z.infer<typeof putBackSchema>,
  person: Person,
): Promise<string> {
  const live = await liveVersion(db, agentId);
  if ((await db.dograhLink.count({ where: { agentId, connection: { readOnly: true } } })) > 0)
    throw new Refusal(READ_ONLY);
  const { members, workflow } = await lineUp(db, live, await undonePatches(db, agentId, undoneIn));
  const ready = members.filter(({ blocker }) => blocker === null);
  if (ready.length === 0)
    throw new Refusal(blockersOf(members) ?? `Nothing that v${undoneIn} undid is left to put back.`);
  return queueTogether(db, live, { members: ready, workflow }, { undoneIn, releaseFor: person.id });
}

async function release(keys: Keys, { repair, row, base }: ReplayedEdit, user: User | null): Promise<void> {
  const { job } = repair;
  if (job?.status !== "done") throw new Refusal("The replay stopped before its end.");
  if (row.outcome === "rejected") throw new Refusal(`It no longer passes replay on v${base.number}.`);
  if (row.outcome !== "survived")
    throw new Refusal(`The replay on v${base.number} could not show that it still passes.`);
  if (Date.now() - Number(job.finishedAt) > RELEASED_WITHIN_MS)
    throw new Refusal("It passed replay too long ago to go live unasked.");
  const agent = await keys.db.agent.findUniqueOrThrow({ where: { id: base.agentId }, select: { client: true } });
  if (!user || !can(user, "release", agent)) throw new Refusal("The person who asked for it may no longer release.");
  await promoteTogether(keys, { repairId: repair.id, seenLive: base.number }, { name: user.name });
}

/** One try, as the person who asked. Whatever needs their word, such as somebody's draft, is left to them. */
async function finish(keys: Keys, { id, releaseFor }: { id: string; releaseFor: string | null }): Promise<void> {
  const { db } = keys;
  const found = required(await findEdit(db, id), "the replay");
  const user = await db.user.findUnique({ where: { id: releaseFor ?? "" } });
  const stepProblem = await release(keys, found, user).then(() => null, explain);
  await db.$transaction(async (tx) => {
    const { count } = await tx.repair.updateMany({
      where: { id, releaseFor },
      data: { releaseFor: null, stepProblem },
    });
    if (count === 0 || !stepProblem || found.repair.job?.status === "cancelled") return;
    const attempt = { by: user?.name ?? AUTOMATION, automatic: false, why: "", evidence: { editId: id } };
    await reportFailure(
      tx,
      found.base.agentId,
      attempt,
      `What v${found.edit.undoneIn} undid was not put back. ${stepProblem}`,
    );
  });
}

export async function finishPuttingBack(keys: Keys): Promise<void> {
  const ended = await keys.db.repair.findMany({
    where: { releaseFor: { gt: "" }, NOT: { job: ACTIVE } },
    select: { id: true, releaseFor: true },
  });
  await eachApart(ended, (repair) => finish(keys, repair));
}
