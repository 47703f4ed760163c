// Writes the small database of this release, which the tests of every later one open: npx tsx test/harness/make-release-data.ts [name]

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { until } from "@/bench/team/processes";
import type { Shop } from "@/bench/team/shops";
import { openShops } from "@/bench/team/shops";
import { required } from "@/lib/base/invariant";
import { seal } from "@/lib/base/secret";
import { addAgent } from "@/lib/features/agents/add-files";
import { startSensoUpload } from "@/lib/features/agents/manage-agent";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { addChannel } from "@/lib/features/alerts/channels";
import { askAgent } from "@/lib/features/ask/ask-agent";
import { savePolicy } from "@/lib/features/automation/policy";
import { DEFAULT_POLICY } from "@/lib/features/automation/rules";
import { updateWatches } from "@/lib/features/automation/watch/update-watches";
import { checkAgain } from "@/lib/features/calls/start-check";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { replayWithoutFix } from "@/lib/features/release/take-fix-out";
import { startRepair } from "@/lib/features/repair/start-repair";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { lockPassage } from "@/lib/features/review/lock-passage";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { startRouteMeasure } from "@/lib/features/sync/start-sync";
import { startWorker } from "@/lib/server/worker/worker";
import { backUp } from "@/lib/store/backup/back-up";
import { connectSqlite } from "@/lib/store/drivers/sqlite/connect";
import { openStore, type Store } from "@/lib/store/open-store";
import { liveVersion } from "@/lib/store/queries/versions";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { writeSettings } from "@/lib/store/settings/settings";
import { version } from "@/package.json";
import { startFakeGuild } from "@/test/fakes/guild";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { startFakeSenso } from "@/test/fakes/senso";
import { CALLS, SHOP_MODELS, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { RELEASE_API_KEY, RELEASE_DATA, RELEASE_SECRET } from "@/test/fixtures/release-data";

const OWNER = { name: "Owner" };

async function workOff(store: Store): Promise<void> {
  const worker = startWorker(store, () => modelSettings(store));
  await until("the jobs", async () => (await store.db.job.count({ where: ACTIVE })) === 0);
  await worker.stop();
}

/** Repairs each agent's failure, and approves and promotes each survivor. */
async function repairAll(store: Store): Promise<void> {
  const { db } = store;
  await workOff(store);
  for (const { id } of await db.failure.findMany()) await startRepair(db, id);
  await workOff(store);
  for (const { id: candidateId } of await db.candidate.findMany({ where: { outcome: "survived" } })) {
    await reviewCandidate(db, { candidateId, judgement: "approved", note: "Right again.", seen: 0 }, "Owner");
    await promote(store, { candidateId, seenLive: 1 }, OWNER);
  }
  await workOff(store);
}

/** Leaves an object of every stored shape, a job that waits, and a release that Dograh never answered. */
async function useTheRest(store: Store, shop: Shop): Promise<void> {
  const { db } = store;
  const { agentId } = shop;
  const { candidateId } = required((await liveVersion(db, agentId)).fixes[0], "the fix");
  await askAgent(db, { agentId, line: "How much is a flat repair?" }, "Owner");
  await replayWithoutFix(db, agentId, candidateId);
  await startRouteMeasure(db, agentId);
  await startSensoUpload(db, agentId);
  await workOff(store);
  const callOf = (name: string): Promise<{ id: number }> => db.call.findFirstOrThrow({ where: { name } });
  await correctTurn(db, { kind: "right", callId: (await callOf("good-0")).id, turn: 0 }, "Owner");
  await deleteChosenCalls(db, [(await callOf("good-1")).id], OWNER);
  await lockPassage(db, { agentId, text: "Say goodbye." }, "Owner");
  await addToolSample(db, agentId, { name: "check_stock", arguments: null, result: '{"left": 3}' });
  await savePolicy(db, { agentId, ...DEFAULT_POLICY }, "Owner");
  await updateWatches(db);
  shop.saveDraft({ ...shop.live().workflow_json, edges: shop.live().workflow_json.edges.slice(0, 2) });
  const before = shop.writes().length;
  shop.fake.interfere = () => (shop.writes().length > before + 1 ? "drop" : undefined);
  await Promise.allSettled([rollBack(store, { agentId, to: 1, seenLive: 2 }, OWNER)]);
  await checkAgain(db, (await db.agent.findFirstOrThrow({ where: { link: null } })).id);
}

process.env.REGRAFT_SECRET = RELEASE_SECRET;
const folder = mkdtempSync(join(tmpdir(), "regraft-release-"));
const model = await startFakeOpenAi(shopScript);
const [guild, senso] = [await startFakeGuild(), await startFakeSenso()];
Object.assign(process.env, guild.env, { SENSO_API_KEY: senso.settings.apiKey, SENSO_BASE_URL: senso.settings.baseUrl });
const { shops, token } = await openShops({ folder, url: "" }, 1);
const connected = required(shops[0], "the shop");
connected.fake.tools.push({
  tool_uuid: "stock",
  name: "Check stock",
  category: "http_api",
  status: "active",
  definition: { config: {} },
});
required(
  connected.live().workflow_json.nodes.find(({ id }) => id === "parts"),
  "Parts",
).data.tool_uuids = ["stock"];
for (const call of CALLS) connected.addCall(call);

const store = await openStore(folder, "");
await writeSettings(store.db, {
  ...SHOP_MODELS,
  baseUrl: model.baseUrl,
  sealedKey: seal(store.secret, RELEASE_API_KEY),
});
await addAgent(store.db, shopFiles({ name: "Bike shop from files" }));
await addChannel(store, { kind: "webhook", name: "Desk", url: "http://127.0.0.1:9/alerts" }, "Owner");
await repairAll(store);
await useTheRest(store, connected);
await Promise.all([store.close(), model.close(), guild.close(), senso.close(), connected.fake.close()]);

const out = join(RELEASE_DATA, process.argv[2] ?? version);
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const sql = await connectSqlite(folder);
await sql.query("VACUUM INTO $1", [join(folder, "compact.db")]).finally(sql.close);
writeFileSync(join(out, "regraft.db.gz"), gzipSync(readFileSync(join(folder, "compact.db"))));
const { rows } = await backUp(join(out, "regraft.backup"), folder);
writeFileSync(join(out, "contents.json"), `${JSON.stringify({ token, rows }, null, 2)}\n`);
rmSync(folder, { recursive: true });
console.log(`Wrote ${out}`);
