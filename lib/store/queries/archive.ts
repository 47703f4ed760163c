import { DAY_MS } from "@/lib/base/durations";
import type { Archive } from "@/lib/engine/gate/evidence";
import type { Queries } from "@/lib/store/database";
import type { Repair } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

/** A provider may change what answers to a model's name. */
const TRUSTED_FOR_MS = 30 * DAY_MS;

/** Every replay leaves its tries for later ones. Only one that `reuses` takes any, so that Repair again starts afresh. */
export function archiveFor(db: Queries, { id, reuses }: Pick<Repair, "id" | "reuses">, grounds: string): Archive {
  const repair = { id: { not: id }, createdAt: { gt: new Date(Date.now() - TRUSTED_FOR_MS) } };
  return {
    grounds,
    async find(slots) {
      if (!reuses || slots.length === 0) return new Map();
      const rows = await db.replay.findMany({
        where: { slot: { in: slots }, repair },
        orderBy: { id: "asc" },
        select: { slot: true, body: true, trace: true },
      });
      return new Map(
        rows.flatMap(({ slot, body, trace }) =>
          slot && trace ? [[slot, { made: stored("try", body), trace: stored("trace", trace) }]] : [],
        ),
      );
    },
  };
}
