import { explain } from "@/lib/base/refusal";
import { queueAlert } from "@/lib/features/alerts/queue-alert";
import { replayAgain, replayOnLive } from "@/lib/features/repair/replay-again";
import { eachApart } from "@/lib/features/shared/chore";
import type { Keys } from "@/lib/store/database";
import type { Failure, Job, Repair } from "@/lib/store/generated/client";
import { liveVersion } from "@/lib/store/queries/versions";
import { ACTIVE } from "@/lib/store/queue/jobs";
import type { Hold } from "./holds";
import { policyOf } from "./policy";
import { promoteSurvivor } from "./promote-survivor";
import { MOST_TRIES, type Weighed, weighRepair } from "./weigh-repair";

type Ended = Repair & { job: Job; failure: Failure };

/** When to look at the repair again, if ever. */
type Next = Date | null;

const MINUTE_MS = 60_000;
const BATCH = 20;

const inAMinute = (): Date => new Date(Date.now() + MINUTE_MS);

/** An outage or the day's budget stopped it. The waits add up to more than a day, and its own budget runs on. */
async function resume({ db }: Keys, { id, tries, automatic, thorough, job, failure }: Ended): Promise<Next> {
  const { policy } = await policyOf(db, failure.agentId);
  const isWanted = (automatic && policy.repairs) || (thorough && policy.promotes);
  if (!isWanted || failure.dismissedAt || tries >= MOST_TRIES) return null;
  const at = new Date(Number(job.finishedAt) + 5 * MINUTE_MS * 4 ** tries);
  if (at > new Date()) return at;
  await db.repair.update({ where: { id }, data: { tries: { increment: 1 } } });
  await replayAgain(db, id, "resume");
  return null;
}

async function advance(keys: Keys, repair: Ended): Promise<Next> {
  const { db } = keys;
  const { id, failure, job } = repair;
  if (job.status !== "done") return job.status === "failed" ? resume(keys, repair) : null;
  const live = await liveVersion(db, failure.agentId);
  const { situation, survivors } = await weighRepair(db, id, live);
  const heldOnlyUntil = (...untils: Hold["until"][]): Weighed | undefined =>
    survivors.find(({ holds }) => holds.every(({ until }) => untils.includes(until)));
  const [ready, unproven] = [heldOnlyUntil(), heldOnlyUntil("replayed")];
  const needsThorough = unproven && !repair.thorough;
  let next = heldOnlyUntil("replayed", "later") ? inAMinute() : null;
  try {
    if (ready) await promoteSurvivor(keys, id, live, ready, situation.policy);
    else if (unproven?.movedTo) await replayOnLive(db, id, true, true);
    else if (needsThorough) await replayAgain(db, id, "thorough");
    if (ready || unproven?.movedTo || needsThorough) return null;
  } catch (error) {
    await db.repair.update({ where: { id }, data: { tries: { increment: 1 }, stepProblem: explain(error) } });
    next = new Date(Date.now() + MINUTE_MS * 4 ** repair.tries);
  }
  if (survivors.some(({ isOpen }) => isOpen)) {
    const text = `${live.agentName}: a patch for "${failure.title}" passed replay, and awaits review.`;
    const path = `/failures/${failure.id}?repair=${id}`;
    await queueAlert(db, { key: `review ${id}`, topic: "review", agentId: failure.agentId, text, path });
  }
  return next;
}

async function followUp(
  keys: Keys,
  { job, failure, ...repair }: Repair & { job: Job | null; failure: Failure | null },
): Promise<void> {
  const { id, followUpAt } = repair;
  // One that was queued or woken in the meantime has a new time, which stands.
  const lookAgain = (next: Next): Promise<unknown> =>
    keys.db.repair.updateMany({ where: { id, followUpAt }, data: { followUpAt: next } });
  try {
    await lookAgain(job && failure && (await advance(keys, { ...repair, job, failure })));
  } catch (error) {
    await lookAgain(inAMinute());
    throw error;
  }
}

/** Takes each repair that has ended a step further: to the thorough gate, to Dograh, or to a person. */
export async function followUpRepairs(keys: Keys): Promise<void> {
  const due = await keys.db.repair.findMany({
    where: { followUpAt: { lte: new Date() }, NOT: { job: ACTIVE } },
    include: { job: true, failure: true },
    orderBy: { followUpAt: "asc" },
    take: BATCH,
  });
  // One for each agent, since a promotion changes what its other repairs may do.
  const firsts = due.filter((repair) => due.find(({ job }) => job?.agentId === repair.job?.agentId) === repair);
  await eachApart(firsts, (repair) => followUp(keys, repair));
}
