import { expect, it } from "vitest";
import { addAgent, addCalls } from "@/lib/features/agents/add-files";
import { startCheck, startProbe } from "@/lib/features/calls/start-check";
import { startRepair } from "@/lib/features/repair/start-repair";
import { endJob } from "@/lib/store/queue/jobs";
import { callsFile, priceCall, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { eventually, openWorkshop } from "@/test/harness/workshop";

const agentRequests = (model) => model.requests.filter((request) => request.model === "shop-agent").length;

/** A repair that has saved some tries and now waits on a model that has stopped answering. */
async function stalledRepair() {
  let answersLeft = 25;
  const workshop = await openWorkshop((request) =>
    request.model === "shop-agent" && answersLeft-- <= 0 ? new Promise(() => {}) : shopScript(request),
  );
  const shop = await workshop.addShop();
  await startRepair(workshop.db, shop.failureId);
  const worker = workshop.run();
  await eventually(async () => expect([answersLeft < 0, (await workshop.db.replay.count()) > 8]).toEqual([true, true]));
  const recover = () => {
    answersLeft = Number.POSITIVE_INFINITY;
  };
  return { ...workshop, shop, worker, recover };
}

it("repairs a failure once, however often it is asked at the same time", async () => {
  const { db, model, addShop, work } = await openWorkshop();
  const { failureId, view } = await addShop();
  await Promise.all([startRepair(db, failureId), startRepair(db, failureId)]);
  expect((await view()).failure.status).toBe("repairing");
  await work();

  const { failure, repairs, repair } = await view();
  expect([failure.status, repairs.length]).toEqual(["needs_review", 1]);
  expect(repair).toMatchObject({ model: "shop-agent", requests: model.requests.length, job: { status: "done" } });
  const outcomes = repair.round.candidates.map(({ title, decision }) => [title, decision.outcome === "survived"]);
  expect(outcomes).toHaveLength(3);
  expect(outcomes.filter(([, survived]) => survived)).toEqual([["Require a tool", true]]);
});

it("resumes a repair after a restart without paying for its tries again", async () => {
  const whole = await openWorkshop();
  await whole.repair(await whole.addShop());

  const { db, model, shop, worker, recover, work } = await stalledRepair();
  await worker.stop();
  const [saved, before] = [await db.replay.count(), agentRequests(model)];
  expect((await shop.view()).repair.job.status).toBe("running");
  recover();
  await work();

  expect((await shop.view()).repair).toMatchObject({ rounds: [0], round: { outcome: "fix_found" } });
  expect(agentRequests(model) - before).toBeLessThanOrEqual(agentRequests(whole.model) - saved);
  expect(await db.replay.count()).toBe(await whole.db.replay.count());
});

it("checks new calls while a repair runs, and frees the worker when that repair is cancelled", async () => {
  const { db, shop, recover, idle } = await stalledRepair();
  await addCalls(db, shop.agentId, [callsFile([priceCall("later")])]);
  await eventually(async () => expect((await VIEWS.agent(db, { id: shop.agentId })).calls.correct).toBe(5));

  const cancelled = (await shop.view()).repair;
  await endJob(db, cancelled.job.id, "cancelled", null);
  recover();
  await startRepair(db, shop.failureId);
  await idle();

  expect((await shop.view()).repair.round.outcome).toBe("fix_found");
  expect((await shop.view({ repair: cancelled.id })).repair).toMatchObject({
    job: { status: "cancelled" },
    round: { outcome: null },
  });
});

it("stops at the request limit with no verdict on any patch", async () => {
  const { model, settings, addShop, repair } = await openWorkshop();
  const shop = await addShop();
  settings.limits.repair.requests = 8;
  expect(await repair(shop)).toEqual({ survivor: undefined, loser: undefined });

  const { failure, repair: stopped } = await shop.view();
  expect([failure.status, stopped.round.reason]).toEqual(["inconclusive", expect.stringContaining("8 model requests")]);
  expect(model.requests).toHaveLength(8);
});

it("says why when the key is refused, and leaves unjudged calls waiting for another check", async () => {
  let refuse = false;
  const { db, addShop, work } = await openWorkshop((request) => (refuse ? { status: 401 } : shopScript(request)));
  const { agentId, failureId, view } = await addShop();
  refuse = true;
  const claim = { id: "claim", turns: [{ caller: "Do you fix scooters?", agent: "We fix scooters.", node: "prices" }] };
  await addCalls(db, agentId, [callsFile([claim, priceCall("plain")])]);
  await startRepair(db, failureId);
  await work();

  expect((await view()).repair.job).toMatchObject({ status: "failed", message: expect.stringMatching(/key/i) });
  expect(await VIEWS.agent(db, { id: agentId })).toMatchObject({
    calls: { pending: 2, correct: 4 },
    jobs: [{ status: "failed" }],
  });
  refuse = false;
  await startCheck(db, agentId);
  await work();
  expect((await VIEWS.agent(db, { id: agentId })).calls.pending).toBe(0);
});

it("probes an agent that has no calls, and marks those calls as simulated", async () => {
  const { db, work } = await openWorkshop();
  const { agentId } = await addAgent(db, { ...shopFiles(), calls: [] });
  await Promise.all([startProbe(db, agentId), startProbe(db, agentId)]);
  await work();
  expect((await VIEWS.agent(db, { id: agentId })).calls).toMatchObject({
    total: 5,
    simulated: 5,
    wrong: 1,
    correct: 4,
  });
});

it("starts no repair when the lookup itself gave the wrong value", async () => {
  const { db, addShop } = await openWorkshop();
  const result = { chunks: [{ text: "Tune-up: $40", filename: "old-prices.md" }] };
  const tools = [{ name: "retrieve_from_knowledge_base", arguments: { query: "tune-up" }, result }];
  const call = { id: "stale", turns: [{ ...priceCall("", "Tune-up", 40).turns[0], node: "parts", tools }] };
  const { failureId, view } = await addShop({ ...shopFiles(), calls: [callsFile([call])] });

  expect((await view()).failure.status).toBe("fix_source");
  await expect(startRepair(db, failureId)).rejects.toThrow("No patch can help");
});
