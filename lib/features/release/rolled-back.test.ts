import { expect, it } from "vitest";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { edited, releasingShop } from "@/test/harness/releasing";
import { VIEWS } from "@/test/harness/views";
import { keepReturnedFix } from "./rolled-back";

async function rolledBackShop() {
  const shop = await releasingShop();
  const { db, survivor } = shop;
  await reviewCandidate(db, { candidateId: survivor.id, seen: 0, judgement: "approved", note: "" }, "Owner");
  await shop.release();
  const patched = structuredClone(shop.live().workflow_json);
  await shop.restore(1);
  const standing = async () => {
    const { failure, repair } = await shop.view();
    const { review, rolledBackIn } = repair.round.candidates.find(({ id }) => id === survivor.id);
    return { status: failure.status, review, rolledBackIn };
  };
  return { ...shop, patched, standing };
}

it("marks a rolled-back patch, voids its approval, and forgives it only when a person promotes it again", async () => {
  const { db, agentId, standing, release } = await rolledBackShop();
  expect(await standing()).toEqual({ status: "rolled_back", review: null, rolledBackIn: 3 });
  expect((await VIEWS.ask(db, { id: agentId })).survivors).toEqual(
    expect.arrayContaining([expect.objectContaining({ mark: "Rolled back" })]),
  );
  await release();
  expect(await standing()).toMatchObject({ status: "resolved", rolledBackIn: null });
});

it("keeps the failure open, and watches, when the patch returns in somebody's draft", async () => {
  const { db, failureId, patched, publish, record, standing } = await rolledBackShop();
  publish(edited(patched, "goodbye", { prompt: "Wish them well." }));
  await record();
  expect(await standing()).toMatchObject({ status: "returned", rolledBackIn: 3 });
  expect((await VIEWS.inbox(db, {})).rows).toMatchObject([{ id: failureId, returnedIn: 4 }]);
  expect(await db.watch.count({ where: { version: { number: 4 } } })).toBe(1);
  await keepReturnedFix(db, failureId, "Owner");
  expect(await standing()).toMatchObject({ status: "resolved", rolledBackIn: null });
});

it("keeps counting a person's rejection when the patch returns", async () => {
  const { db, survivor, patched, publish, record } = await rolledBackShop();
  await reviewCandidate(
    db,
    { candidateId: survivor.id, seen: 0, judgement: "rejected", reason: "Wrong tone", note: "" },
    "Owner",
  );
  publish(patched);
  await record();
  expect((await VIEWS.statistics(db, {})).candidates.fates).toMatchObject({
    refused: { value: 1 },
    live: { value: 0 },
  });
});
