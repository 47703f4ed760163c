import { describe, expect, it } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { startCheck } from "@/lib/features/calls/start-check";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { replayAgain } from "@/lib/features/repair/replay-again";
import { replayEdit } from "@/lib/features/repair/run-edit";
import { setRules } from "@/lib/store/queries/agents";
import { setPinned } from "@/lib/store/queries/calls";
import { writeSettings } from "@/lib/store/settings/settings";
import { CALLS, callsFile, priceCall, shopFiles, shopScript, workflowFile } from "@/test/fixtures/bike-shop";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { correctTurn } from "./correct-turn";
import { reviewCandidate } from "./review-candidate";

/** A repaired shop. Once `agent.breaks` is set, its surviving patch gets the flat repair wrong. */
async function setUp(calls = CALLS, before = async (_) => {}) {
  const agent = { breaks: false };
  const workshop = await openWorkshop((request) => {
    const reply = shopScript({ ...request, model: request.model.replace("another", "shop-agent") });
    const breaks = agent.breaks && reply.content && request.messages.at(-1).content?.includes('"chunks"');
    return breaks ? { content: reply.content.replace("$18", "$25") } : reply;
  });
  const { db, settings } = workshop;
  const shop = await workshop.addShop({ ...shopFiles(), calls: [callsFile(calls)] });
  const idOf = async (name) => (await db.call.findFirstOrThrow({ where: { name } })).id;
  async function correct(name, kind, more = {}) {
    const callId = await idOf(name);
    const turn = (await VIEWS.call(db, { id: callId })).findings.length - 1;
    await correctTurn(db, { callId, turn, kind, ...more }, "Owner");
  }
  await before(correct);
  const { survivor } = await workshop.repair(shop);
  const first = (await shop.view()).repair.id;
  const shown = async () =>
    (await shop.view({ repair: first })).repair.round.candidates.find(({ id }) => id === survivor.id);
  const release = (seenLive = 1) =>
    promote({ db, secret: SECRET }, { candidateId: survivor.id, seenLive, documentIds: [] }, OWNER);
  return {
    ...workshop,
    ...shop,
    ...{ shop, agent, survivor, first, idOf, correct, shown, release },
    again: () => workshop.repair(shop),
    restore: (to, seenLive) => rollBack({ db, secret: SECRET }, { agentId: shop.agentId, to, seenLive }, OWNER),
    review: ({ id, review }, judgement) =>
      reviewCandidate(db, { candidateId: id, seen: review?.number ?? 0, note: "", ...judgement }, "Owner"),
    async expectRefused(reason) {
      expect((await shown()).promotionBlocker).toContain(reason);
      await expect(release()).rejects.toThrow(reason);
    },
    async changeModel() {
      settings.models.agentModel = "another";
      await writeSettings(db, { agentModel: "another" });
    },
  };
}

const REJECTED = { judgement: "rejected", reason: "Factually wrong" };

describe("a later replay that rejects the same patch", () => {
  it("stops its promotion, even while that replay is run again", async () => {
    const { db, agentId, agent, survivor, again, view, expectRefused } = await setUp();
    const markOf = async ({ id }) =>
      (await VIEWS.ask(db, { id: agentId })).survivors.find((each) => each.id === id).mark;
    expect(await markOf(survivor)).toBeNull();
    agent.breaks = true;
    await again();
    await expectRefused("A later replay rejected");
    await db.candidate.updateMany({ where: { outcome: "rejected" }, data: { outcome: null } });
    await expectRefused("A later replay rejected");
    agent.breaks = false;
    const later = (await again()).survivor;
    expect(later.promotionBlocker).toBeNull();
    expect([await markOf(survivor), await markOf(later)]).toEqual(["Rejected", null]);
    expect((await view()).failure.status).toBe("needs_review");
  });

  it("stops its version from being restored", async () => {
    const { agent, again, release, restore } = await setUp();
    await release();
    await restore(1, 2);
    agent.breaks = true;
    await again();
    await expect(restore(2, 3)).rejects.toThrow("replay has since rejected");
  });
});

it("rolls back and restores after a correction, a new rule and a new model", async () => {
  const { db, agentId, release, restore, correct, changeModel } = await setUp();
  await release();
  await correct("good-0", "right");
  await setRules(db, agentId, ["Be brief."]);
  await changeModel();
  expect([await restore(1, 2), await restore(2, 3)]).toEqual([3, 4]);
});

describe("a person's rejection", () => {
  it("holds for the same patch in a later repair", async () => {
    const { survivor, review, again, view } = await setUp();
    await review(survivor, REJECTED);
    expect((await again()).survivor.promotionBlocker).toBe("Owner rejected this patch.");
    expect((await view()).failure.status).toBe("no_fix");
  });

  it("holds in an earlier repair, over its approval, until they approve instead", async () => {
    const { survivor, review, again, shown, expectRefused, release, view } = await setUp();
    await review(survivor, { judgement: "approved" });
    await again();
    const [{ id: repair }] = (await view()).repairs;
    const shownLater = async () =>
      (await view({ repair })).repair.round.candidates.find(({ decision }) => decision.outcome === "survived");
    const later = await shownLater();
    expect(later.review).toBeNull();
    await review(later, REJECTED);
    await expectRefused("Owner rejected");
    await review(await shown(), { judgement: "approved" });
    expect((await shownLater()).promotionBlocker).toBeNull();
    expect(await release()).toBe(2);
  });
});

describe("a correction after the replay began", () => {
  it("counts when it is undone, in the inbox and for Replay more too", async () => {
    const { db, first, correct, shown, expectRefused, view } = await setUp(CALLS, (mark) =>
      mark("wrong", "wrong", { truth: "$85" }),
    );
    expect((await shown()).promotionBlocker).toBeNull();
    await correct("wrong", "undo_answer");
    await expectRefused("A correction");
    const { failure, repair } = await view();
    expect([failure.status, repair.replayBlocker]).toEqual(["outdated", expect.stringContaining("no longer count")]);
    await expect(replayAgain(db, first, "thorough")).rejects.toThrow(repair.replayBlocker);
  });

  it("counts on a good call that was replayed", async () => {
    const { correct, expectRefused } = await setUp();
    await correct("good-0", "wrong", { truth: "$20" });
    await expectRefused("A correction");
  });

  it("counts when it takes a call out of the failure, but not on an unrelated call", async () => {
    const { db, agentId, work, correct, shown, expectRefused } = await setUp();
    await addCalls(db, agentId, [callsFile([priceCall("late", "Tune-up", 45), priceCall("fine")])]);
    await work();
    await correct("fine", "right");
    expect((await shown()).promotionBlocker).toBeNull();
    await correct("late", "right");
    await expectRefused("A correction");
  });
});

it("refuses a patch until a call that was pinned later has been replayed", async () => {
  const { db, agentId, first, work, idOf, shown, expectRefused, release } = await setUp();
  await setPinned(db, await idOf("good-0"), true);
  expect((await shown()).promotionBlocker).toBeNull();
  await addCalls(db, agentId, [callsFile([priceCall("vip", "Flat repair")])]);
  await work();
  await setPinned(db, await idOf("vip"), true);
  await expectRefused("Call vip was pinned");
  await replayAgain(db, first, "thorough");
  await work();
  expect(await release()).toBe(2);
});

it("runs no replay without a pinned call that is not checked yet", async () => {
  const { db, agentId, first, work, idOf, release } = await setUp();
  await addCalls(db, agentId, [callsFile([priceCall("vip", "Flat repair")])]);
  await db.job.deleteMany({ where: { status: "queued" } });
  await setPinned(db, await idOf("vip"), true);
  await db.call.updateMany({ where: { name: "vip" }, data: { pinnedAt: new Date(0) } });
  await replayAgain(db, first, "thorough");
  await work();
  expect((await db.job.findUnique({ where: { repairId: first } })).message).toContain("Call vip is pinned");
  await expect(release()).rejects.toThrow("Only a patch that passed replay");

  await startCheck(db, agentId);
  await work();
  await replayAgain(db, first, "resume");
  await work();
  expect(await db.replay.count({ where: { caseId: "vip#0" } })).toBeGreaterThan(0);
  expect(await release()).toBe(2);
});

describe("another model", () => {
  it("stops a promotion, except of a recorded example", async () => {
    const { db, changeModel, expectRefused, release } = await setUp();
    await changeModel();
    await expectRefused("replayed with shop-agent, and another plays");
    await db.repair.updateMany({ data: { recorded: true } });
    expect(await release()).toBe(2);
  });

  it("makes Replay more a new repair of the same patches, and leaves the old one whole", async () => {
    const { db, failureId, first, changeModel, work, view } = await setUp();
    await changeModel();
    const before = (await view()).repair;
    expect(await replayAgain(db, first, "thorough")).toBe(`/failures/${failureId}`);
    await work();
    const [old, fresh] = [(await view({ repair: first })).repair, (await view()).repair];
    expect([old.round, old.model, old.requests]).toEqual([before.round, "shop-agent", before.requests]);
    expect(fresh).toMatchObject({ model: "another", thorough: true, stale: null, round: { outcome: "fix_found" } });
    const changes = ({ round }) => round.candidates.map((candidate) => candidate.changes);
    expect(changes(fresh)).toEqual(changes(old));
  });

  it("deletes no try when it is chosen after Replay more was queued", async () => {
    const { db, first, changeModel, work, view } = await setUp();
    const tries = await db.replay.count();
    await replayAgain(db, first, "thorough");
    await changeModel();
    await work();
    expect((await view()).repair).toMatchObject({ model: "shop-agent", job: { status: "failed" } });
    expect(await db.replay.count()).toBe(tries);
  });
});

it("marks an edit's replay as out of date after a new model or rule", async () => {
  const { db, agentId, work, changeModel } = await setUp();
  const outdated = async () => (await VIEWS.timeline(db, { id: agentId })).edits.map((edit) => edit.outdated);
  const id = await replayEdit(db, agentId, workflowFile({ prompt: "Say what it costs." }));
  await work();
  expect(await outdated()).toEqual([false]);
  await changeModel();
  expect(await replayAgain(db, id, "thorough")).toMatch(/^\/edits\//);
  await work();
  expect(await outdated()).toEqual([false, true]);
  await setRules(db, agentId, ["Never quote a price."]);
  expect(await outdated()).toEqual([true, true]);
  expect((await VIEWS.edit(db, { id })).replay).toMatchObject({
    stale: expect.stringContaining("the rules"),
    replayBlocker: expect.stringContaining("no longer count"),
  });
});
