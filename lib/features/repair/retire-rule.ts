import type { Database } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { fixStore } from "@/lib/store/queries/fix-store";

export function retireRule(db: Database, ruleId: string, retired: boolean, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    await fixStore(tx).setRetired(ruleId, retired);
    const summary = retired ? "Retired a remembered patch." : "Restored a remembered patch.";
    await audit(tx, { kind: "settings", by, summary, path: `/memory?${new URLSearchParams({ rule: ruleId })}` });
  });
}
