// Times the dashboard's sync against the stand-in Dograh, which shares its process: npx tsx bench/sync.ts [runs]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { startSync } from "@/lib/features/sync/start-sync";
import { startWorker } from "@/lib/server/worker/worker";
import { openStore } from "@/lib/store/open-store";
import { ACTIVE, type JobKind } from "@/lib/store/queue/jobs";
import { DEFAULT_LIMITS } from "@/lib/store/settings/limits";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { newAgent } from "@/test/fakes/dograh-store";
import { addRuns, LATENCY_MS } from "./dograh-runs";

const position = { x: 0, y: 0 };
const SHOP = {
  nodes: [
    { id: "welcome", type: "startCall", position, data: { name: "Welcome", prompt: "Find out what they need." } },
    { id: "pricing", type: "agentNode", position, data: { name: "Pricing", prompt: "Answer about prices." } },
  ],
  edges: [{ id: "e", source: "welcome", target: "pricing", data: { label: "Prices", condition: "Asks a price." } }],
};

const runs = Number(process.argv[2] ?? 10_000);
const fake = await startFakeDograh(LATENCY_MS);
fake.agents.set(7, newAgent("Shop", SHOP));
fake.addDocument("doc-1", "prices.md", "- Brake bleed: $58");
const folder = await mkdtemp(join(tmpdir(), "regraft-sync-"));
const store = await openStore(folder);
const { db } = store;
const worker = startWorker(store, async () => ({ models: {}, limits: DEFAULT_LIMITS }));

/** No model is set, so calls are checked by their values. */
async function time<Value>(name: string, start: () => Promise<Value>): Promise<Value> {
  fake.requests.length = 0;
  const [begun, cpu] = [performance.now(), process.cpuUsage()];
  async function secondsUntilDone(kind: JobKind): Promise<string> {
    while ((await db.job.count({ where: { kind, ...ACTIVE } })) > 0) await setTimeout(50);
    return ((performance.now() - begun) / 1000).toFixed(1);
  }
  const value = await start();
  const seconds = await secondsUntilDone("sync");
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${name}: ${seconds} s (${((user + system) / 1e6).toFixed(1)} s of CPU), ${fake.requests.length} requests`,
  );
  const checked = await secondsUntilDone("check");
  console.log(`  ${await db.call.count({ where: { due: 0 } })} calls are checked after ${checked} s`);
  return value;
}

try {
  addRuns(fake, runs);
  const { connectionId } = await addConnection(store, { url: fake.url, key: DOGRAH_KEY, readOnly: true }, "Bench");
  const choice = { connectionId, workflowId: 7, documents: ["doc-1"] };
  const agentId = await time("First sync", () => connectAgent(store, choice, "Bench"));
  await time("Nothing new", () => startSync(db, agentId));
  addRuns(fake, 50);
  await time("50 new runs", () => startSync(db, agentId));
  console.log(`At most ${fake.mostAtOnce} requests at once, with ${LATENCY_MS} ms of latency each`);
} finally {
  await worker.stop();
  await Promise.all([store.close(), fake.close()]);
  await rm(folder, { recursive: true });
}
