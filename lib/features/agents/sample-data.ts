import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { forgetAgent } from "@/lib/store/queries/fix-store";
import { withLease } from "@/lib/store/queue/leases";
import { readSettings, writeSettings } from "@/lib/store/settings/settings";
import { loadExamples } from "./load-examples";
import { discardAgent } from "./manage-agent";

const LEASE = "examples";

async function load(db: Database): Promise<boolean> {
  return (await withLease(db, LEASE, () => loadExamples(db, join(PACKAGE_ROOT, "examples")))) !== null;
}

/** For a start with `--examples`. Once a person has removed them, only a person brings them back. */
export async function offerExamples(db: Database): Promise<void> {
  if (!(await readSettings(db)).examplesRemoved) await load(db);
}

export async function addExamples(db: Database): Promise<void> {
  if (!(await load(db))) throw new Refusal("The sample data is already being loaded.");
  await writeSettings(db, { examplesRemoved: false });
}

/** Removes the example agents with their calls and repairs, and the fixes that memory learned from them. */
export async function removeExamples(db: Database, by: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const agents = await tx.agent.findMany({ where: { recordedWith: { not: null } }, select: { id: true } });
    for (const { id } of agents) {
      await forgetAgent(tx, id);
      await discardAgent(tx, id);
    }
    await writeSettings(tx, { examplesRemoved: true });
    if (agents.length > 0) await audit(tx, { kind: "deletion", by, summary: "Removed the sample data." });
  });
}
