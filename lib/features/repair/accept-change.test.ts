import { expect, it } from "vitest";
import { shopFiles, withoutParts } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { acceptChange } from "./accept-change";
import { replayEdit } from "./run-edit";

it("holds an edit until its removal is accepted, and then decides without asking the agent again", async () => {
  const { db, model, work, addShop } = await openWorkshop();
  const { agentId } = await addShop(shopFiles({ documentOn: "prices" }));
  const id = await replayEdit(db, agentId, withoutParts());
  const decided = async () => {
    await work();
    return (await VIEWS.edit(db, { id })).replay.round.candidates[0].decision;
  };
  expect(await decided()).toMatchObject({ outcome: "inconclusive", toAccept: ["Parts"] });
  await expect(acceptChange(db, id, "Prices", "Owner")).rejects.toThrow("does not ask for that");

  model.requests.length = 0;
  await acceptChange(db, id, "Parts", "Owner");
  expect(await decided()).toMatchObject({
    outcome: "survived",
    caveats: expect.arrayContaining([expect.objectContaining({ kind: "accepted" })]),
  });
  expect(model.requests.filter((request) => request.model === "shop-agent")).toEqual([]);
  expect(await db.auditEvent.findFirst({ where: { kind: "review" } })).toMatchObject({
    by: "Owner",
    summary: expect.stringContaining('"Parts"'),
  });
});
