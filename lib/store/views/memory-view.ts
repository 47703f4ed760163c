import { listRules, type RuleEntry } from "@/lib/memory/list-rules";
import type { Queries } from "../database";
import { fixStore } from "../fix-store";
import { type Paging, pageOf } from "./paging";
import { type RepairLinks, repairLinks } from "./repair-links";

export type MemoryView = { rules: RuleEntry[]; paging: Paging; links: RepairLinks };

export async function memoryView(db: Queries, { page }: { page: number }): Promise<MemoryView> {
  const all = await listRules(fixStore(db));
  const { paging, window } = pageOf(page, all.length);
  const rules = all.slice(window.skip, window.skip + window.take);
  const ids = rules.flatMap(({ origin, travelledTo }) => [origin, ...travelledTo].map(({ repairId }) => repairId));
  return { rules, paging, links: await repairLinks(db, ids) };
}
