import { expect, it, onTestFinished } from "vitest";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { promote } from "@/lib/features/release/promote";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { startFakeGuild } from "@/test/fakes/guild";
import { CALLS, callsFile, priceCall, shopFiles, shopScript, workflowFile } from "@/test/fixtures/bike-shop";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { replayAgain, replayOnLive } from "./replay-again";
import { replayEdit } from "./run-edit";

const release = (db, { id }, seenLive = 1) =>
  promote({ db, secret: SECRET }, { candidateId: id, seenLive, documentIds: [] }, OWNER);
const candidatesOf = async (shop) => (await shop.view()).repair.round.candidates;
const asked = (model, name) => model.requests.filter((request) => request.model === name).length;

it("resumes a capped repair with its candidates, and pays for no saved try again", async () => {
  const whole = await openWorkshop();
  await whole.repair(await whole.addShop());
  const { db, model, settings, work, repairedShop } = await openWorkshop();
  settings.limits.repair.requests = 30;
  const shop = await repairedShop();
  const stopped = (await shop.view()).repair;
  expect(stopped.job).toMatchObject({
    status: "failed",
    message: expect.stringContaining("for one repair"),
    spend: { requests: 30 },
  });

  await replayAgain(db, stopped.id, "resume");
  await work();
  expect(model.requests).toHaveLength(30);

  const saved = await db.replay.count();
  const before = asked(model, "shop-agent");
  settings.limits.repair.requests = 1_000;
  await replayAgain(db, stopped.id, "resume");
  await work();
  const { round, job } = (await shop.view()).repair;
  expect([round.outcome, job.status, job.spend.requests]).toEqual(["fix_found", "done", model.requests.length]);
  expect(round.candidates.map(({ id }) => id)).toEqual(stopped.round.candidates.map(({ id }) => id));
  expect(asked(model, "shop-agent") - before).toBeLessThanOrEqual(asked(whole.model, "shop-agent") - saved);
});

it("lets the thorough gate's result replace the first, and keeps a person's decision", async () => {
  let isBroken = false;
  const { db, work, repairedShop } = await openWorkshop((request) => {
    const reply = shopScript(request);
    const isPatched = request.messages[0].content.includes("retrieve_from_knowledge_base");
    return isBroken && isPatched && reply.content?.includes("$18") ? { content: "A flat repair is $99." } : reply;
  });
  const shop = await repairedShop();
  await reviewCandidate(db, { candidateId: shop.survivor.id, seen: 0, judgement: "approved", note: "" }, "Owner");
  isBroken = true;
  await replayAgain(db, (await shop.view()).repair.id, "thorough");
  await expect(release(db, shop.survivor)).rejects.toThrow("still running");
  await work();

  const same = (await candidatesOf(shop)).find(({ id }) => id === shop.survivor.id);
  expect([same.decision.outcome === "survived", same.review.judgement]).toEqual([false, "approved"]);
  expect((await shop.view()).repair.rounds).toEqual([0]);
  await expect(release(db, shop.survivor)).rejects.toThrow("passed replay");
});

it("promotes a patch for a failure that does not come back only once it is shown to be harmless", async () => {
  const { db, work, repairedShop } = await openWorkshop((request) => {
    const reply = shopScript(request);
    return reply.content ? { content: reply.content.replace("$40", "$85") } : reply;
  });
  const shop = await repairedShop();
  const [first] = await candidatesOf(shop);
  expect(first.decision.unreproduced).toBe("untested");
  await expect(release(db, first)).rejects.toThrow("passed replay");

  await replayAgain(db, (await shop.view()).repair.id, "thorough");
  await work();
  expect((await shop.view()).failure.status).toBe("needs_review");
  await release(db, first);
  expect((await VIEWS.timeline(db, { id: shop.agentId })).rows[0].release.reproduced).toBe(false);
});

it("replays a second failure's patches on the version that holds the first fix, with that fix's turn", async () => {
  const { db, work, addShop, repair } = await openWorkshop((request) => {
    const reply = shopScript(request);
    const isStale = request.messages[0].content.includes("$45");
    return isStale && reply.content ? { content: reply.content.replace("$55", "$45") } : reply;
  });
  const prompt = "Tell the caller what the work costs. A brake bleed is $45.";
  const calls = [callsFile([...CALLS.slice(0, 4), priceCall("stale", "Brake bleed", 45)])];
  await addShop({ ...shopFiles({ prompt }), calls });
  const shops = (await db.failure.findMany({ orderBy: { key: "asc" } })).map(({ id, blame }) => ({
    failureId: id,
    isStale: JSON.parse(blame).cause.kind === "prompt",
    view: () => VIEWS.failure(db, { id }),
  }));
  const [stale, guessed] = [shops.find(({ isStale }) => isStale), shops.find(({ isStale }) => !isStale)];
  const [first, second] = [await repair(stale), await repair(guessed)];
  await release(db, first.survivor);
  await expect(release(db, second.survivor, 2)).rejects.toThrow("Replay it on v2");
  const earlier = (await guessed.view()).repair.id;
  await expect(replayAgain(db, earlier, "thorough")).rejects.toThrow("v2 is live now");

  await replayOnLive(db, earlier);
  await work();
  const { base, round } = (await guessed.view()).repair;
  const survivor = round.candidates.find(({ decision }) => decision.outcome === "survived");
  expect([base, survivor.changes.at(0).after]).toEqual([2, expect.stringContaining("$55")]);
  expect(survivor.decision.cells).toContainEqual(
    expect.objectContaining({ caseId: "stale#0/fixed", status: "still_passes" }),
  );
  expect(await release(db, survivor, 2)).toBe(3);
});

it("refuses to reuse tries after a sample answer changed", async () => {
  const { db, repairedShop } = await openWorkshop();
  const shop = await repairedShop();
  await addToolSample(db, shop.agentId, { name: "check_stock", arguments: null, result: "{}" });
  await expect(replayAgain(db, (await shop.view()).repair.id, "thorough")).rejects.toThrow("no longer count");
});

it("rejects an edit that undoes a promoted fix", async () => {
  const { db, work, repairedShop } = await openWorkshop();
  const shop = await repairedShop();
  await release(db, shop.survivor);
  const id = await replayEdit(db, shop.agentId, workflowFile());
  await work();
  const [edit] = (await VIEWS.edit(db, { id })).replay.round.candidates;
  expect(edit.decision).toMatchObject({ outcome: "rejected", killedBy: { kind: "fixed" } });
  await expect(release(db, edit, 2)).rejects.toThrow("no longer exists");
});

it("keeps Guild's opinion of survivors only", async () => {
  const guild = await startFakeGuild();
  onTestFinished(guild.close);
  const { settings, repairedShop } = await openWorkshop();
  settings.guild = () => guild.settings;
  const { survivor, loser } = await repairedShop();
  expect(survivor.opinion).toMatchObject({ status: "agrees", link: expect.stringContaining("/sessions/") });
  expect([loser.opinion, guild.inputs.length]).toEqual([null, 1]);
});
