import { required } from "@/lib/base/invariant";
import { seal } from "@/lib/base/secret";
import { updateWatches } from "@/lib/features/automation/watch/update-watches";
import type { Database, Keys } from "@/lib/store/database";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { seedGoals } from "./seed-goals";
import { type Size, seedStore } from "./seed-store";

/** `copies` is how many times each call is there. */
export const SIZES = {
  tiny: { calls: 600, agents: 3, generations: 40, copies: 1 },
  tenth: { calls: 10_000, agents: 5, generations: 500, copies: 1 },
  full: { calls: 100_000, agents: 50, generations: 5_000, copies: 1 },
  million: { calls: 100_000, agents: 50, generations: 5_000, copies: 10 },
} satisfies Record<string, Size & { copies: number }>;

const NEVER = new Date("2100-01-01");

/** In SQL, which takes minutes for a million calls where the store's own functions take an hour. */
async function copyCalls(db: Database, copies: number): Promise<void> {
  const last = (await db.call.aggregate({ _max: { id: true } }))._max.id;
  for (let copy = 1; copy < copies; copy++) {
    for (const [table, id, others] of [
      ["Call", "id", `, name = name || '-${copy}', hash = hash || '-${copy}'`],
      ["Transcript", '"callId"', ""],
      ["Verdict", '"callId"', ""],
      ["Reading", '"callId"', ""],
      ["CallLabel", '"callId"', ""],
    ]) {
      await db.$transaction(async (tx) => {
        await tx.$executeRawUnsafe(`CREATE TEMP TABLE copied AS SELECT * FROM "${table}" WHERE ${id} <= ${last}`);
        await tx.$executeRawUnsafe(`UPDATE copied SET ${id} = ${id} + ${copy} * ${last}${others}`);
        await tx.$executeRawUnsafe(`INSERT INTO "${table}" SELECT * FROM copied`);
        await tx.$executeRawUnsafe("DROP TABLE copied");
      });
    }
  }
  await db.failure.updateMany({ data: { callCount: { multiply: copies } } });
  await db.label.updateMany({ data: { total: { multiply: copies } } });
  if (process.env.DATABASE_URL)
    await db.$executeRaw`SELECT setval(pg_get_serial_sequence('"Call"', 'id'), max(id)) FROM "Call"`;
}

/** All agents but the last are connected, with a run for each call. None is ever due to be polled. */
async function connectAgents({ db, secret }: Keys): Promise<void> {
  const agents = await db.agent.findMany({ select: { id: true, createdAt: true }, orderBy: { name: "asc" } });
  const biggest = await biggestAgent(db);
  const fromFiles = agents.findLast(({ id }) => id !== biggest);
  const links = agents
    .filter((agent) => agent !== fromFiles)
    .map(({ id, createdAt }, index) => ({
      agentId: id,
      workflowId: index + 1,
      dueAt: NEVER,
      syncedAt: new Date(),
      checksFrom: createdAt,
    }));
  await db.connection.create({ data: { url: "", sealedKey: seal(secret, DOGRAH_KEY), links: { create: links } } });
  await db.$executeRaw`
    INSERT INTO "DograhRun" ("agentId", "runId", "createdAt", state, "callId")
    SELECT "agentId", id, "startedAt", 'imported', id FROM "Call" WHERE "agentId" IN (SELECT "agentId" FROM "DograhLink")`;
}

export async function biggestAgent(db: Database): Promise<string> {
  const [biggest] = await db.call.groupBy({ by: ["agentId"], orderBy: { _count: { agentId: "desc" } }, take: 1 });
  return required(biggest, "an agent").agentId;
}

/** A server that has been running has counted them already. */
async function settleWatches(db: Database): Promise<void> {
  const data = await db.release.findMany({ where: { version: { watch: null } }, select: { versionId: true } });
  await db.watch.createMany({ data });
  while ((await db.watch.count({ where: { due: { gt: 0 } } })) > 0) await updateWatches(db);
}

export async function fillStore(keys: Keys, name: keyof typeof SIZES): Promise<void> {
  const { db } = keys;
  const size = required(SIZES[name], `the size ${name}`);
  await seedStore(db, size);
  await seedGoals(keys);
  await copyCalls(db, size.copies);
  await connectAgents(keys);
  // PostgreSQL does this by itself as rows arrive. Regraft never asks it of SQLite, so neither does this.
  if (process.env.DATABASE_URL) await db.$executeRaw`VACUUM ANALYZE`;
  await settleWatches(db);
}
