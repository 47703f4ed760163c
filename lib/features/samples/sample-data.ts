import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { Refusal } from "@/lib/base/refusal";
import { discardAgent } from "@/lib/features/agents/manage-agent";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { findAgentByOrigin, setOrigin } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { BEING_LOADED, OLDER_SAMPLES, originOf, SAMPLE, SAMPLE_AGENTS } from "@/lib/store/queries/examples";
import { withLease } from "@/lib/store/queue/leases";
import { readSettings, writeSettings } from "@/lib/store/settings/settings";
import { playStory } from "./play-story";
import { recordedPerformer } from "./recording";

const LEASE = "examples";

/** Says how many there were. */
async function discard(tx: Queries, where: Prisma.AgentWhereInput): Promise<number> {
  const agents = await tx.agent.findMany({ where, select: { id: true } });
  for (const { id } of agents) await discardAgent(tx, id);
  return agents.length;
}

/** Loads each sample agent that the database lacks, and asks no model. False while another process is at it. */
async function load(keys: Keys): Promise<boolean> {
  const { db } = keys;
  const loaded = await withLease(db, LEASE, async () => {
    await db.$transaction((tx) => discard(tx, { origin: BEING_LOADED }));
    for (const name of SAMPLE_AGENTS) {
      if (await findAgentByOrigin(db, originOf(name))) continue;
      const folder = join(PACKAGE_ROOT, "examples", name);
      await setOrigin(db, await playStory(keys, folder, recordedPerformer(folder)), originOf(name));
    }
  });
  return loaded !== null;
}

/** For a start with `--examples`. Only a person brings back sample data that was removed, or replaces an older set. */
export async function offerExamples(keys: Keys): Promise<void> {
  const { db } = keys;
  if ((await readSettings(db)).examplesRemoved || (await db.agent.count({ where: OLDER_SAMPLES })) > 0) return;
  await load(keys);
}

/** An older set goes only once the new one is whole. */
export async function addExamples(keys: Keys, by: string): Promise<void> {
  if (!(await load(keys))) throw new Refusal("The sample data is already being loaded.");
  await keys.db.$transaction(async (tx) => {
    await writeSettings(tx, { examplesRemoved: false });
    if (await discard(tx, OLDER_SAMPLES))
      await audit(tx, { kind: "deletion", by, summary: "Replaced the sample data with the new set." });
  });
}

export async function removeExamples(db: Database, by: string): Promise<void> {
  await db.$transaction(async (tx) => {
    await writeSettings(tx, { examplesRemoved: true });
    if (await discard(tx, SAMPLE)) await audit(tx, { kind: "deletion", by, summary: "Removed the sample data." });
  });
}
