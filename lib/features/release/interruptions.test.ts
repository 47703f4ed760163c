import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { liveVersion } from "@/lib/store/queries/versions";
import { POSTGRES } from "@/test/harness/databases";
import { dataOf, edited, releasingShop } from "@/test/harness/releasing";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { dismissLeftOver, putBackLeftOver } from "./left-over";
import { reconcileReleases } from "./reconcile";
import { rollBack } from "./roll-back";

const LOOKUP = "retrieve_from_knowledge_base";
/** A promotion past a draft: two reads to decide, one to begin, then save, publish and put back, each read back. */
const REQUESTS = ["GET", "GET", "GET", "PUT", "GET", "POST", "GET", "PUT", "GET"];
const FIRST_WRITE = 3;
/** Before each request, and after each that has an effect. */
const MOMENTS = REQUESTS.flatMap((method, at) => [[at, "drop"], ...(method === "GET" ? [] : [[at, "lose_reply"]])]);

/** Cuts request number `at` from now. With `staysDown`, Dograh answers nothing after it either. */
function cut(fake, at, how, staysDown = true) {
  let seen = 0;
  fake.interfere = () => {
    const index = seen++;
    if (index === at) return how;
    return index > at && staysDown ? "drop" : undefined;
  };
}

const mend = (fake) => Object.assign(fake, { interfere: () => undefined });

/** Regraft's record agrees with Dograh, and the person's draft is where it was. Answers whether the patch is live. */
async function expectSettled(db, shop, theirs, before) {
  const [ours, live] = [await liveVersion(db, shop.agentId), shop.live()];
  const isPatched = dataOf(live, "prices").prompt.includes(LOOKUP);
  expect(live.version_number).toBe(before + Number(isPatched));
  expect([ours.number, ours.fixes.length]).toEqual([live.version_number, Number(isPatched)]);
  if (isPatched) expect(ours.release).toMatchObject({ candidateId: shop.survivor.id, by: "Owner" });
  expect([dataOf(live, "goodbye").prompt, dataOf(live, "review").qa_api_key]).toEqual(["Say goodbye.", "SECRET-q1234"]);
  expect(shop.draft()).toMatchObject(theirs);
  expect(await db.releaseIntent.count()).toBe(0);
  expect(await db.auditEvent.count({ where: { kind: "promotion" } })).toBe(
    await db.release.count({ where: { candidateId: { not: null } } }),
  );
  return isPatched;
}

describe("a dropped connection", () => {
  it.each([
    ["once", false],
    ["for good", true],
  ])("at any request, %s, ends with the record agreeing with Dograh", async (_, staysDown) => {
    const shop = await releasingShop();
    const { db, fake, release, restore, reconcile, number } = shop;
    const theirs = shop.leaveDraft();
    fake.requests.length = 0;
    await release({ keepDraft: true });
    expect(fake.requests.map(({ method }) => method)).toEqual(REQUESTS);
    await restore(1);

    for (const [at, how] of MOMENTS) {
      const before = await number();
      cut(fake, at, how, staysDown);
      const answer = await release({ keepDraft: true }).catch(({ message }) => message);
      if (typeof answer === "number") expect(shop.live().version_number).toBe(answer);
      else expect(answer).toMatch(/v\d+ (is live|was live when Dograh last answered)/);
      mend(fake);
      await reconcile();
      const isPatched = await expectSettled(db, shop, theirs, before);
      expect([at, how, isPatched]).toEqual([at, how, !staysDown || at >= FIRST_WRITE]);
      if (isPatched) await restore(before);
    }
  });
});

describe("a killed process", () => {
  it("at any step after the intent is written, has its release finished after a restart", {
    timeout: 180_000,
  }, async () => {
    const shop = await releasingShop();
    const { fake, agentId, survivor } = shop;
    const theirs = shop.leaveDraft();
    let { store } = shop;
    // Killed while a read is on its way, the request before it has taken effect.
    for (let at = FIRST_WRITE - 1; at < REQUESTS.length; at++) {
      const before = shop.live().version_number;
      await store.close();
      const args = [store.folder, store.url, survivor.id, String(before), SECRET.toString("hex")];
      const child = spawn(process.execPath, ["--import", "tsx", "test/harness/promote-in-a-process.ts", ...args], {
        stdio: "inherit",
      });
      const closed = once(child, "close");
      let seen = 0;
      fake.interfere = async () => {
        if (seen++ !== at) return;
        child.kill("SIGKILL");
        await closed;
        return "drop";
      };
      expect((await closed)[1]).toBe("SIGKILL");
      mend(fake);

      store = await scratchStore(store);
      const keys = { db: store.db, secret: SECRET };
      await store.db.lease.updateMany({ data: { expiresAt: new Date(0) } });
      await reconcileReleases(keys, new AbortController().signal);
      expect(await expectSettled(store.db, shop, theirs, before)).toBe(true);
      await rollBack(keys, { agentId, to: before, seenLive: before + 1 }, OWNER);
    }
  });
});

describe("a release that was cut off before it was published", () => {
  /** The slot holds our patch, and the person's draft is in the database. */
  async function interrupt({ db, fake, release }, actor = OWNER) {
    fake.interfere = ({ method }) => (method === "POST" ? [502, "Bad Gateway"] : undefined);
    await expect(release({ keepDraft: true }, actor)).rejects.toThrow(/is not finished.*v\d is live/);
    await db.releaseIntent.updateMany({ data: { updatedAt: new Date(0) } });
    mend(fake);
  }

  it("is taken back and reported when it was automatic, is old, or has been rejected since", async () => {
    const shop = await releasingShop();
    const { db, agentId, survivor, reconcile, live, draft } = shop;
    const theirs = shop.leaveDraft();
    const rejection = { candidateId: survivor.id, seen: 0, judgement: "rejected", reason: "Other", note: "" };
    const long = { createdAt: new Date(0), updatedAt: new Date(0) };
    for (const [actor, meanwhile, reason] of [
      [{ name: "Regraft", automatic: true }, () => {}, "decided afresh"],
      [OWNER, () => db.releaseIntent.updateMany({ data: long }), "too long ago"],
      [OWNER, () => reviewCandidate(db, rejection, "Owner"), "rejected this patch"],
    ]) {
      await interrupt(shop, actor);
      await meanwhile();
      await reconcile();
      expect([live().version_number, draft()]).toMatchObject([1, theirs]);
      const [{ id, ...problem }] = (await VIEWS.live(db, { agentId })).problems;
      expect(problem).toEqual({ isOpen: false, holdsDraft: false, problem: expect.stringContaining(reason) });
      expect((await shop.audited("release_failed")).at(-1).summary).toContain(reason);
      await dismissLeftOver(shop.keys, { agentId, intentId: id }, OWNER);
    }
  });

  it("is finished by a second click, and gives way to a rollback", async () => {
    const shop = await releasingShop();
    const { db, release, restore, live, draft } = shop;
    const theirs = shop.leaveDraft();
    await interrupt(shop);
    expect(await release({ keepDraft: true })).toBe(2);
    await restore(1);
    await interrupt(shop);
    expect(await restore(2)).toBe(4);
    expect([live().version_number, draft(), (await liveVersion(db, shop.agentId)).release]).toMatchObject([
      4,
      theirs,
      { restores: 2 },
    ]);
  });

  it("is recorded as ours when a person publishes what it left, and a sync sees that first", async () => {
    const shop = await releasingShop();
    const theirs = shop.leaveDraft();
    await interrupt(shop);
    shop.publish(shop.draft().workflow_json);
    await shop.sync();
    expect((await shop.view()).failure.resolvedIn).toBe(2);
    await shop.reconcile();
    expect(await expectSettled(shop.db, shop, theirs, 1)).toBe(true);
  });

  it("keeps the person's draft when someone has saved another, until it can go back", async () => {
    const shop = await releasingShop();
    const { db, keys, agentId, draft, live } = shop;
    const theirs = shop.leaveDraft();
    await interrupt(shop);
    shop.saveDraft(edited(live().workflow_json, "parts", { prompt: "Newer." }));
    await shop.reconcile();
    const [{ id: intentId, ...problem }] = (await VIEWS.live(db, { agentId })).problems;
    expect(problem).toMatchObject({ isOpen: false, holdsDraft: true });
    expect(await VIEWS.savedDraft(db, { agentId, intentId })).toMatchObject({ changes: [{ after: "Unfinished." }] });
    await expect(putBackLeftOver(keys, { agentId, intentId })).rejects.toThrow("saved another");
    expect(dataOf(draft(), "parts").prompt).toBe("Newer.");

    shop.publish(draft().workflow_json);
    await putBackLeftOver(keys, { agentId, intentId });
    expect([draft(), await db.releaseIntent.count()]).toMatchObject([theirs, 0]);
  });
});

describe("releases at the same moment", () => {
  it("make one version from a double click or two reviewers, and never overlap", async () => {
    const { db, release, restore, leaveDraft, draft, writes, audited } = await releasingShop();
    const theirs = leaveDraft();
    const input = { keepDraft: true, seenLive: 1, why: "Wrong price" };
    expect(await Promise.all([release(input), release(input), release(input, { name: "Designer" })])).toEqual([
      2, 2, 2,
    ]);
    expect(writes().map(({ method }) => method)).toEqual(["PUT", "POST", "PUT"]);
    const [{ evidence, why }, ...others] = await audited("promotion");
    expect([JSON.parse(evidence), why, others]).toMatchObject([
      { version: 2, replaces: 1, turnsFixed: 1 },
      "Wrong price",
      [],
    ]);

    expect(await Promise.all([restore(1, { seenLive: 2 }), restore(1, { seenLive: 2 })])).toEqual([3, 3]);
    const both = await Promise.allSettled([restore(2, { seenLive: 3 }), release({ ...input, seenLive: 3 })]);
    expect(both.map(({ value, reason }) => value ?? reason.stop.kind).sort()).toEqual([4, "moved"]);
    expect([draft(), await db.release.count()]).toMatchObject([theirs, 3]);
  });

  it.runIf(POSTGRES)("make one version from two processes, while a third syncs", async () => {
    const shop = await releasingShop({ repaired: false, calls: [] });
    const { db, store, keys, agentId, draft } = shop;
    await shop.publishEdit("prices", { prompt: "Guess." });
    const theirs = shop.leaveDraft();
    const other = { ...keys, db: (await scratchStore(store)).db };
    shop.fake.interfere = async ({ method }) => void (method !== "GET" && (await shop.record()));
    const rollbacks = [keys, other].map((each) => rollBack(each, { agentId, to: 1, seenLive: 2 }, OWNER));
    expect(await Promise.all(rollbacks)).toEqual([3, 3]);
    expect([draft(), await db.release.count(), await db.releaseIntent.count()]).toMatchObject([theirs, 1, 0]);
  });
});
