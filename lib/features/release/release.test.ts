import { describe, expect, it } from "vitest";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { startCheck, startProbe } from "@/lib/features/calls/start-check";
import { startRepair } from "@/lib/features/repair/start-repair";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { findVersion, liveVersion } from "@/lib/store/queries/versions";
import { callsFile, DOCUMENT_ID, priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { promote } from "./promote";
import { rollBack } from "./roll-back";

async function setUp(options = {}, script = shopScript) {
  const workshop = await openWorkshop(script);
  const shop = await workshop.repairedShop(options);
  const { db } = workshop;
  const { agentId, survivor } = shop;
  return {
    ...workshop,
    ...shop,
    shop,
    live: () => liveVersion(db, agentId),
    release: (seenLive, { id } = survivor, documentIds = []) =>
      promote({ db, secret: SECRET }, { candidateId: id, seenLive, documentIds }, OWNER),
    restore: (to, seenLive) => rollBack({ db, secret: SECRET }, { agentId, to, seenLive }, OWNER),
    reject: () =>
      reviewCandidate(
        db,
        { candidateId: survivor.id, seen: 0, judgement: "rejected", reason: "Other", note: "" },
        "Owner",
      ),
  };
}

describe("promoting", () => {
  it("makes one release from two clicks, and resolves the failure", async () => {
    const { db, failureId, release, live, view } = await setUp();
    expect(await Promise.all([release(1), release(1)])).toEqual([2, 2]);

    expect(await db.release.count()).toBe(1);
    expect(nodeOf((await live()).workflow, "prices").data.document_uuids).toEqual([DOCUMENT_ID]);
    expect((await view()).failure).toMatchObject({ status: "resolved", resolvedIn: 2 });
    await expect(release(2)).rejects.toThrow("in the live version");
    await expect(startRepair(db, failureId)).rejects.toThrow("already holds a fix");
  });

  it("refuses a patch that replay or a person rejected", async () => {
    const { release, reject, loser, live } = await setUp();
    await expect(release(1, loser)).rejects.toThrow("Only a patch that passed replay");
    await reject();
    await expect(release(1)).rejects.toThrow("Owner rejected this patch");
    expect((await live()).number).toBe(1);
  });

  it("refuses evidence from other content than the live version's, until that content is back", async () => {
    const { shop, survivor, repair, release, restore } = await setUp();
    await release(1, (await repair(shop)).survivor);
    await expect(release(2, survivor)).rejects.toThrow("replayed on v1, and v2 is live now");
    await restore(1, 2);
    await expect(release(1, survivor)).rejects.toThrow("v3 went live after this page was loaded");
    expect(await release(3, survivor)).toBe(4);
  });

  it("waits for the id of a document that Dograh does not have", async () => {
    const { survivor, release, live } = await setUp({ documentOn: null });
    expect(survivor.uploadNotice).toContain("Upload prices.md to Dograh");
    for (const ids of [[], [""], ["prices.md"]]) {
      await expect(release(1, survivor, ids)).rejects.toThrow("Upload prices.md to Dograh first");
    }
    await release(1, survivor, [DOCUMENT_ID]);
    expect(nodeOf((await live()).workflow, "prices").data.document_uuids).toEqual([DOCUMENT_ID]);
  });

  it.each([
    ["had its document", "prices"],
    ["got its document from the fix", "parts"],
  ])("calls a failure regressed when a node that %s shows it again", async (_case, documentOn) => {
    let ignoresLookup = false;
    const script = (request) =>
      shopScript(
        ignoresLookup
          ? { ...request, tools: request.tools?.filter((tool) => tool.function.name === "prices") }
          : request,
      );
    const { db, agentId, release, work, view, shop, repair } = await setUp({ documentOn }, script);
    await release(1);
    ignoresLookup = true;
    await startProbe(db, agentId);
    await work();
    expect((await view()).failure.status).toBe("regressed");
    expect(await db.failure.count()).toBe(1);
    await repair(shop);
    expect((await view()).repair).toMatchObject({ base: 2, job: { status: "done" } });
  });

  it("keeps a failure resolved when a call from before the fix arrives late", async () => {
    const { db, agentId, release, live, work, view } = await setUp();
    await release(1);
    const { calls } = await readCalls([callsFile([priceCall("late", "Tune-up", 45)])], (await live()).workflow, []);
    await saveCalls(db, agentId, [{ ...calls[0], startedAt: "2020-01-01T10:00:00Z" }]);
    await startCheck(db, agentId);
    await work();
    expect((await view()).failure).toMatchObject({ status: "resolved", callCount: 2 });
  });
});

describe("rolling back", () => {
  it("restores the content as one new version, and reopens the failure", async () => {
    const { db, agentId, release, restore, live, view } = await setUp();
    await release(1);
    expect(await Promise.all([restore(1, 2), restore(1, 2)])).toEqual([3, 3]);

    const first = await findVersion(db, { agentId, number: 1 });
    expect(JSON.stringify((await live()).workflow)).toBe(JSON.stringify(first.workflow));
    const { failure } = await view();
    expect(failure).toMatchObject({ status: "rolled_back", resolvedIn: null });
    const { rows } = await VIEWS.timeline(db, { id: agentId });
    expect(rows.map(({ number, release }) => [number, release?.restores ?? null])).toEqual([
      [3, 1],
      [2, null],
      [1, null],
    ]);

    await restore(2, 3);
    expect((await view()).failure).toMatchObject({ status: "resolved", resolvedIn: 4 });
  });

  it("refuses what would change nothing, does not exist, or brings back a rejected patch", async () => {
    const { release, restore, reject } = await setUp();
    await release(1);
    await restore(1, 2);
    await reject();
    await expect(restore(1, 3)).rejects.toThrow("already equals v1");
    await expect(restore(9, 3)).rejects.toThrow("no v9");
    await expect(restore(2, 3)).rejects.toThrow("has since rejected");
  });
});
