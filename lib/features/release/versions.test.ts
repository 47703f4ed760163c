import { describe, expect, it } from "vitest";
import { replayOnLive } from "@/lib/features/repair/replay-again";
import { testDraft } from "@/lib/features/sync/test-draft";
import { liveVersion } from "@/lib/store/queries/versions";
import { publishDraft, saveDraft } from "@/test/fakes/dograh-store";
import { CALLS, priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { dataOf, edited, releasingShop, shopWithSecrets } from "@/test/harness/releasing";
import { OWNER, VIEWS } from "@/test/harness/views";
import { replayWithoutFix, takeFixOut } from "./take-fix-out";

const decisionOf = async (db, id) => (await VIEWS.edit(db, { id })).replay.round.candidates[0].decision;

describe("versions published in Dograh", () => {
  it("are recorded once, under Dograh's number and time, without drafts or secrets", async () => {
    const { db, agentId, publish, leaveDraft, live, record } = await releasingShop({ repaired: false, calls: [] });
    publish(edited(live().workflow_json, "parts", { prompt: "Sell." }));
    publish({
      ...edited(live().workflow_json, "parts", { prompt: "Sell more." }),
      node_summaries: { parts: "Sells." },
    });
    Object.assign(live(), { version_number: 7, published_at: "2026-03-04T05:06:07.000000Z" });
    leaveDraft();
    expect((await Promise.all([record(), record()])).flat()).toEqual([2, 7]);
    const row = await db.version.findFirst({ where: { agentId, number: 7 } });
    expect(row).toMatchObject({ dograhId: live().id, createdAt: new Date("2026-03-04T05:06:07Z") });
    expect(row.definition).not.toMatch(/SECRET|node_summaries/);
    expect((await VIEWS.live(db, { agentId })).rollback).toEqual({ to: 2, places: ["Parts"] });
  });

  it("leave the last other content to roll back to, however often the same is published again", async () => {
    const { db, agentId, publishEdit, publish, live, record } = await releasingShop({ repaired: false, calls: [] });
    await publishEdit("parts", { prompt: "Sell." });
    await publishEdit("parts", { prompt: "Sell more." });
    for (let again = 0; again < 45; again++) {
      publish(live().workflow_json);
      await record();
    }
    expect(await VIEWS.live(db, { agentId })).toMatchObject({ number: 48, rollback: { to: 2 } });
  });

  it("keep a fix that they still hold, reopen one that they lose, and resolve one that they bring back", async () => {
    const { release, publishEdit, live, view, db } = await releasingShop();
    const resolvedIn = async () => (await view()).failure.resolvedIn;
    await release();
    const { prompt } = dataOf(live(), "prices");
    await publishEdit("prices", { prompt: `Be kind. ${prompt}` });
    expect(await resolvedIn()).toBe(2);
    await publishEdit("prices", { prompt: "Be kind." });
    expect([await resolvedIn(), await db.fix.count({ where: { decision: "rolled_back" } })]).toEqual([null, 0]);
    await publishEdit("prices", { prompt: `Be brief. ${prompt}` });
    expect(await resolvedIn()).toBe(5);
    await publishEdit("prices", { document_uuids: [] });
    expect(await resolvedIn()).toBe(null);
  });
});

it("holds a patch to the settings that it was replayed under, but not to the layout or a key", async () => {
  const { release, restore, publishEdit, agent, record, view } = await releasingShop();
  await publishEdit("review", { qa_api_key: "SECRET-new-9999" });
  expect((await view()).repair.outdated).toBe(false);
  saveDraft(agent, { workflow_configurations: { model_configuration_v2_override: { llm: { model: "other" } } } });
  publishDraft(agent);
  await record();
  await expect(release()).rejects.toThrow("Replay it on v3");
  await expect(restore(1)).rejects.toThrow("already equals v1");
});

describe("the timeline", () => {
  it("gives each version its own calls, and Roll back never leads to what was rolled back", async () => {
    const { db, agentId, release, restore, arrive, publishEdit } = await releasingShop();
    const target = async () => (await VIEWS.live(db, { agentId })).rollback?.to;
    await release();
    await arrive(priceCall("later"));
    expect(await target()).toBe(1);
    await restore(1);
    expect(await target()).toBe(undefined);
    await publishEdit("parts", { prompt: "Sell." });
    await publishEdit("parts", { prompt: "Sell more." });
    await restore(4, { why: "Too pushy" });
    expect(await target()).toBe(3);
    expect((await VIEWS.timeline(db, { id: agentId })).rows).toMatchObject([
      { number: 6, release: { by: "Owner", restores: 4, why: "Too pushy" }, equalsLive: true },
      { number: 5, release: null, previous: { number: 4, places: ["Parts"] } },
      { number: 4, equalsLive: true },
      { number: 3, calls: { wrong: 0, checked: 0 } },
      { number: 2, calls: { wrong: 0, checked: 1 }, promoted: [{ title: "Require a tool", isLive: false }] },
      { number: 1, calls: { wrong: 1, checked: 5 }, previous: null },
    ]);
    expect((await VIEWS.comparison(db, { agentId, from: 2, to: 5 })).fixesLost).toHaveLength(1);
  });
});

describe("testing a draft", () => {
  it("puts it through the gate, and writes nothing to Dograh", async () => {
    const { db, keys, agentId, release, leaveDraft, live, work, writes } = await releasingShop();
    await expect(testDraft(keys, agentId)).rejects.toThrow("no draft that differs from v1");
    leaveDraft(edited(live().workflow_json, "prices", { prompt: " " }));
    await expect(testDraft(keys, agentId)).rejects.toThrow("prompt is missing or blank");
    leaveDraft(edited(live().workflow_json, "prices", { prompt: "Say what it costs." }));
    const harmless = await testDraft(keys, agentId);
    await work();
    expect([(await decisionOf(db, harmless)).outcome, writes()]).toEqual(["survived", []]);
    expect((await VIEWS.edit(db, { id: harmless })).draft).toEqual({ otherSettings: true });

    await release({ keepDraft: true });
    const undoesTheFix = await testDraft(keys, agentId);
    await work();
    expect(await decisionOf(db, undoesTheFix)).toMatchObject({ outcome: "rejected", killedBy: { kind: "fixed" } });
    expect(JSON.stringify(await db.candidate.findMany())).not.toContain("SECRET");
  });
});

describe("taking one fix out", () => {
  const STALE = "Tell the caller what the work costs. A brake bleed is $45.";

  /** v2 corrects a stale price in a prompt, and v3 makes the same node use the lookup. */
  async function twiceFixed() {
    const harm = [];
    const script = (request) => {
      const reply = shopScript(request);
      const isStale = request.messages[0].content.includes("$45") && reply.content;
      const harmed = (content) => harm.reduce((text, price) => text.replace(price, "$999"), content);
      return isStale ? { content: harmed(reply.content.replace("$55", "$45")) } : reply;
    };
    const calls = [...CALLS.slice(0, 4), priceCall("stale", "Brake bleed", 45)];
    const shop = await releasingShop({
      repaired: false,
      script,
      calls,
      definition: shopWithSecrets({ prompt: STALE }),
    });
    const failures = await shop.db.failure.findMany();
    const fixes = [];
    for (const kind of [true, false]) {
      const { id } = failures.find(({ blame }) => (JSON.parse(blame).cause.kind === "prompt") === kind);
      const { survivor } = await shop.repair({ failureId: id, view: () => VIEWS.failure(shop.db, { id }) });
      await shop.release({ candidateId: survivor.id });
      fixes.push({ candidateId: survivor.id, failureId: id });
    }
    return { ...shop, fixes, harm };
  }

  it("goes through the gate, and leaves the later fix in", async () => {
    const { db, keys, agentId, fixes, work, live, audited } = await twiceFixed();
    const later = dataOf(live(), "prices");
    const repairId = await replayWithoutFix(db, agentId, fixes[0].candidateId);
    const takeOut = () => takeFixOut(keys, { repairId, seenLive: 3 }, OWNER);
    await expect(takeOut()).rejects.toThrow("still running");
    await work();
    expect((await decisionOf(db, repairId)).reason).toContain("1 of 1 turn fixed earlier still pass");

    expect(await Promise.all([takeOut(), takeOut()])).toEqual([4, 4]);
    expect(dataOf(live(), "prices")).toEqual({ ...later, prompt: later.prompt.replace("$55", "$45") });
    expect(dataOf(live(), "hook")).toEqual(dataOf({ workflow_json: shopWithSecrets() }, "hook"));
    expect((await liveVersion(db, agentId)).fixes).toEqual([fixes[1]]);
    expect((await db.failure.findUnique({ where: { id: fixes[0].failureId } })).resolvedIn).toBe(null);
    expect(await audited("rollback")).toMatchObject([{ summary: expect.stringContaining("takes out the fix of v2") }]);
  });

  it("expects its own failure back, and is refused for other harm or once the live version has moved", async () => {
    const { db, keys, agentId, fixes, work, arrive, publishEdit, harm } = await twiceFixed();
    await arrive(priceCall("since", "Brake bleed"));
    const passed = await replayWithoutFix(db, agentId, fixes[0].candidateId);
    await work();
    expect(await decisionOf(db, passed)).toMatchObject({
      outcome: "survived",
      reason: expect.stringContaining("the failure comes back in 1 turn"),
    });
    harm.push("$18");
    const broke = await replayWithoutFix(db, agentId, fixes[0].candidateId);
    await work();
    expect((await decisionOf(db, broke)).reason).toMatch(/Broke .*flat repair/);
    await expect(takeFixOut(keys, { repairId: broke, seenLive: 3 }, OWNER)).rejects.toThrow("passed replay");
    await publishEdit("parts", { prompt: "Sell." });
    await expect(takeFixOut(keys, { repairId: passed, seenLive: 4 }, OWNER)).rejects.toThrow("replayed on v3");
  });
});

it("promotes after a replay on the version that was published meanwhile, and keeps that version's change", async () => {
  const { db, release, publishEdit, view, work, live } = await releasingShop();
  await publishEdit("parts", { prompt: "Sell." });
  await replayOnLive(db, (await view()).repair.id);
  await work();
  const { id } = (await view()).repair.round.candidates.find(({ decision }) => decision.outcome === "survived");
  expect([await release({ candidateId: id }), dataOf(live(), "parts").prompt]).toEqual([3, "Sell."]);
});
