import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/server/package-root";
import { Refusal } from "@/lib/server/refusal";
import { deleteAgent } from "@/lib/store/agents";
import { audit } from "@/lib/store/audit";
import type { Database } from "@/lib/store/database";
import { forgetAgent } from "@/lib/store/fix-store";
import { ACTIVE, endJob } from "@/lib/store/jobs";
import { withLease } from "@/lib/store/leases";
import { readSettings, writeSettings } from "@/lib/store/settings";
import { loadExamples } from "./load-examples";

const EXAMPLE = { recordedWith: { not: null } };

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
    const failures = await tx.failure.findMany({ where: { agent: EXAMPLE }, select: { id: true } });
    const probes = { fixedFailureId: { in: failures.map(({ id }) => id) }, ...ACTIVE };
    for (const { id } of await tx.job.findMany({ where: probes, select: { id: true } }))
      await endJob(tx, id, "cancelled", null);
    const agents = await tx.agent.findMany({ where: EXAMPLE, select: { id: true } });
    for (const { id } of agents) {
      await forgetAgent(tx, id);
      await deleteAgent(tx, id);
    }
    await writeSettings(tx, { examplesRemoved: true });
    if (agents.length > 0) await audit(tx, { kind: "deletion", by, summary: "Removed the sample data." });
  });
}
