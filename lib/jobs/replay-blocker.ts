import { changesSince } from "@/lib/store/changes-since";
import type { Queries } from "@/lib/store/database";
import type { Repair } from "@/lib/store/generated/client";
import type { Version } from "@/lib/store/versions";
import { repairBlocker } from "./start-jobs";

/** Why a repair can neither resume nor be replayed more, or null. It drives the buttons and guards the action. */
export async function replayBlocker(
  db: Queries,
  { id, failureId }: Pick<Repair, "id" | "failureId">,
  { base, live }: { base: Version; live: Version },
): Promise<string | null> {
  const blocker = failureId && (await repairBlocker(db, failureId));
  if (blocker) return blocker;
  if (live.hash !== base.hash) return `v${live.number} is live now. Replay on that version.`;
  const { knowledge, correction } = await changesSince(db, id);
  return knowledge || correction
    ? "The knowledge, the rules, a sample answer or a correction changed, so the saved tries no longer count. Start again."
    : null;
}
