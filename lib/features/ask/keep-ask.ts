import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { startCheck } from "@/lib/features/calls/start-check";
import type { Database } from "@/lib/store/database";
import { setPinned } from "@/lib/store/queries/calls";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { isActive } from "@/lib/store/queue/jobs";
import type { keepSchema } from "./ask-schemas";
import { keptPrefix, requireAsk, type StoredAsk } from "./asks";
import { callOf, type SideName } from "./converse";

export function keptName({ id, answers }: StoredAsk, side: SideName): string {
  return `${keptPrefix(id)}${side}-${answers[side]?.turns.length}`;
}

/** Why this side cannot be kept, or null. It drives the button and guards the action. */
export function keepBlocker({ job, answers }: StoredAsk, name: SideName): string | null {
  const side = answers[name];
  if (isActive(job) || !side || side.turns.length < 2) return "There is no answer to keep yet.";
  // It would be filed as a failure of the live version, which never said it.
  if (name === "patched" && side.turns.some((_, turn) => (side.verdicts[turn]?.outcome ?? "fail") === "fail"))
    return "A patch's answers can be kept only when all were judged, and none is wrong.";
  return null;
}

/** Keeps one side as a simulated, pinned call, which later replays never leave out. */
export async function keepAsk(db: Database, { agentId, askId, side }: z.infer<typeof keepSchema>): Promise<void> {
  const ask = await requireAsk(db, agentId, askId);
  const blocker = keepBlocker(ask, side);
  if (blocker) throw new Refusal(blocker);
  const { turns } = required(ask.answers[side], "the side");
  const call = { ...callOf(keptName(ask, side), turns), startedAt: ask.createdAt.toISOString() };
  const [saved] = await saveCalls(db, agentId, [call], ask.versionId);
  await setPinned(db, required(saved, "the saved call").id, true);
  await startCheck(db, agentId);
}
