import { log } from "@/lib/base/log";
import { Refusal } from "@/lib/base/refusal";
import { asDograhError } from "@/lib/dograh/dograh-error";
import type { Keys } from "@/lib/store/database";
import type { ReleaseIntent } from "@/lib/store/generated/client";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { withLease } from "@/lib/store/queue/leases";
import { stored } from "@/lib/store/stored/stored";
import { reportFailure } from "./record-release";
import { resumeIntent } from "./resume-intent";
import { leaseOn } from "./turns";

/** Says why a release cannot go on, once. It stays open while Dograh may yet answer. */
async function note({ db }: Keys, intent: ReleaseIntent, cause: string, isOpen: boolean): Promise<void> {
  const { id, agentId } = intent;
  const record = stored("releaseRecord", intent.release);
  const problem = `The release that ${record.does} was interrupted. ${cause} Check in Dograh which version is live.`;
  if (isOpen && intent.problem) return;
  await db.$transaction(async (tx) => {
    await tx.releaseIntent.update({ where: { id }, data: { problem, openFor: isOpen ? agentId : null } });
    await reportFailure(tx, agentId, record, problem);
  });
}

async function reconcile(keys: Keys, agentId: string, signal: AbortSignal): Promise<void> {
  const intent = await keys.db.releaseIntent.findUnique({ where: { openFor: agentId } });
  if (!intent) return;
  try {
    const connected = await openDograh(keys, agentId, signal);
    if (!connected) throw new Refusal("The agent is no longer connected.");
    await resumeIntent(keys, connected, intent);
  } catch (error) {
    if (error instanceof Refusal) return note(keys, intent, error.message, false);
    const { message, fault } = asDograhError(error);
    await note(keys, intent, message, fault !== "not_found");
  }
}

/** Ends the releases that a crash or an outage left open. One that is under way holds its lease, and is left alone. */
export async function reconcileReleases(keys: Keys, stopping: AbortSignal): Promise<void> {
  const open = await keys.db.releaseIntent.findMany({ where: { openFor: { not: null } }, select: { agentId: true } });
  const each = open.map(({ agentId }) =>
    withLease(keys.db, leaseOn(agentId), (lost) => reconcile(keys, agentId, AbortSignal.any([stopping, lost]))).catch(
      (error: unknown) => stopping.aborted || log.error("A release could not be reconciled.", { agentId, error }),
    ),
  );
  await Promise.all(each);
}
