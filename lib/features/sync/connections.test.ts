import { describe, expect, it, onTestFinished } from "vitest";
import { DOGRAH_KEY, listen } from "@/test/fakes/dograh";
import { newAgent } from "@/test/fakes/dograh-store";
import { priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { connectAgent } from "./connect-agent";
import { addConnection, changeDograhAccess, disconnect } from "./connections";
import { acceptCue, makeCueSecret } from "./cue";
import { includeTests, startRouteMeasure, startSync } from "./start-sync";

const GOOD = priceCall("good", "Flat repair");
const ranOn = (runtime_configuration) => ({ initial_context: { runtime_configuration } });

async function setUp(options = {}, script = shopScript) {
  const workshop = await openWorkshop(script);
  const shop = await connectShop(workshop, { calls: [GOOD], ...options });
  const linkView = async () => (await VIEWS.connections(workshop.db, {}))[0].links[0];
  return { ...workshop, ...shop, linkView };
}

describe("a connection", () => {
  it("is saved only with a key that Dograh accepts, and shows no more of it than its end", async () => {
    const { db, keys, fake, connectionId } = await setUp();
    const site = await listen((_request, response) => response.end("<html>"));
    onTestFinished(site.close);
    const adding = (url, key) => addConnection(keys, { url, key, readOnly: false }, "Owner");
    await expect(adding(site.url, DOGRAH_KEY)).rejects.toMatchObject({ fault: "not_dograh" });
    await expect(adding(fake.url, "dgr_wrong")).rejects.toMatchObject({ fault: "key_refused" });
    await expect(changeDograhAccess(keys, connectionId, { key: "dgr_wrong" }, "Owner")).rejects.toThrow(
      "refused the API key",
    );
    fake.interfere = ({ path }) => (path.endsWith("/workflow/fetch") ? [200, []] : undefined);
    await expect(changeDograhAccess(keys, connectionId, { key: DOGRAH_KEY }, "Owner")).rejects.toThrow(
      "sees none of the connected",
    );
    fake.interfere = () => "drop";
    await expect(adding(fake.url, DOGRAH_KEY)).rejects.toMatchObject({ fault: "unreachable" });

    const shown = await VIEWS.connections(db, {});
    expect(shown).toMatchObject([{ id: connectionId, keyEnding: DOGRAH_KEY.slice(-4) }]);
    expect(JSON.stringify(shown)).not.toContain(DOGRAH_KEY.slice(-5));
  });

  it("brings an agent in once, and takes it up again after a disconnection", async () => {
    const { db, keys, fake, agent, agentId, connectionId, addCall, live, work } = await setUp();
    const reconnect = async () => {
      const added = await addConnection(keys, { url: fake.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
      return connectAgent(keys, { ...added, workflowId: 7, documents: [] }, "Owner");
    };
    expect(await reconnect()).toBe(agentId);
    await disconnect(db, connectionId, "Owner");
    addCall(GOOD);
    expect(await reconnect()).toBe(agentId);
    await work();
    expect([await db.call.count(), await db.connection.count()]).toEqual([2, 1]);

    await disconnect(db, (await db.connection.findFirstOrThrow()).id, "Owner");
    const reinstalled = newAgent(agent.name, live().workflow_json, "2026-09-01T00:00:00Z");
    reinstalled.versions[0].id = live().id;
    fake.agents.set(7, reinstalled);
    expect(await reconnect()).not.toBe(agentId);
    expect(await db.auditEvent.count({ where: { kind: "connection", summary: { startsWith: "Disconn" } } })).toBe(2);
  });

  it("that cannot be reached is tried once for all its agents, which then catch up", async () => {
    const { db, keys, fake, live, connectionId, agentId, addCall, work } = await setUp();
    fake.agents.set(8, newAgent("Second", live().workflow_json));
    const both = [agentId, await connectAgent(keys, { connectionId, workflowId: 8, documents: [] }, "Owner")];
    const syncBoth = async () => {
      fake.requests.length = 0;
      for (const id of both) await startSync(db, id);
      await work();
      return (await db.dograhLink.findMany()).map(({ problem }) => problem);
    };
    addCall(GOOD);
    fake.interfere = () => "drop";
    expect(await syncBoth()).toEqual(Array(2).fill(expect.stringContaining("cannot be reached")));
    expect(new Set(fake.requests.map(({ path }) => path)).size).toBe(1);
    fake.interfere = () => undefined;
    expect([await syncBoth(), await db.call.count()]).toEqual([[null, null], 2]);
  });

  it("says which chosen document it could not copy, and imports the calls all the same", async () => {
    const { db, connectionId } = await setUp({ prepare: ({ fake }) => fake.files.clear() });
    expect(await VIEWS.dograhImport(db, { connection: connectionId })).toMatchObject([
      { hasKnowledge: false, runs: { imported: 1 }, documentProblems: [expect.stringMatching(/prices.md.*HTTP 404/)] },
    ]);
  });

  it("takes a webhook with its secret as a cue, once for each run", async () => {
    const { db, fake, agentId, connectionId, addCall, sync, work } = await setUp();
    const cue = (secret, run, agent = agentId) =>
      acceptCue(db, agent, new Headers({ authorization: `Bearer ${secret}`, "x-dograh-workflow-run-id": run.id }));
    const queued = () => db.job.count({ where: { kind: "sync", status: "queued" } });
    const late = addCall(GOOD);
    fake.runs.set(late.id, { ...late, logs: {} });
    await sync();
    fake.runs.set(late.id, late);

    expect(await cue("", late)).toBe(false);
    const [old, secret] = [
      await makeCueSecret(db, connectionId, "Owner"),
      await makeCueSecret(db, connectionId, "Owner"),
    ];
    expect([await cue(old, late), await cue(secret, late, "other"), await queued()]).toEqual([false, false, 0]);
    const fresh = addCall(GOOD);
    expect(await Promise.all([cue(secret, late), cue(secret, fresh), cue(secret, fresh)])).toEqual([true, true, true]);
    expect(await queued()).toBe(1);
    await work();
    expect([await db.call.count(), await cue(secret, fresh), await queued()]).toEqual([3, true, 0]);
    expect(JSON.stringify([await db.connection.findMany(), await db.auditEvent.findMany()])).not.toContain(secret);
  });

  it("checks the editor's tests on request, as simulated calls", async () => {
    const prepare = ({ addCall }) => addCall(GOOD, { annotations: { tester: {} } });
    const { db, agentId, work } = await setUp({ calls: [], prepare });
    expect(await db.call.count()).toBe(0);
    await includeTests(db, agentId, true, "Owner");
    await work();
    expect(await db.call.findMany()).toMatchObject([{ simulated: true, status: "correct" }]);
  });

  it("names a model that cannot be called, and counts how often its stand-in takes the real route", async () => {
    const strays = (request) =>
      JSON.stringify(request).includes("brake bleed?") ? { content: "Who?" } : shopScript(request);
    const { db, agentId, connectionId, addCall, sync, work, linkView } = await setUp({}, strays);
    const realtime = ranOn({ realtime_model: "gpt-realtime", llm_provider: "openai", llm_model: "shop-agent" });
    for (const job of ["Brake bleed", "Wheel truing"]) addCall(priceCall("", job), realtime);
    await sync();
    await startRouteMeasure(db, agentId);
    await work();
    expect(await linkView()).toMatchObject({
      ownModel: { name: "gpt-realtime", obstacle: "speech_to_speech" },
      playedBy: "shop-agent",
      routes: { measured: { same: 2, turns: 3, unplayed: 0 } },
    });

    addCall(GOOD, ranOn({ llm_provider: "dograh", llm_model: "default" }));
    const { chosen } = await VIEWS.dograhOffer(db, { connection: connectionId, agents: "7" });
    expect(chosen).toMatchObject([{ model: { provider: "dograh" }, documents: [{ name: "prices.md" }] }]);
  });
});
