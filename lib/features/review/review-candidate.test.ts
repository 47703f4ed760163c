import { expect, it } from "vitest";
import { openWorkshop } from "@/test/harness/workshop";
import { reviewSchema } from "./decision-schemas";
import { reviewCandidate } from "./review-candidate";

it("keeps every decision, and lets nobody overwrite one that they have not seen", async () => {
  const { db, repairedShop } = await openWorkshop();
  const { survivor, view } = await repairedShop();
  const review = (input) => reviewCandidate(db, reviewSchema.parse({ candidateId: survivor.id, ...input }), "Owner");
  const reject = { seen: 0, judgement: "rejected", reason: "Too broad", note: " Applies to parts too. " };

  await Promise.all([review(reject), review(reject)]);
  await expect(review({ seen: 0, judgement: "approved" })).rejects.toThrow("Owner rejected this patch after");
  expect((await view()).failure.status).toBe("no_fix");
  await review({ seen: 1, judgement: "approved" });

  expect((await view()).failure.status).toBe("approved");
  expect(await db.review.findMany({ orderBy: { number: "asc" } })).toMatchObject([
    { judgement: "rejected", reason: "Too broad", note: "Applies to parts too." },
    { judgement: "approved", reason: null },
  ]);
});

it("refuses to approve a patch that failed replay", async () => {
  const { db, repairedShop } = await openWorkshop();
  const { loser } = await repairedShop();
  const approval = { candidateId: loser.id, seen: 0, judgement: "approved", note: "" };
  await expect(reviewCandidate(db, approval, "Owner")).rejects.toThrow("Only a patch that passed replay");
});

it("needs a reason for a rejection", () => {
  expect(reviewSchema.safeParse({ candidateId: "c", seen: 0, judgement: "rejected" }).success).toBe(false);
});
