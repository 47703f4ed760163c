import { Budget } from "@/lib/models/budget";
import { addSpend, NO_SPEND, type Spend } from "@/lib/models/spend";
import type { Limits } from "@/lib/server/limits";
import type { Queries } from "@/lib/store/database";
import type { Job } from "@/lib/store/jobs";
import { charge, spentBy, todaysAccount } from "@/lib/store/spend";

/**
 * A job's budget, with what it and its day have already spent. The jobs of one daily limit run one at a time, so
 * each can read the day's spend afresh. With no `id`, it is the budget of a job that has not begun.
 */
export async function openBudget(
  db: Queries,
  limits: Limits,
  { id, kind }: Pick<Job, "kind"> & { id?: string },
): Promise<{ budget: Budget; saved(): Promise<void> }> {
  const today = todaysAccount(kind === "check" ? "checking" : "day");
  let writing = Promise.resolve();
  let unsaved = NO_SPEND;
  async function save(): Promise<void> {
    const spend = unsaved;
    unsaved = NO_SPEND;
    await charge(db, today, spend);
    if (id) await charge(db, id, spend, id);
  }
  function onSpend(spend: Spend): void {
    if (unsaved === NO_SPEND) writing = writing.then(save).catch(console.error);
    unsaved = addSpend(unsaved, spend);
  }

  const saved = (): Promise<void> => writing;
  const daily = { spent: await spentBy(db, today), onSpend };
  if (kind === "check") {
    return { saved, budget: new Budget({ ...daily, caps: limits.checking, scope: "for checking calls today" }) };
  }
  const within = new Budget({ ...daily, caps: limits.day, scope: "for today" });
  const spent = id ? await spentBy(db, id) : NO_SPEND;
  return { saved, budget: new Budget({ caps: limits.repair, spent, scope: "for one repair", within }) };
}
