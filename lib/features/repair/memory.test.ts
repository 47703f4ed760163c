import { describe, expect, it, onTestFinished } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { saveIndex } from "@/lib/features/settings/save-services";
import { rebuildIndex } from "@/lib/features/settings/test-connection";
import { writeSettings } from "@/lib/store/settings/settings";
import { startFakeQdrant } from "@/test/fakes/qdrant";
import { CLINIC, GARAGE, tradeFiles, tradesScript } from "@/test/fixtures/two-trades";
import { hasEmbedder } from "@/test/harness/real-embedder";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop, scratchFolder } from "@/test/harness/workshop";
import { confirmSameShape } from "./same-shape-jobs";

const release = (db, { id }) =>
  promote({ db, secret: SECRET }, { candidateId: id, seenLive: 1, documentIds: [] }, OWNER);

/** A garage with a fix that is ready to promote, and a clinic where no caller has met the failure yet. */
async function twoAgents(script = tradesScript()) {
  const workshop = await openWorkshop(script);
  const { agentId } = await addAgent(workshop.db, await tradeFiles(CLINIC));
  const garage = await workshop.addShop(await tradeFiles(GARAGE, { asked: true }));
  const { survivor } = await workshop.repair(garage);
  const clinic = () => VIEWS.agent(workshop.db, { id: agentId });
  const repairs = () => workshop.db.repair.count({ where: { baseVersion: { agentId } } });
  return { ...workshop, garage, survivor, clinic, repairs };
}

it("keeps rejections, promotions and rollbacks on the rule's record", async () => {
  const { db, repairedShop } = await openWorkshop();
  const { agentId, survivor } = await repairedShop();
  const record = async () => (await VIEWS.memory(db, {})).rules[0].record;
  const review = (seen, judgement) =>
    reviewCandidate(db, { candidateId: survivor.id, seen, note: "Private.", ...judgement }, "Owner");

  await review(0, { judgement: "rejected", reason: "Too broad" });
  expect(await record()).toMatchObject({ survived: 1, rejected: 1, reasons: { "Too broad": 1 } });
  await review(1, { judgement: "approved" });
  await release(db, survivor);
  expect(await record()).toMatchObject({ rejected: 0, promoted: 1 });
  await rollBack({ db, secret: SECRET }, { agentId, to: 1, seenLive: 2 }, OWNER);
  await review(2, { judgement: "approved" });
  expect(await record()).toMatchObject({ promoted: 0, rolledBack: 1 });
  await rollBack({ db, secret: SECRET }, { agentId, to: 2, seenLive: 3 }, OWNER);
  expect(await record()).toMatchObject({ promoted: 1, rolledBack: 0 });
});

it("says that memory is unavailable, and repairs without it", async () => {
  const { settings, model, repairedShop } = await openWorkshop();
  Object.assign(settings.models, { modelsDir: scratchFolder(), hubUrl: new URL(model.baseUrl).origin });
  const { round } = (await (await repairedShop()).view()).repair;
  expect(round).toMatchObject({ outcome: "fix_found", memoryNotice: expect.stringContaining("Memory is unavailable") });
});

describe("after a promotion", () => {
  it("opens no repair in an agent of the same shape that answers rightly", async () => {
    const { db, work, survivor, clinic, repairs } = await twoAgents(tradesScript("confirms a refused booking"));
    await release(db, survivor);
    await work();
    const { sameShape, calls } = await clinic();
    expect([sameShape[0].job.message, await repairs()]).toEqual([expect.stringContaining("did not show"), 0]);
    expect([calls.simulated, calls.real.total]).toEqual([6, 4]);
  });

  it("probes nothing when the setting is off", async () => {
    const { db, survivor } = await twoAgents();
    await writeSettings(db, { probesOthers: false });
    await release(db, survivor);
    expect(await db.job.count({ where: { kind: "same_shape" } })).toBe(0);
  });

  it("waits for a person before it would download the built-in model", async () => {
    const { db, model, settings, work, survivor, clinic, repairs } = await twoAgents();
    const endpoint = settings.models;
    settings.models = { modelsDir: scratchFolder(), hubUrl: new URL(model.baseUrl).origin };
    await release(db, survivor);
    await work();
    const [{ job }] = (await clinic()).sameShape;
    expect([job.message, job.spend.requests]).toEqual([expect.stringContaining("2 GB"), 0]);

    settings.models = endpoint;
    await confirmSameShape(db, job.id);
    await work();
    expect(await repairs()).toBe(1);
  });
});

it.skipIf(!hasEmbedder)("builds a newly saved index from the database, and says when it is down", async () => {
  const qdrant = await startFakeQdrant("index-key");
  onTestFinished(qdrant.close);
  const { db, repairedShop } = await openWorkshop();
  await repairedShop();
  const keys = { db, secret: Buffer.alloc(32) };
  const index = { kind: "qdrant", url: qdrant.url, collection: "", apiKey: "index-key" };
  await saveIndex(keys, index);
  qdrant.state = "refusing";
  expect(await rebuildIndex(keys)).toContain("come from the database");
  qdrant.state = "up";
  expect([await rebuildIndex(keys), qdrant.collections.get("regraft_fixes").points.size]).toEqual([null, 3]);
  expect(JSON.stringify([await db.settings.findMany(), await VIEWS.settings(db, {})])).not.toContain("index-key");
  await expect(saveIndex(keys, { ...index, url: `${qdrant.url}/other`, apiKey: null })).rejects.toThrow("old address");
});
