import { expect, it } from "vitest";
import { deleteCalls } from "@/lib/features/privacy/delete-calls";
import { finishErasures } from "@/lib/features/privacy/finish-erasures";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { askAgent, followUp } from "./ask-agent";
import { keepAsk } from "./keep-ask";

it("asks both versions within the budget, follows up, and keeps a case that later replays hold to", async () => {
  const { db, settings, work, repair, repairedShop } = await openWorkshop();
  const shop = await repairedShop();
  const { agentId, survivor } = shop;
  const calls = await db.call.count();
  const line = "How much is a tune-up? My card is 4242 4242 4242 4242.";
  const askId = await askAgent(db, { agentId, candidateId: survivor.id, line }, "Owner");
  const shown = async () => (await VIEWS.ask(db, { id: agentId, ask: askId })).conversation;
  const heard = async () =>
    (await shown()).sides.map(({ turns, verdicts }) => [turns.at(-1).reply, verdicts.at(-1).outcome]);
  await expect(followUp(db, { agentId, askId, line: "Well?" })).rejects.toThrow("not been answered");

  const { requests } = settings.limits.repair;
  settings.limits.repair.requests = 1;
  await work();
  expect((await shown()).job).toMatchObject({ status: "failed", spend: { requests: 1 } });
  settings.limits.repair.requests = requests;
  await followUp(db, { agentId, askId });
  await work();
  expect(await heard()).toEqual([
    ["A tune-up is $40.", "fail"],
    ["A tune-up is $85.", "pass"],
  ]);

  await followUp(db, { agentId, askId, line: "How much is a flat repair?" });
  await work();
  expect(await heard()).toEqual(Array(2).fill(["A flat repair is $18.", "pass"]));
  expect(JSON.stringify(await shown())).not.toContain("4242");
  expect([await db.call.count(), await db.version.count()]).toEqual([calls, 1]);

  await keepAsk(db, { agentId, askId, side: "patched" });
  await keepAsk(db, { agentId, askId, side: "patched" });
  await work();
  const [kept, ...others] = await db.call.findMany({ where: { pinned: true } });
  expect([kept, others]).toMatchObject([
    { id: (await shown()).sides[1].keptAs, simulated: true, status: "correct" },
    [],
  ]);
  await repair(shop);
  const { cases } = (await shop.view()).repair.round;
  expect(cases.filter(({ callId }) => callId === kept.name)).toMatchObject(Array(2).fill({ pinned: true }));
});

it("files no wrong answer of a patch against the live version, keeps agents apart, and goes with its call", async () => {
  const { db, work, repairedShop } = await openWorkshop();
  const { agentId, loser } = await repairedShop();
  const { id: callId } = await db.call.findFirstOrThrow({ where: { name: "wrong" } });
  const askId = await askAgent(db, { agentId, callId, candidateId: loser.id, line: "How much is a tune-up?" }, "Owner");
  await work();
  await expect(keepAsk(db, { agentId, askId, side: "patched" })).rejects.toThrow("none is wrong");
  await expect(keepAsk(db, { agentId: "other", askId, side: "live" })).rejects.toThrow("no longer exists");

  await keepAsk(db, { agentId, askId, side: "live" });
  await db.$transaction((tx) => deleteCalls(tx, agentId, [callId]));
  await finishErasures(db);
  expect([await db.ask.count(), await db.call.count({ where: { simulated: true } })]).toEqual([0, 0]);
});
