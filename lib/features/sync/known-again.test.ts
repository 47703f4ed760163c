import { expect, it, onTestFinished } from "vitest";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { deleteExpiredCalls, setRetention } from "@/lib/features/privacy/retention";
import { promote } from "@/lib/features/release/promote";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { newAgent } from "@/test/fakes/dograh-store";
import { priceCall } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { everyRow } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { connectAgent } from "./connect-agent";
import { addConnection, changeDograhAccess, disconnect, noteDograhVersions, testDograh } from "./connections";

/** A shop with one call deleted and one expired, whose Dograh also answers at `other`. */
async function setUp() {
  const workshop = await openWorkshop();
  const { db, keys, work } = workshop;
  const prepare = ({ addCall }) => addCall(priceCall(""), { created_at: "2026-02-01T00:00:00Z" });
  const shop = await connectShop(workshop, { prepare });
  await deleteChosenCalls(db, [(await db.call.findFirst({ where: { name: "2" } })).id], OWNER);
  await setRetention(db, 30, "Owner");
  await deleteExpiredCalls(db, new AbortController().signal);
  const other = await startFakeDograh();
  onTestFinished(other.close);
  Object.assign(other, { agents: shop.fake.agents, runs: shop.fake.runs });
  async function connectOther() {
    const added = await addConnection(keys, { url: other.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
    const agentId = await connectAgent(keys, { ...added, workflowId: 7, documents: [] }, "Owner");
    await work();
    return agentId;
  }
  const callsOf = async (agentId) => (await db.call.findMany({ where: { agentId } })).map(({ name }) => name).sort();
  return { ...workshop, ...shop, other, connectOther, callsOf };
}

const KEPT = ["1", "3", "4", "5"];

it.each(["connected", "disconnected"])(
  "knows a %s agent under another address, and brings no call back",
  async (state) => {
    const { db, agentId, connectionId, other, connectOther, callsOf } = await setUp();
    if (state === "disconnected") await disconnect(db, connectionId, "Owner");
    expect(await connectOther()).toBe(agentId);
    expect([await db.agent.count(), await callsOf(agentId)]).toEqual([1, KEPT]);
    expect(await VIEWS.connections(db, {})).toMatchObject([{ url: other.url }]);
  },
);

it("keeps deleted calls out of an agent that must start afresh", async () => {
  const shop = await setUp();
  const { db, keys, connectOther, callsOf } = shop;
  await disconnect(db, shop.connectionId, "Owner");
  const { survivor } = await shop.repair(shop);
  await promote(keys, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER);
  const afresh = await connectOther();
  expect(afresh).not.toBe(shop.agentId);
  expect(await callsOf(afresh)).toEqual(KEPT);
  expect((await VIEWS.knowledge(db, { id: afresh })).documents).toMatchObject([{ name: "prices.md" }]);
});

it("saves nothing for a test, and moves a connection only to the same Dograh", async () => {
  const { db, keys, fake, other, connectionId, live } = await setUp();
  const [access, before] = [{ url: other.url, key: DOGRAH_KEY }, await everyRow(db)];
  expect(await testDograh(keys, access)).toEqual({ found: 1, connectedAt: fake.url, newer: null });
  expect(await everyRow(db)).toEqual(before);

  other.agents = new Map([[7, newAgent("Bike shop", live().workflow_json, "2026-09-01T00:00:00Z")]]);
  await expect(changeDograhAccess(keys, connectionId, access, "Owner")).rejects.toThrow("the same Dograh");
  other.agents = fake.agents;
  await changeDograhAccess(keys, connectionId, access, "Owner");
  expect(await VIEWS.connections(db, {})).toMatchObject([{ id: connectionId, url: other.url }]);
});

it("says when Dograh has become newer than the tested one", async () => {
  const { db, keys, fake } = await setUp();
  const saidOf = async (version) => {
    fake.version = version;
    await noteDograhVersions(keys, new AbortController().signal);
    return (await VIEWS.connections(db, {}))[0].newer;
  };
  expect([await saidOf("1.45.9"), await saidOf("1.9.0")]).toEqual([null, null]);
  expect(await saidOf("1.100.0")).toContain("This is Dograh 1.100");
});
