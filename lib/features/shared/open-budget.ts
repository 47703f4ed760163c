import { Budget } from "@/lib/engine/models/budget";
import type { SharedPauses } from "@/lib/engine/models/endpoint/throttle";
import { addSpend, NO_SPEND, type Spend, subtractSpend } from "@/lib/engine/models/spend";
import type { Queries } from "@/lib/store/database";
import type { Job } from "@/lib/store/queue/jobs";
import type { Limits } from "@/lib/store/settings/limits";
import { charge, spentBy, todaysAccount } from "@/lib/store/settings/spend";

/**
 * A job's budget, with what it and its day have already spent. Each request is charged to the day before it is sent,
 * and put right afterwards, so all lanes and workers together keep within the day's limit. With no `id`, it is the
 * budget of a job that has not begun. `onFault` hears of spend that could not be saved.
 */
export async function openBudget(
  db: Queries,
  limits: Limits,
  { id, kind }: Pick<Job, "kind"> & { id?: string },
  onFault?: (error: unknown) => void,
): Promise<{ budget: Budget; saved(): Promise<void> }> {
  const today = todaysAccount(kind === "check" ? "checking" : "day");
  let writing = Promise.resolve();
  let unsaved = { spend: NO_SPEND, charged: NO_SPEND };
  async function save(): Promise<void> {
    const { spend, charged } = unsaved;
    unsaved = { spend: NO_SPEND, charged: NO_SPEND };
    await charge(db, today, subtractSpend(spend, charged));
    if (id) await charge(db, id, spend, id);
  }
  function onSpend(spend: Spend, expected: Spend): void {
    if (unsaved.spend === NO_SPEND) writing = writing.then(save).catch((error: unknown) => onFault?.(error));
    unsaved = { spend: addSpend(unsaved.spend, spend), charged: addSpend(unsaved.charged, expected) };
  }
  async function ledger(spend: Spend): Promise<Spend> {
    await writing;
    return charge(db, today, spend).catch((error: unknown) => {
      onFault?.(error);
      throw error;
    });
  }

  const saved = (): Promise<void> => writing;
  const daily = { spent: await spentBy(db, today), onSpend, ledger };
  if (kind === "check") {
    return { saved, budget: new Budget({ ...daily, caps: limits.checking, scope: "for checking calls today" }) };
  }
  const within = new Budget({ ...daily, caps: limits.day, scope: "for today" });
  const spent = id ? await spentBy(db, id) : NO_SPEND;
  return { saved, budget: new Budget({ caps: limits.repair, spent, scope: "for one repair", within }) };
}

/** Keeps providers' rate limits where every lane and every worker sees them. */
export function sharedPauses(db: Queries): SharedPauses {
  return {
    async resumeAt(model) {
      return Number((await db.rateLimit.findUnique({ where: { model } }))?.resumeAt ?? 0);
    },
    async pauseUntil(model, time) {
      const resumeAt = new Date(time);
      await db.rateLimit.upsert({ where: { model }, create: { model, resumeAt }, update: { model } });
      await db.rateLimit.updateMany({ where: { model, resumeAt: { lt: resumeAt } }, data: { resumeAt } });
    },
  };
}
