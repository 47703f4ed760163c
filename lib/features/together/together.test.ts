import { describe, expect, it } from "vitest";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { updateWatches } from "@/lib/features/automation/watch/update-watches";
import { reconcileReleases } from "@/lib/features/release/reconcile";
import { rollBack } from "@/lib/features/release/roll-back";
import { startRepair } from "@/lib/features/repair/start-repair";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { lockPassage } from "@/lib/features/review/lock-passage";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { setPinned } from "@/lib/store/queries/calls";
import { moveFixes } from "@/lib/store/queries/versions";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { deskCall, desksScript, LOOKUP } from "@/test/fixtures/three-desks";
import { openDesks } from "@/test/harness/repaired-desks";
import { OWNER, VIEWS } from "@/test/harness/views";

const DESKS = ["repairs", "parts", "rentals"];

const reject = (db, { id }) =>
  reviewCandidate(db, { candidateId: id, seen: 0, judgement: "rejected", reason: "Wrong tone", note: "" }, "Maya");

it("releases several patches as one version, of which each is a fix like any other", async () => {
  const { db, keys, agentId, dograh, patches, failures, together, release, statuses, looksUp, takeOut } =
    await openDesks({ repaired: DESKS });
  const id = await together(...patches);
  expect(await Promise.all([release(id, { seenLive: 1 }), release(id, { seenLive: 1 })])).toEqual([2, 2]);

  expect([dograh.live().version_number, await looksUp()]).toEqual([2, DESKS]);
  expect(await statuses(...failures)).toEqual(["resolved", "resolved", "resolved"]);
  const { rows, edits } = await VIEWS.timeline(db, { id: agentId });
  expect(rows[0].promoted.map(({ candidateId }) => candidateId)).toEqual(patches.map((patch) => patch.id));
  expect(edits).toMatchObject([{ id, releasedIn: 2 }]);
  expect(await db.auditEvent.findMany({ where: { kind: "promotion" } })).toMatchObject([
    { summary: expect.stringMatching(/v2 is live.*Repairs.*Parts.*Rentals/) },
  ]);
  const figures = async () => {
    const { candidates, fixes } = await VIEWS.statistics(db, {});
    const remembered = (decision) => db.fix.count({ where: { decision } });
    return [
      candidates.fates.live.value,
      fixes.count.value,
      await remembered("promoted"),
      await remembered("rolled_back"),
    ];
  };
  expect(await figures()).toEqual([3, 3, 3, 0]);
  const grown = (await VIEWS.lineage(db, { id: agentId })).rows.flatMap(({ rounds }) => rounds[0].candidates);
  expect(grown.filter(({ became }) => became === 2)).toHaveLength(3);

  expect(await takeOut(patches[1])).toBe(3);
  expect([await looksUp(), await statuses(...failures)]).toEqual([
    ["repairs", "rentals"],
    ["resolved", "outdated", "resolved"],
  ]);
  expect(await figures()).toEqual([2, 3, 2, 1]);

  await rollBack(keys, { agentId, to: 1, seenLive: 3 }, OWNER);
  expect(await statuses(...failures)).toEqual(["rolled_back", "rolled_back", "rolled_back"]);
});

it("takes patches that another promotion put out of date, and watches each one's failure", async () => {
  const desks = await openDesks({ repaired: DESKS });
  const { db, agentId, dograh, patches, failures, promoteAlone, together, release, statuses, sync } = desks;
  await promoteAlone(patches[0]);
  expect(await statuses(...failures)).toEqual(["resolved", "outdated", "outdated"]);
  const offered = (await VIEWS.passed(db, { agentId })).failures.flatMap((failure) => failure.patches);
  expect(offered.map(({ id }) => id)).toEqual(expect.arrayContaining([patches[1].id, patches[2].id]));
  expect(offered.map(({ changes }) => changes.map(({ title }) => title))).toEqual(
    offered.map(({ target }) => [target]),
  );
  expect(offered.map(({ id }) => id)).not.toContain(patches[0].id);

  expect(await release(await together(patches[1], patches[2]))).toBe(3);
  dograh.addCall(deskCall("tandem", 444));
  await sync();
  await updateWatches(db);
  expect(await db.watch.findFirst({ where: { version: { number: 3 } } })).toMatchObject({
    state: "failure_back",
    recurred: 1,
  });
  dograh.addCall(deskCall("saddle", 444));
  await sync();
  await updateWatches(db);
  const alarms = await db.auditEvent.findMany({ where: { kind: "regression" }, orderBy: { id: "asc" } });
  expect(alarms.map(({ path }) => path)).toEqual([`/failures/${failures[2]}`, `/failures/${failures[1]}`]);
});

it("takes one of two fixes out of the prompt that they share", async () => {
  const { db, failureOf, page, work, patches, together, release, takeOut, live, statuses } = await openDesks({
    stale: true,
  });
  const stale = failureOf("repairs", true);
  await startRepair(db, stale);
  await work();
  const rewrite = (await page(stale)).repair.round.candidates.find(
    ({ patch }) => patch.operator === "rewrite_instruction",
  );
  await release(await together(patches[0], rewrite));
  await takeOut(patches[0]);
  expect((await live()).workflow.nodes[1].data.prompt).toBe(rewrite.changes[0].after);
  expect(await statuses(failureOf("repairs"), stale)).toEqual(["outdated", "resolved"]);
});

it("shows a failure as regressed again when the fix that replaced its first one goes", async () => {
  const { db, dograh, patches, failures, promoteAlone, sync, live } = await openDesks();
  await promoteAlone(patches[0]);
  dograh.addCall(deskCall("tune-up", 444));
  await sync();
  const { fixes } = await live();
  const both = [...fixes, { candidateId: patches[1].id, failureId: failures[0] }];
  await moveFixes(db, fixes, { number: 3, fixes: both });
  await moveFixes(db, both, { number: 4, fixes });
  expect(await db.failure.findUnique({ where: { id: failures[0] } })).toMatchObject({ resolvedIn: 2, regressed: true });
});

it("asks once for a file that several patches wait for, and takes it off only the node whose fix goes", async () => {
  const options = { connected: false, documented: false };
  const { patches, together, release, live, takeOut } = await openDesks(options);
  const id = await together(...patches);
  await expect(release(id)).rejects.toThrow("Upload prices.md");
  await release(id, { documentIds: [DOCUMENT_ID] });
  const documents = async () => (await live()).workflow.nodes.slice(1, 3).map(({ data }) => data.document_uuids);
  expect(await documents()).toEqual([[DOCUMENT_ID], [DOCUMENT_ID]]);
  await takeOut(patches[1]);
  expect(await documents()).toEqual([[DOCUMENT_ID], undefined]);
});

it("names the patch that fails beside the others, and releases nothing", async () => {
  const script = (request) => {
    const reply = desksScript(request);
    const isPatched = request.messages[0].content.includes(LOOKUP);
    return isPatched && reply.content?.includes("A bell") ? { content: "A bell is $99." } : reply;
  };
  const { db, dograh, patches, together, release, sync, play } = await openDesks();
  play(script);
  dograh.addCall(deskCall("bell", 9, "Hi there. "));
  await sync();

  const id = await together(...patches);
  const { combination, replay } = await VIEWS.edit(db, { id });
  expect(replay.round.candidates[0].decision.outcome).toBe("rejected");
  expect(combination.members.map(({ atFault }) => atFault)).toEqual([false, true]);
  await expect(release(id)).rejects.toThrow("only once it has passed replay");
});

it("names patches that clash before it pays for anything", async () => {
  const { db, patches, together } = await openDesks();
  const rewrite = async ({ id }, after) => {
    const patch = { operator: "rewrite_instruction", node: "parts", before: "Tell the caller the price.", after };
    const body = JSON.stringify({ patch, rationale: "", writtenBy: "rules", fromMemory: false });
    await db.candidate.update({ where: { id }, data: { body, operator: patch.operator } });
  };
  await rewrite(patches[0], "Quote the list.");
  await rewrite(patches[1], "Read the list out.");
  await expect(together(...patches)).rejects.toThrow(/“Repairs” node .* and .*“Parts” node .* edit the same text/);
  await expect(together({ id: "nothing" })).rejects.toThrow("no longer exists");
  expect(await db.repair.count({ where: { failureId: null } })).toBe(0);
});

describe("what stops one promotion stops them all", () => {
  const callOf = async (db, words) =>
    (await db.call.findFirstOrThrow({ where: { transcript: { body: { contains: words } } } })).id;
  it.each([
    ["a person's rejection", /Parts.*Maya rejected/, ({ db, patches }) => reject(db, patches[1])],
    [
      "a sample answer",
      /knowledge.*changed after/,
      ({ db, agentId }) => addToolSample(db, agentId, { name: "stock", arguments: null, result: "{}" }),
    ],
    ["a pin", /was pinned/, async ({ db }) => setPinned(db, await callOf(db, "A helmet"), true)],
    [
      "a correction",
      /A correction/,
      async ({ db }) => correctTurn(db, { callId: await callOf(db, "A saddle"), turn: 0, kind: "right" }, "Maya"),
    ],
    ["a version from Dograh", /replayed on v1, and v2 is live/, ({ publishOldDraft }) => publishOldDraft()],
  ])("%s", async (_, reason, change) => {
    const desks = await openDesks();
    const id = await desks.together(...desks.patches);
    await change(desks);
    await expect(desks.release(id)).rejects.toThrow(reason);
    expect(await desks.looksUp()).toEqual([]);
  });

  it("a passage that was locked since", async () => {
    const { db, agentId, failureOf, page, work, patches, together, release } = await openDesks({ stale: true });
    await startRepair(db, failureOf("repairs", true));
    await work();
    const { candidates } = (await page(failureOf("repairs", true))).repair.round;
    const id = await together(
      patches[1],
      candidates.find(({ patch }) => patch.operator === "rewrite_instruction"),
    );
    await lockPassage(db, { agentId, text: "A brake bleed is $45." }, "Maya");
    await expect(release(id)).rejects.toThrow("locked passage");
  });

  it("a rejection while the release is cut off", async () => {
    const { db, keys, dograh, patches, together, release, looksUp } = await openDesks();
    const id = await together(...patches);
    let isDown = false;
    dograh.fake.interfere = ({ method }) => {
      isDown ||= method === "POST";
      return isDown ? "drop" : undefined;
    };
    await expect(release(id)).rejects.toThrow("not finished");
    await reject(db, patches[1]);
    dograh.fake.interfere = () => undefined;
    await reconcileReleases(keys, new AbortController().signal);
    expect([dograh.live().version_number, await looksUp()]).toEqual([1, []]);
    expect((await db.releaseIntent.findFirst()).problem).toContain("Maya rejected");
  });
});
