import { saveJudged } from "@/lib/features/calls/run-check";
import { agentOfItsDay } from "@/lib/features/shared/stored-knowledge";
import { storedCalls } from "@/lib/store/queries/calls";
import { judgedVerdicts } from "@/lib/store/queries/corrections";

/** Saves what another judge would have said of these checked calls. `change` gets each answer's verdict and its turn. */
export async function saveVerdicts(db, where, change) {
  for (const stored of await storedCalls(db, where)) {
    const { turns } = stored.call;
    const earlier = await judgedVerdicts(db, stored.id);
    const judged = earlier.map((verdict, at) => (turns[at].caller === null ? verdict : change(verdict, turns[at])));
    await saveJudged(db, stored.agentId, [{ ...stored, agent: await agentOfItsDay(db, stored), judged }]);
  }
}

/** Leaves every checked call as an update finds it. */
export function outdateCalls(db) {
  return db.call.updateMany({ data: { checks: 0 } });
}
