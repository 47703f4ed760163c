import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { describeRepair, findRepair, lastWritten } from "@/lib/store/queries/repairs";
import { versionById } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { replayAgain } from "./replay-again";

/** Records that a person accepts a change that no replay can vouch for, and decides again from the saved tries. */
export async function acceptChange(db: Database, repairId: string, name: string, by: string): Promise<string | null> {
  await db.$transaction(async (tx) => {
    const repair = await findRepair(tx, repairId);
    const accepted = stored("texts", repair?.accepted ?? "[]");
    if (accepted.includes(name)) return;
    const candidates = (await lastWritten(tx, repairId))?.candidates ?? [];
    if (!repair || !candidates.some(({ decision }) => stored("decision", decision)?.toAccept?.includes(name)))
      throw new Refusal("This replay does not ask for that. Load the page again.");
    if (isActive(repair.job)) throw new Refusal("The replay is still running.");
    await describeRepair(tx, repairId, { accepted: JSON.stringify([...accepted, name]) });
    await audit(tx, {
      kind: "review",
      agentId: (await versionById(tx, repair.baseVersionId)).agentId,
      by,
      summary: `Accepted the change to "${name}", which replay cannot show to be safe.`,
      path: repair.failureId ? `/failures/${repair.failureId}` : `/edits/${repairId}`,
    });
  });
  return replayAgain(db, repairId, "resume");
}
