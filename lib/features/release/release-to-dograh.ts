import { explain, Refusal } from "@/lib/base/refusal";
import { seal } from "@/lib/base/secret";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { readVersionsSince } from "@/lib/dograh/versions";
import { workflowProblems } from "@/lib/engine/workflow/validate";
import type { Keys } from "@/lib/store/database";
import type { ReleaseIntent } from "@/lib/store/generated/client";
import type { Connected } from "@/lib/store/queries/dograh-link";
import { patchesOf } from "@/lib/store/queries/promotions";
import { liveVersion, sameWorkflow } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { advanceIntent, recordSeen } from "./advance-intent";
import { checkSlot } from "./check-slot";
import { dograhSource } from "./dograh-source";
import { failToBegin } from "./fail-to-begin";
import { needsOf, withoutLacks } from "./needs";
import { isCarriedOut, type Order, recordOf } from "./order";
import { contentHash } from "./record-versions";
import { resumeIntent } from "./resume-intent";
import { requireAccepted, requireUnmoved } from "./stop";
import type { PlannedUpload } from "./uploads";
import { requireSeen } from "./uploads";

export const READ_ONLY = "The connection to Dograh is read-only, so Regraft cannot publish. An admin can change that.";

/** Ends an earlier release that is still open: the same order finishes it, and another takes it back. */
async function clearTheWay(keys: Keys, connected: Connected, order: Order): Promise<void> {
  const earlier = await keys.db.releaseIntent.findUnique({ where: { openFor: order.agentId } });
  if (!earlier) return;
  const isAnother = !order.made(stored("releaseRecord", earlier.release));
  const { isOpen, published, problem } = await resumeIntent(keys, connected, earlier, isAnother);
  if (isOpen && (isAnother || published === null)) throw new Refusal(problem);
}

/**
 * Decides on Dograh's own versions, and writes the intent down. Answers with a number when it is done already, and
 * with the uploads when nothing else is in the way.
 */
async function intend(
  { db, secret }: Keys,
  connected: Connected,
  order: Order,
): Promise<ReleaseIntent | number | PlannedUpload[]> {
  const { dograh, workflowId } = connected;
  const { agentId, carryIntoDraft: carries = false, dropKeys = false } = order;
  const keepDraft = carries || (order.keepDraft ?? false);
  const known = (await liveVersion(db, agentId)).number;
  const seen = await readVersionsSince(dograh, workflowId, Math.min(known, order.to ?? known));
  await db.$transaction((tx) => recordSeen(tx, agentId, seen));
  const live = await liveVersion(db, agentId);
  if (isCarriedOut(order, live)) return live.number;
  await requireUnmoved(db, live, order.seenLive);

  const source = dograhSource(db, dograh, order, seen);
  const plan = await order.plan(db, live, source);
  const { uploads } = source;
  const change = { live: live.workflow, workflow: plan.workflow, candidateIds: patchesOf(plan.record) };
  const lacks = (await needsOf(db, dograh, change)).filter(
    ({ id }) => !uploads.some(({ document }) => document === id),
  );
  const isRollback = order.to !== undefined;
  const workflow = isRollback ? withoutLacks(change, lacks) : plan.workflow;
  const problems = [
    ...workflowProblems(workflow).map(({ place, problem }) => `Dograh would not accept ${place}: ${problem}.`),
    ...(isRollback ? [] : lacks.map(({ problem }) => problem)),
  ];
  if (problems.length > 0) throw new Refusal(`${problems.join(" ")} Nothing was changed, and v${live.number} is live.`);
  if (sameWorkflow({ hash: contentHash(workflow) }, live)) {
    const unchanged = `v${live.number} is live, and this would change nothing in it.`;
    throw new Refusal([...lacks.map(({ problem }) => problem), unchanged].join(" "));
  }
  const leftOut = lacks.map(({ problem }) => `${problem} The rollback leaves it out.`);
  requireAccepted(leftOut, live.number, order.accepted);
  requireSeen(uploads, live.number, order);
  const { swapsModel, hash } = await checkSlot(db, seen, workflow, order);
  if (uploads.length > 0) return uploads;

  const sealedWorkflow = seal(secret, JSON.stringify(workflow));
  const content = {
    sealedWorkflow,
    hash,
    fixes: JSON.stringify(plan.fixes),
    release: JSON.stringify(recordOf(order, plan)),
  };
  return db.releaseIntent.create({
    data: { agentId, openFor: agentId, expected: live.number, keepDraft, carries, dropKeys, swapsModel, ...content },
  });
}

async function publish(keys: Keys, connected: Connected, order: Order): Promise<number | PlannedUpload[]> {
  await clearTheWay(keys, connected, order);
  const intent = await intend(keys, connected, order);
  if (typeof intent === "number" || Array.isArray(intent)) return intent;
  const objection = async (): Promise<string | undefined> => order.actor.confirm?.().then(() => undefined, explain);
  const { published, problem } = await advanceIntent(keys, connected, intent, { unmet: [], objection }).catch(
    async (error: unknown) => {
      // Dograh's failure is thrown only before the first write, and a release that never began must not begin later.
      asDograhError(error);
      await keys.db.releaseIntent.delete({ where: { id: intent.id } });
      throw error;
    },
  );
  if (published === null) throw new Refusal(problem);
  return published;
}

/** Writes the intent, publishes, reads back, then records, unless uploads must come first. Call it in the agent's turn. */
export async function releaseToDograh(
  keys: Keys,
  connected: Connected,
  order: Order,
): Promise<number | PlannedUpload[]> {
  if (connected.readOnly) throw new Refusal(READ_ONLY);
  return publish(keys, connected, order).catch((error: unknown) => failToBegin(keys, order, error));
}
