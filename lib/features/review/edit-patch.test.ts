import { expect, it } from "vitest";
import { promote } from "@/lib/features/release/promote";
import { writeSettings } from "@/lib/store/settings/settings";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { OWNER } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { editSchema } from "./decision-schemas";
import { editPatch } from "./edit-patch";
import { lockPassage, unlockPassage } from "./lock-passage";
import { reviewCandidate } from "./review-candidate";

const BETTER = "At Millbrook Cycles, always run retrieve_from_knowledge_base before quoting.";

async function openRepaired(options) {
  const workshop = await openWorkshop();
  const shop = await workshop.repairedShop(options);
  const edit = ({ id }, text, confirmed) =>
    editPatch(workshop.db, editSchema.parse({ candidateId: id, text, confirmed }), "Designer");
  const release = ({ id }) => promote(workshop.keys, { candidateId: id, seenLive: 1, documentIds: [] }, OWNER);
  const shown = async (params) => (await shop.view(params)).repair.round.candidates;
  return { ...workshop, ...shop, edit, release, shown };
}

it("gives an edit its own evidence and approval, and promotes neither text on the other's", async () => {
  const { db, work, survivor, edit, release, shown, view } = await openRepaired();
  const rivals = (await shown()).slice(1).map(({ id }) => id);
  await reviewCandidate(db, { candidateId: survivor.id, seen: 0, judgement: "approved", note: "" }, "Owner");

  const results = await Promise.allSettled([edit(survivor, "Be careful."), edit(survivor, "Be brief.")]);
  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { message: expect.stringContaining("Designer edited this patch first") } },
  ]);
  const [waiting] = await shown();
  expect(waiting).toMatchObject({ letter: "A", editedBy: "Designer", decision: null, review: null, tallies: {} });
  await expect(release(waiting)).rejects.toThrow("still running");

  await work();
  const [useless, ...others] = await shown();
  expect([useless.decision.outcome, others.map(({ id }) => id)]).toEqual(["rejected", rivals]);
  await expect(release(useless)).rejects.toThrow("Only a patch that passed replay");
  await expect(release(survivor)).rejects.toThrow("Designer edited this patch");
  expect(await shown({ round: 0 })).toMatchObject([{ id: survivor.id, decision: { outcome: "survived" } }]);

  await edit(useless, BETTER);
  await work();
  const [better] = await shown();
  const { text, change, start } = better.words;
  expect([text, better.changes[change].after.slice(start), better.review]).toEqual([BETTER, BETTER, null]);
  await release(better);
  expect((await view()).failure.status).toBe("resolved");
  expect((await db.version.findFirst({ where: { number: 2 } })).definition).toContain(BETTER);
  expect(await db.fix.count({ where: { decision: "promoted" } })).toBe(0);
  const audited = await db.auditEvent.findMany({
    where: { kind: { in: ["review", "patch_edit"] } },
    orderBy: { id: "asc" },
  });
  expect(audited.map(({ kind, by }) => `${kind} ${by}`)).toEqual([
    "review Owner",
    "patch_edit Designer",
    "patch_edit Designer",
  ]);
});

it("lints an edit, and replays it alone once the saved tries no longer count", async () => {
  const locked = "Tell {{first_name}} what the work costs.";
  const { db, agentId, settings, work, edit, shown, view } = await openRepaired({ prompt: locked });
  const rewrite = (await shown()).find(({ title }) => title === "Rewrite the prompt");

  await expect(edit(rewrite, rewrite.words.text)).rejects.toThrow("unchanged");
  expect(await edit(rewrite, "Tell {{frist_name}} the price.")).toEqual({
    warning: expect.stringMatching(/drops {{first_name}}.*No prompt uses {{frist_name}}/),
  });
  await expect(lockPassage(db, { agentId, text: "Not in any prompt" }, "Owner")).rejects.toThrow("word for word");
  await lockPassage(db, { agentId, text: "what the\nwork  costs" }, "Owner");
  await expect(edit(rewrite, "Tell them the price.", true)).rejects.toThrow("locked passage in “Prices”");
  expect(await db.candidate.count()).toBe(3);

  settings.models.agentModel = "another";
  await writeSettings(db, settings.models);
  await edit(rewrite, "Say what the work costs.", true);
  await work();
  expect((await view()).repairs).toHaveLength(2);
  expect(await shown()).toMatchObject([
    { letter: "A", editedBy: "Designer", decision: { outcome: expect.any(String) } },
  ]);
});

it("holds back a survivor once a passage that it changes is locked", async () => {
  const { db, addShop, repair } = await openWorkshop();
  const shop = await addShop(shopFiles({ documentOn: "prices", prompt: "Tell the caller what the work costs." }));
  const shown = async () => (await shop.view()).repair.round.candidates;
  await repair(shop);
  const rewrite = (await shown()).find(({ title }) => title === "Rewrite the prompt");
  await editPatch(db, { candidateId: rewrite.id, text: BETTER, confirmed: false }, "Designer");
  await repair(shop);
  const blocker = async () => (await shown()).find(({ editedBy }) => editedBy).promotionBlocker;
  expect(await blocker()).toBeNull();

  await lockPassage(db, { agentId: shop.agentId, text: "what the work costs" }, "Owner");
  expect(await blocker()).toBe("It changes a locked passage in “Prices”.");
  await unlockPassage(db, { agentId: shop.agentId, id: (await db.lockedPassage.findFirst()).id }, "Owner");
  expect(await blocker()).toBeNull();
});
