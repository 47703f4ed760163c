// Writes the small database of this release, which the tests of every later one open: npx tsx scripts/make-release-data.ts
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { until } from "@/bench/team/processes";
import { openShops } from "@/bench/team/shops";
import { required } from "@/lib/base/invariant";
import { seal } from "@/lib/base/secret";
import { addAgent } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { startRepair } from "@/lib/features/repair/start-repair";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { startWorker } from "@/lib/server/worker/worker";
import { backUp } from "@/lib/store/backup/back-up";
import { connectSqlite } from "@/lib/store/drivers/sqlite/connect";
import { openStore, type Store } from "@/lib/store/open-store";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { writeSettings } from "@/lib/store/settings/settings";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { CALLS, SHOP_MODELS, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { RELEASE_API_KEY, RELEASE_DATA, RELEASE_SECRET } from "@/test/fixtures/release-data";
import { version } from "../package.json";

/** Repairs each agent's failure, and approves and promotes each survivor. */
async function work(store: Store): Promise<void> {
  const { db } = store;
  const worker = startWorker(store, () => modelSettings(store));
  const idle = (): Promise<void> => until("the jobs", async () => (await db.job.count({ where: ACTIVE })) === 0);
  await idle();
  for (const { id } of await db.failure.findMany()) await startRepair(db, id);
  await idle();
  for (const { id: candidateId } of await db.candidate.findMany({ where: { outcome: "survived" } })) {
    await reviewCandidate(db, { candidateId, judgement: "approved", note: "Right again.", seen: 0 }, "Owner");
    await promote(store, { candidateId, seenLive: 1 }, { name: "Owner" });
  }
  await idle();
  await worker.stop();
}

process.env.REGRAFT_SECRET = RELEASE_SECRET;
const folder = mkdtempSync(join(tmpdir(), "regraft-release-"));
const model = await startFakeOpenAi(shopScript);
const { shops, token } = await openShops({ folder, url: "" }, 1);
const connected = required(shops[0], "the shop");
for (const call of CALLS) connected.addCall(call);

const store = await openStore(folder, "");
await writeSettings(store.db, {
  ...SHOP_MODELS,
  baseUrl: model.baseUrl,
  sealedKey: seal(store.secret, RELEASE_API_KEY),
});
await addAgent(store.db, shopFiles({ name: "Bike shop from files" }));
await work(store);
await Promise.all([store.close(), model.close(), connected.fake.close()]);

const out = join(RELEASE_DATA, version);
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const sql = await connectSqlite(folder);
await sql.query("VACUUM INTO $1", [join(folder, "compact.db")]).finally(sql.close);
writeFileSync(join(out, "regraft.db.gz"), gzipSync(readFileSync(join(folder, "compact.db"))));
const { rows } = await backUp(join(out, "regraft.backup"), folder);
writeFileSync(join(out, "contents.json"), `${JSON.stringify({ token, rows }, null, 2)}\n`);
rmSync(folder, { recursive: true });
console.log(`Wrote ${out}`);
