import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { startRepair } from "@/lib/features/repair/start-repair";
import { startWorker } from "@/lib/server/worker/worker";
import { openStore } from "@/lib/store/open-store";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { DEFAULT_LIMITS } from "@/lib/store/settings/limits";
import { readSettings, writeSettings } from "@/lib/store/settings/settings";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { SHOP_MODELS, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { createDatabase, POSTGRES } from "./databases";
import { prepare } from "./prepared";
import { SECRET, VIEWS } from "./views";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "regraft-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The address of an empty PostgreSQL database, or "" when the tests run on SQLite. */
export async function scratchUrl() {
  if (!POSTGRES) return "";
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return url;
}

/** Give it another store's `folder` and `url` to open that one's database as a second process would. */
export async function scratchStore({ folder = scratchFolder(), url } = {}) {
  url ??= await scratchUrl();
  const store = await openStore(folder, url);
  onTestFinished(store.close);
  return { ...store, url };
}

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** A real database and worker on a scripted model, all closed when the test ends. */
export async function openWorkshop(script = shopScript, place = {}) {
  const store = await scratchStore(place);
  const { db } = store;
  const keys = { db, secret: SECRET };
  const model = await startFakeOpenAi(script);
  const settings = { models: { ...SHOP_MODELS, baseUrl: model.baseUrl }, limits: structuredClone(DEFAULT_LIMITS) };
  await writeSettings(db, settings.models);
  const run = () => {
    const worker = startWorker(keys, async () => settings);
    onTestFinished(worker.stop);
    return worker;
  };
  onTestFinished(model.close);

  const idle = () =>
    eventually(async () => {
      if ((await db.job.count({ where: ACTIVE })) > 0) throw new Error("A job has not ended.");
    });
  /** Works off the queue, then stops, so that a test decides when jobs run. */
  const work = async () => {
    const worker = run();
    await idle();
    await worker.stop();
  };
  const shopOf = async (agentId) => {
    const failureId = (await db.failure.findFirst({ where: { agentId } }))?.id;
    return { agentId, failureId, view: (params = {}) => VIEWS.failure(db, { id: failureId, ...params }) };
  };
  const addShop = async (files = shopFiles()) => {
    const { agentId } = await addAgent(db, files);
    const before = model.requests.length;
    await work();
    // Tests count the requests of what they do next.
    model.requests.splice(before);
    return shopOf(agentId);
  };
  const patchesOf = async (shop) => {
    const candidates = (await shop.view()).repair.round?.candidates ?? [];
    const withOutcome = (outcome) => candidates.find(({ decision }) => decision?.outcome === outcome);
    return { survivor: withOutcome("survived"), loser: withOutcome("rejected") };
  };
  const repair = async (shop) => {
    await startRepair(db, shop.failureId);
    await work();
    return patchesOf(shop);
  };
  /** Adds a shop by `add` and repairs it, or copies the rows of an earlier test that did just the same. */
  const prepareRepaired = async (recipe, add) => {
    let shop = null;
    const saved = await readSettings(db);
    const all = JSON.stringify([recipe, settings, Object.keys(settings), saved]).replaceAll(model.baseUrl, "");
    const build = async () => {
      shop = await add();
      await repair(shop);
    };
    await (script === shopScript ? prepare(store, all, build) : build());
    shop ??= await shopOf((await db.agent.findFirstOrThrow()).id);
    return { ...shop, ...(await patchesOf(shop)) };
  };
  const repairedShop = (options = {}) => prepareRepaired(["files", options], () => addShop(shopFiles(options)));
  return { shopOf, prepareRepaired, db, store, keys, model, settings, run, idle, work, addShop, repair, repairedShop };
}
