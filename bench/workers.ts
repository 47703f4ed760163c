// Times the same repairs with one `regraft worker` and with four, on PostgreSQL and a scripted model with latency.
// Build first, then: npx tsx bench/workers.ts [repairs] [latency in ms] [only this many workers]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { addAgent } from "@/lib/features/agents/add-files";
import { startRepair } from "@/lib/features/repair/start-repair";
import { openStore } from "@/lib/store/open-store";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { startCluster } from "@/scripts/postgres-cluster.mjs";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { createDatabase } from "@/test/harness/databases";
import { startRegraft, until } from "./team/processes";

const repairs = Number(process.argv[2] ?? 100);
const latencyMs = Number(process.argv[3] ?? 200);

const cluster = await startCluster({ durable: true });
const model = await startFakeOpenAi((request) => setTimeout(latencyMs, shopScript(request)));

async function secondsWith(count: number): Promise<number> {
  const { url } = await createDatabase(cluster.url);
  const { db, folder, close } = await openStore(mkdtempSync(join(tmpdir(), "regraft-workers-")), url);
  const place = { folder, url, modelUrl: model.baseUrl };
  const workers = await Promise.all(Array.from({ length: count }, () => startRegraft(place, "worker")));
  const idle = (): Promise<void> => until("the jobs", async () => (await db.job.count({ where: ACTIVE })) === 0, 500);
  try {
    for (let index = 0; index < repairs; index++) await addAgent(db, shopFiles({ name: `Shop ${index}` }));
    await idle();
    model.requests.length = 0;
    const start = performance.now();
    for (const { id } of await db.failure.findMany()) await startRepair(db, id);
    await idle();
    const seconds = (performance.now() - start) / 1000;
    const fixed = await db.generation.count({ where: { outcome: "fix_found" } });
    console.log(`${count} working: ${fixed} fixes in ${seconds.toFixed(1)} s, ${model.requests.length} model requests`);
    if (fixed !== repairs) throw new Error(`${repairs} repairs should have found ${repairs} fixes.`);
    return seconds;
  } finally {
    await Promise.all([...workers.map(({ end }) => end("SIGTERM")), close()]);
    rmSync(folder, { recursive: true });
  }
}

try {
  if (process.argv[4]) await secondsWith(Number(process.argv[4]));
  else {
    const speedUp = (await secondsWith(1)) / (await secondsWith(4));
    console.log(`Four workers are ${speedUp.toFixed(2)} times as fast as one, at ${latencyMs} ms a request`);
  }
} finally {
  await model.close();
  cluster.remove();
}
