import { expect, it } from "vitest";
import { askAgent } from "@/lib/features/ask/ask-agent";
import { promote } from "@/lib/features/release/promote";
import { startRepair } from "@/lib/features/repair/start-repair";
import { endJob } from "@/lib/store/queue/jobs";
import { shopScript } from "@/test/fixtures/bike-shop";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { editPatch } from "./edit-patch";
import { reviewCandidate } from "./review-candidate";

async function approvedShop() {
  const model = { isDown: false };
  const workshop = await openWorkshop((request) => (model.isDown ? { status: 401 } : shopScript(request)));
  const shop = await workshop.repairedShop();
  const { db } = workshop;
  const { survivor, loser } = shop;
  await reviewCandidate(db, { candidateId: survivor.id, seen: 0, judgement: "approved", note: "" }, "Owner");
  async function expectStanding(status = "approved") {
    const { failure, repair } = await shop.view();
    expect(failure.status).toBe(status);
    const { decision, tallies } = repair.round.candidates.find(({ id }) => id === survivor.id);
    expect([decision.outcome, Object.keys(tallies).sort()]).toEqual(["survived", Object.keys(survivor.tallies).sort()]);
  }
  const editLoser = () => editPatch(db, { candidateId: loser.id, text: "Be brief.", confirmed: true }, "Designer");
  return { ...workshop, ...shop, model, expectStanding, editLoser };
}

it.each([false, true])("keeps an approved patch in view when a rival's edit fails (outage: %s)", async (isDown) => {
  const { db, model, work, survivor, editLoser, expectStanding } = await approvedShop();
  model.isDown = isDown;
  await editLoser();
  await work();
  await expectStanding();
  expect(await db.auditEvent.findFirst({ where: { kind: "review" } })).toMatchObject({
    path: `/patches/${survivor.id}`,
  });
  expect((await VIEWS.patchPlace(db, { id: survivor.id })).path).toContain(`round=1&candidate=${survivor.letter}`);
});

it("opens on it after a later repair is cancelled, and once it is live", async () => {
  const { db, keys, failureId, survivor, expectStanding } = await approvedShop();
  await startRepair(db, failureId);
  await endJob(db, (await db.job.findFirst({ where: { status: "queued" } })).id, "cancelled", null);
  await expectStanding();
  await promote(keys, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER);
  await expectStanding("resolved");
});

it("does not call an old conversation live, and marks a rejected patch where it is offered", async () => {
  const { db, keys, work, agentId, survivor } = await approvedShop();
  const ask = await askAgent(db, { agentId, line: "How much is a tune-up?" }, "Owner");
  await work();
  const page = () => VIEWS.ask(db, { id: agentId, ask });
  const review = (seen, judgement) =>
    reviewCandidate(db, { candidateId: survivor.id, seen, judgement, reason: "Wrong tone", note: "" }, "Owner");
  await review(1, "rejected");
  expect((await page()).survivors.find(({ id }) => id === survivor.id).mark).toBe("Rejected");
  expect((await page()).conversation.sides[0].title).toBe("Live (v1)");
  await review(2, "approved");
  await promote(keys, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER);
  expect((await page()).conversation).toMatchObject({
    superseded: { asked: 1, live: 2 },
    sides: [{ title: "v1, no longer live" }],
  });
});
