import { expect, it } from "vitest";
import { announceAudited } from "@/lib/features/alerts/queue-alert";
import { rollBack } from "@/lib/features/release/roll-back";
import { desksScript } from "@/test/fixtures/three-desks";
import { edited } from "@/test/harness/releasing";
import { openDesks } from "@/test/harness/repaired-desks";
import { OWNER, VIEWS } from "@/test/harness/views";
import { finishPuttingBack, putBack } from "./put-back";

/** v2 fixes two desks, and v3 is a colleague's draft that has neither fix. */
async function undoneDesks(options = {}, ...change) {
  const desks = await openDesks(options);
  const { db, keys, agentId, work } = desks;
  await desks.release(await desks.together(...desks.patches));
  await desks.publishOldDraft(...change);
  return {
    ...desks,
    notices: () => VIEWS.undone(db, {}),
    async click(meanwhile = async () => {}) {
      const id = await putBack(db, { agentId, undoneIn: 3 }, OWNER);
      expect(await putBack(db, { agentId, undoneIn: 3 }, OWNER)).toBe(id);
      await work();
      await meanwhile();
      await Promise.all([finishPuttingBack(keys), finishPuttingBack(keys)]);
      return id;
    },
  };
}

it("says everywhere that a version undid the fixes, and puts them back as one release for no new try", async () => {
  const { db, agentId, dograh, failures, statuses, notices, click, asked, looksUp } = await undoneDesks({
    stale: true,
  });
  expect((await VIEWS.inbox(db, { show: "undone" })).rows).toMatchObject(
    Array(3).fill({ status: "undone", undoneIn: 3 }),
  );
  expect((await VIEWS.timeline(db, { id: agentId })).rows).toMatchObject([
    { undid: [{ isLive: false }, { isLive: false }] },
    { promoted: [{ undoneIn: 3 }, { undoneIn: 3 }] },
    { undid: [] },
  ]);
  expect((await VIEWS.audit(db, { kind: "undone" })).events).toMatchObject([
    { summary: expect.stringMatching(/Parts.*Repairs.*undone by v3/) },
  ]);
  await db.channel.create({ data: { name: "Team", kind: "webhook", sealedUrl: "", host: "" } });
  await announceAudited(db);
  expect(await db.alert.count({ where: { topic: "regression", text: { contains: "undone by v3" } } })).toBe(1);
  expect(await notices()).toMatchObject([
    { undoneIn: 3, fixes: [{ blocker: null }, { blocker: null }], attempt: null },
  ]);

  expect((await asked(click)).agent).toEqual([]);
  expect([dograh.live().version_number, await looksUp()]).toEqual([4, ["repairs", "parts"]]);
  expect(dograh.live().workflow_json.nodes.at(-1).data.prompt).toContain("Wish them well");
  expect([await statuses(...failures), await notices()]).toEqual([["resolved", "resolved"], []]);
  expect(await db.fix.count({ where: { decision: "promoted" } })).toBe(2);
  expect(await db.failure.count({ where: { resolvedIn: 4, undoneIn: null } })).toBe(3);
  expect((await VIEWS.audit(db, { kind: "promotion" })).events[0]).toMatchObject({
    by: "Owner",
    summary: expect.stringContaining("puts back what v3 undid"),
  });
});

it("does not call a rollback, or a fix that was taken out, undone", async () => {
  const { db, keys, agentId, patches, together, release, takeOut, publishOldDraft } = await openDesks();
  await release(await together(...patches));
  await takeOut(patches[0]);
  await rollBack(keys, { agentId, to: 1, seenLive: 3 }, OWNER);
  await publishOldDraft();
  expect([await VIEWS.undone(db, {}), await db.auditEvent.count({ where: { kind: "undone" } })]).toEqual([[], 0]);
});

it("puts back what still applies, and says why the rest does not", async () => {
  const { dograh, sync, notices, click, looksUp } = await undoneDesks();
  const { nodes, edges } = dograh.live().workflow_json;
  dograh.publish({
    nodes: nodes.filter(({ id }) => id !== "parts"),
    edges: edges.filter(({ source, target }) => ![source, target].includes("parts")),
  });
  await sync();
  await click();
  expect(await looksUp()).toEqual(["repairs"]);
  expect(await notices()).toMatchObject([{ fixes: [{ blocker: expect.stringContaining("no longer applies") }] }]);
  await expect(click()).rejects.toThrow("no longer applies");
});

it("publishes nothing that no longer passes, and says so once", async () => {
  const script = (request) => {
    const reply = desksScript(request);
    const isStubborn = request.messages[0].content.includes("From memory");
    return isStubborn && reply.content?.includes("A saddle") ? { content: "A saddle is $444." } : reply;
  };
  const { db, notices, click, live, play } = await undoneDesks({}, "parts", {
    prompt: "[parts] From memory, say the price.",
  });
  play(script);
  const id = await click();
  expect((await live()).number).toBe(3);
  expect((await notices())[0].attempt).toEqual({
    repairId: id,
    isUnderWay: false,
    problem: "It no longer passes replay on v3.",
  });
  expect((await VIEWS.edit(db, { id })).combination.members.map(({ atFault }) => atFault)).toEqual([false, true]);
  expect(await db.auditEvent.count({ where: { kind: "release_failed" } })).toBe(1);
});

it.each([
  [
    "somebody's draft",
    /unpublished draft/,
    ({ dograh }) => dograh.saveDraft(edited(dograh.live().workflow_json, "goodbye", { prompt: "Bye." })),
  ],
  ["a role that was taken away", /may no longer release/, ({ db }) => db.user.updateMany({ data: { role: "viewer" } })],
  ["a long outage", /too long ago/, ({ db }) => db.job.updateMany({ data: { finishedAt: new Date(0) } })],
])("leaves the release to a person after %s", async (_, problem, change) => {
  const desks = await undoneDesks();
  const id = await desks.click(() => change(desks));
  expect([await desks.looksUp(), (await desks.notices())[0].attempt.problem]).toEqual([
    [],
    expect.stringMatching(problem),
  ]);
  expect(await desks.release(id, { keepDraft: true })).toBe(4);
});

it("raises no alarm when the colleague brings the fixes back", async () => {
  const { db, dograh, failures, statuses, sync, notices } = await undoneDesks({ stale: true });
  const fixed = dograh.agent.versions.find(({ version_number }) => version_number === 2).workflow_json;
  dograh.publish(edited(fixed, "goodbye", { prompt: "[goodbye] Wish them well." }));
  await sync();
  expect([await statuses(...failures), await notices()]).toEqual([["resolved", "resolved"], []]);
  expect(await db.failure.count({ where: { resolvedIn: 4 } })).toBe(3);
  expect(await db.auditEvent.count({ where: { kind: "regression" } })).toBe(0);
});
