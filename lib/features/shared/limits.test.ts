import { expect, it } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { changeSampleRate } from "@/lib/features/agents/manage-agent";
import { startCheck, startProbe } from "@/lib/features/calls/start-check";
import { pastCallsFor } from "@/lib/features/repair/past-calls";
import { setPinned } from "@/lib/store/queries/calls";
import { liveVersion } from "@/lib/store/queries/versions";
import { callsFile, priceCall } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";

/** Calls that state no value, so that only a model can judge them. */
const claims = (total) =>
  callsFile(
    Array.from({ length: total }, (_, index) => ({
      id: `claim-${index}`,
      turns: [
        { caller: `Do you fix scooters, ${"really ".repeat(index)}now?`, agent: "We fix scooters.", node: "prices" },
      ],
    })),
  );

it("holds a day's repairs to one limit across workers, and leaves checking its own", async () => {
  const { db, model, settings, work, addShop, repair } = await openWorkshop();
  const shop = await addShop();
  settings.limits.day.requests = 10;
  await repair(shop);
  await repair(shop);
  expect([(await shop.view()).repair.job.message, model.requests.length]).toEqual([
    expect.stringContaining("for today"),
    10,
  ]);

  settings.limits.checking.requests = 9;
  await addCalls(db, shop.agentId, [claims(10)]);
  await work();
  const { spentToday } = await VIEWS.settings(db, {});
  expect([spentToday.day.requests, spentToday.checking.requests]).toEqual([10, 9]);
  expect((await VIEWS.agent(db, { id: shop.agentId })).jobs[0].message).toContain("for checking calls today");
});

it("estimates a long history before a model reads it, and then reads only the sample", async () => {
  const { db, model, work, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  await addCalls(db, agentId, [claims(250)]);
  await work();
  const { jobs, calls } = await VIEWS.agent(db, { id: agentId });
  expect([model.requests.length, calls.pending]).toEqual([0, 250]);
  expect(jobs[0].message).toMatch(/250 model requests.*cost unknown/);

  await changeSampleRate(db, agentId, 0.1, "Owner");
  await startCheck(db, agentId, true);
  await work();
  const checked = (await VIEWS.agent(db, { id: agentId })).calls;
  expect(checked.pending).toBe(0);
  expect(checked.inconclusive).toBeGreaterThan(10);
  expect(checked.inconclusive).toBeLessThan(45);
});

it("loads a pinned call that is older than all that a replay takes", { timeout: 120_000 }, async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId, failureId } = await addShop();
  await addCalls(db, agentId, [callsFile(Array.from({ length: 5_000 }, (_, index) => priceCall(`new-${index}`)))]);
  await db.call.updateMany({ data: { due: 0 } });
  await setPinned(db, (await db.call.findFirstOrThrow({ where: { name: "good-0" } })).id, true);
  const { calls, pinnedCalls } = await pastCallsFor(db, await liveVersion(db, agentId), [failureId]);
  const old = calls.map(({ call }) => call.id).filter((id) => id.startsWith("good"));
  expect([old, pinnedCalls]).toEqual([["good-0"], ["good-0"]]);
});

it("keeps simulated calls out of the counts of real ones", async () => {
  const { db, work, addShop } = await openWorkshop();
  const { agentId, view } = await addShop();
  await startProbe(db, agentId);
  await work();
  expect((await VIEWS.agents(db, {})).rows[0].calls).toMatchObject({
    simulated: 5,
    checked: 5,
    wrong: 1,
  });
  expect((await view()).failure).toMatchObject({ callCount: 2, simulatedCalls: 1 });
});
