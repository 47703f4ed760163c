import { expect, it } from "vitest";
import { openWorkshop } from "@/test/harness/workshop";
import { markedCases } from "./marked-cases";

it("marks more rows than one query can name", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  const { versionId, startedAt } = await db.call.findFirstOrThrow();
  const names = Array.from({ length: 1_100 }, (_, index) => `pinned-${index}`);
  const call = { agentId, versionId, startedAt, simulated: false, pinned: true, opening: "" };
  await db.call.createMany({ data: names.map((name) => ({ ...call, name, hash: name })) });
  const cases = [...names, "wrong"].map((callId) => ({ callId, turn: 0 }));

  const marked = await markedCases(db, cases, { agentId, failureId: "another" });
  expect(marked.filter(({ pinned }) => pinned)).toHaveLength(1_100);
  expect(marked.filter(({ otherFailure }) => otherFailure)).toMatchObject([{ callId: "wrong" }]);
});
