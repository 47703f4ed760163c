import type { SharedPauses } from "@/lib/models/endpoint/throttle";
import type { Queries } from "./database";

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
