import { expect, it } from "vitest";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { redescribeFailure } from "@/lib/store/queries/file-failures";
import { CALLS, callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { hasEmbedder } from "@/test/harness/real-embedder";
import { openWorkshop } from "@/test/harness/workshop";

it("tells another failure's turn from the failure's own", async () => {
  const { db, addShop, repair } = await openWorkshop();
  const shop = await addShop({ ...shopFiles(), calls: [callsFile([...CALLS, priceCall("other", "Brake bleed", 61)])] });
  const { callId, turn } = await db.verdict.findFirstOrThrow({ where: { outcome: "fail", call: { name: "other" } } });
  await correctTurn(db, { callId, turn, kind: "blame", node: "welcome" }, "Owner");
  await repair(shop);
  const failing = (await shop.view()).repair.round.cases.filter(({ kind }) => kind === "failing");
  expect(Object.fromEntries(failing.map((row) => [row.callId, row.otherFailure]))).toEqual({
    wrong: false,
    other: true,
  });
});

it("gives the inbox the rule that an answer broke", async () => {
  const { db, addShop } = await openWorkshop();
  const { failureId, view } = await addShop();
  expect((await view()).failure.example.rule).toBeNull();
  const finding = JSON.parse((await db.verdict.findFirstOrThrow({ where: { failureId } })).finding);
  finding.verdict.citation = { source: "rule", name: "rules", text: "Never quote a price.", place: null };
  await db.verdict.updateMany({ where: { failureId }, data: { finding: JSON.stringify(finding) } });
  await redescribeFailure(db, failureId);
  expect((await view()).failure.example.rule).toBe("Never quote a price.");
});

it.skipIf(!hasEmbedder)("says that a recalled patch only passed replay, and on this same failure", async () => {
  const { repairedShop, repair } = await openWorkshop();
  const { survivor } = await repair(await repairedShop());
  expect(survivor.origin).toMatchObject({ promoted: false, sameFailure: true });
});
