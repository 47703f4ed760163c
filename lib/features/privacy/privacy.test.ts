import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addAgent, addCalls } from "@/lib/features/agents/add-files";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { checkAgain } from "@/lib/features/calls/start-check";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { startRepair } from "@/lib/features/repair/start-repair";
import { askForMore } from "@/lib/features/review/ask-for-more";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { editPatch } from "@/lib/features/review/edit-patch";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { setRules } from "@/lib/store/queries/agents";
import { mayReceive, setRecipient } from "@/lib/store/queries/recipients";
import { CALLS, callsFile, priceCall, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { moveElsewhere } from "@/test/harness/elsewhere";
import { tablesHolding } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { eventually, openWorkshop } from "@/test/harness/workshop";
import { deleteChosenCalls } from "./chosen-calls";
import { finishErasures } from "./finish-erasures";
import { recipientsView } from "./privacy-view";
import { readCallsAgain } from "./read-again";
import { deleteExpiredCalls, setRetention } from "./retention";

function saying(words, call) {
  const [turn] = call.turns;
  return { ...call, turns: [{ ...turn, caller: `${words} ${turn.caller}` }] };
}

const withCalls = (calls) => ({ ...shopFiles(), calls: [callsFile(calls)] });
const PERSONAL = saying("Zebrafish here, on 415-555-0142.", CALLS[0]);
const idOf = async (db, name) => (await db.call.findFirstOrThrow({ where: { name } })).id;

describe("deleting a call", () => {
  it("takes its words from every table, and leaves the other calls and the repair's outcome", async () => {
    const { db, store, keys, addShop, repair } = await openWorkshop();
    const shop = await addShop(
      withCalls([PERSONAL, saying("Axolotl here.", priceCall("other", "Tune-up", 40)), ...CALLS.slice(1)]),
    );
    const { survivor } = await repair(shop);
    expect(await tablesHolding(db, "zebrafish")).toEqual(
      expect.arrayContaining(["Call", "Transcript", "Failure", "Generation", "Replay"]),
    );

    expect(await deleteChosenCalls(db, [await idOf(db, "wrong")], OWNER)).toBe(true);
    expect(await tablesHolding(db, "zebrafish")).toEqual([]);
    const files = readdirSync(store.folder).filter((name) => name.startsWith("regraft.db"));
    expect(files.filter((name) => /zebrafish/i.test(readFileSync(join(store.folder, name), "latin1")))).toEqual([]);
    expect(await tablesHolding(db, "axolotl")).toEqual(expect.arrayContaining(["Transcript", "Failure", "Replay"]));
    expect((await shop.view()).repair.round.candidates.map(({ decision }) => decision.outcome)).toContain("survived");
    expect(await promote(keys, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, { name: "Owner" })).toBe(2);

    await deleteChosenCalls(db, [await idOf(db, "other")], OWNER);
    expect(await tablesHolding(db, "axolotl")).toEqual([]);
    expect(await shop.view()).not.toBeNull();
    expect(await db.auditEvent.count({ where: { kind: "deletion" } })).toBe(2);
  });

  it("takes tries of a case that a later run no longer lists", async () => {
    const { db, addShop, repair } = await openWorkshop();
    await repair(await addShop(withCalls([PERSONAL, ...CALLS.slice(1)])));
    await db.generation.updateMany({ data: { cases: "[]" } });
    await deleteChosenCalls(db, [await idOf(db, "wrong")], OWNER);
    expect(await tablesHolding(db, "zebrafish")).not.toContain("Replay");
  });

  it("finishes once a repair that had read it ends", async () => {
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const { db, model, addShop, run, idle } = await openWorkshop(async (request) => {
      if (request.model === "shop-agent") await held;
      return shopScript(request);
    });
    const { failureId } = await addShop(withCalls([PERSONAL, ...CALLS.slice(1)]));
    await startRepair(db, failureId);
    run();
    await eventually(() => expect(model.requests.map((request) => request.model)).toContain("shop-agent"));
    expect(await deleteChosenCalls(db, [await idOf(db, "wrong")], OWNER)).toBe(false);
    release();
    await idle();
    await finishErasures(db);
    expect(await tablesHolding(db, "zebrafish")).toEqual([]);
  });

  it("takes a try that borrowed its tool's answer, and no other", async () => {
    const { db, addShop, repair } = await openWorkshop();
    const tools = [{ name: "find_order", arguments: {}, result: { owner: "Zebrafish" } }];
    const shop = await addShop(
      withCalls([...CALLS, { id: "order", turns: [{ caller: "My order?", agent: "Ready.", node: "parts", tools }] }]),
    );
    await repair(shop);
    const [ran] = (await VIEWS.call(db, { id: await idOf(db, "order") })).call.turns
      .at(-1)
      .steps.flatMap(({ calls }) => calls)
      .filter(({ transition }) => !transition);
    const tries = await db.replay.findMany({ where: { caseId: { startsWith: "wrong" } }, take: 2 });
    for (const [index, result] of [ran.result, '{"owner": "Axolotl"}'].entries()) {
      const body = JSON.stringify({ turn: { steps: [{ calls: [{ result, answeredFrom: "another_call" }] }] } });
      await db.replay.update({ where: { id: tries[index].id }, data: { body } });
    }
    await deleteChosenCalls(db, [await idOf(db, "order")], OWNER);
    expect([await tablesHolding(db, "zebrafish"), await tablesHolding(db, "axolotl")]).toEqual([[], ["Replay"]]);
  });
});

it("deletes real calls past the retention period, and none while there is no period", async () => {
  const { db, addShop } = await openWorkshop();
  const aged = (id, days, more) => ({
    ...priceCall(id, "Tune-up", 40),
    startedAt: new Date(Date.now() - days * 864e5).toISOString(),
    ...more,
  });
  const old = Array.from({ length: 120 }, (_, index) => aged(`old-${index}`, 31));
  await addShop(withCalls([...old, aged("recent", 29), aged("probe", 31, { simulated: true })]));
  await deleteExpiredCalls(db, new AbortController().signal);
  expect(await db.call.count()).toBe(122);
  await setRetention(db, 30, "Owner");
  await deleteExpiredCalls(db, new AbortController().signal);
  expect((await db.call.findMany()).map(({ name }) => name).sort()).toEqual(["probe", "recent"]);
  expect(await db.failure.findMany()).toMatchObject([{ callCount: 2 }]);
});

it("guards and expires a real call that was added to an example", async () => {
  const { db, keys, addShop } = await openWorkshop();
  const { agentId } = await addShop(withCalls(CALLS.map((call) => ({ ...call, simulated: true }))));
  await db.agent.update({ where: { id: agentId }, data: { recordedWith: "a model" } });
  const standing = async () => [await mayReceive(db, agentId, "models.example"), (await recipientsView(keys)).length];
  expect(await standing()).toEqual([true, 0]);
  await addCalls(db, agentId, [callsFile([{ ...PERSONAL, id: "real", startedAt: "2020-01-01T00:00:00Z" }])]);
  expect(await standing()).toEqual([false, 1]);
  await setRetention(db, 30, "Owner");
  await deleteExpiredCalls(db, new AbortController().signal);
  expect(await tablesHolding(db, "zebrafish")).toEqual([]);
});

it("stops a running job when a host is taken off the list", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  const { id } = await db.job.create({ data: { agentId, kind: "check", status: "running" } });
  const statusAfter = async (allowed) => {
    await setRecipient(db, { agentId, host: "models.example", allowed }, "Owner");
    return (await db.job.findUnique({ where: { id } })).status;
  };
  expect([await statusAfter(true), await statusAfter(false)]).toEqual(["running", "cancelled"]);
});

it("stores no card number, and sends the proposer no phone number", async () => {
  const { db, model, addShop, repair } = await openWorkshop((request) =>
    shopScript({ ...request, tools: request.tools?.filter((tool) => tool.function.name === "prices") }),
  );
  const shop = await addShop(withCalls([saying("Ring 415-555-0142.", CALLS[0]), ...CALLS.slice(1)]));
  await addCalls(db, shop.agentId, [callsFile([saying("Charge 4111 1111 1111 1111.", priceCall("card"))])]);
  await repair(shop);
  expect([await tablesHolding(db, "1111 1111"), await tablesHolding(db, "[card number]")]).toEqual([
    [],
    expect.arrayContaining(["Transcript"]),
  ]);
  const toProposer = JSON.stringify(
    model.requests.filter(({ messages }) => messages[0].content.startsWith("You repair")),
  );
  expect(toProposer).toContain("The failing turn still went wrong");
  expect(toProposer).not.toContain("555");
});

// Only Linux answers on all of 127.0.0.0/8.
it.runIf(process.platform === "linux")(
  "sends a model elsewhere nothing of an agent until that is allowed",
  async () => {
    const { db, model, settings, addShop, work, repair } = await openWorkshop();
    const host = await moveElsewhere(model, settings);

    const policy = {
      id: "policy",
      turns: [{ caller: "Do you fix tandems?", agent: "We repair all tandems.", node: "prices" }],
    };
    const shop = await addShop(withCalls([...CALLS, policy]));
    await startRepair(db, shop.failureId);
    await work();
    expect(await db.job.findFirst({ where: { kind: "repair" } })).toMatchObject({
      status: "failed",
      message: expect.stringContaining(`${host} may not`),
    });
    expect(model.requests).toEqual([]);

    await setRecipient(db, { agentId: shop.agentId, host, allowed: true }, "Owner");
    await checkAgain(db, shop.agentId);
    await work();
    expect(JSON.stringify(model.requests)).toContain("tandems");
    await repair(shop);
    expect(model.requests.map((request) => request.model)).toContain("shop-agent");
  },
);

it.runIf(process.platform === "linux")(
  "sends nothing of a real call that joins an example while it is checked",
  async () => {
    const asking = (id, what, simulated) => ({
      id,
      simulated,
      turns: [{ caller: `Do you fix ${what}?`, agent: `We repair all ${what}.`, node: "prices" }],
    });
    let arriving = null;
    const { db, model, settings, work } = await openWorkshop(async (request) => {
      arriving ??= addCalls(db, agentId, [callsFile([asking("real", "unicycles", false)])]);
      return arriving.then(() => shopScript(request));
    });
    await moveElsewhere(model, settings);
    const { agentId } = await addAgent(db, withCalls([asking("sample", "tandems", true)]));
    await db.agent.update({ where: { id: agentId }, data: { recordedWith: "a model" } });
    await work();
    const sent = JSON.stringify(model.requests);
    expect([sent.includes("tandems"), sent.includes("unicycles")]).toEqual([true, false]);
    expect([await db.call.count({ where: { due: 0 } }), await db.job.count({ where: { status: "failed" } })]).toEqual([
      2, 0,
    ]);
  },
);

it("stores no card number that staff type", async () => {
  const { db, keys, repairedShop } = await openWorkshop();
  const { agentId, failureId, survivor } = await repairedShop();
  const [candidateId, text] = [survivor.id, "Paid with 4242 4242 4242 4242"];
  await expect(editPatch(db, { candidateId, text }, "Owner")).rejects.toThrow("card number");
  await reviewCandidate(db, { candidateId, seen: 0, judgement: "approved", note: text }, "Owner");
  await promote(keys, { candidateId, seenLive: 1, documentIds: [], why: text }, OWNER);
  await rollBack(keys, { agentId, to: 1, seenLive: 2, why: text }, OWNER);
  await askForMore(db, { failureId, hint: text });
  await setRules(db, agentId, [text]);
  await addToolSample(db, agentId, { name: "pay", arguments: JSON.stringify({ text }), result: JSON.stringify(text) });
  await correctTurn(db, { callId: await idOf(db, "good-0"), turn: 0, kind: "wrong", truth: text }, "Owner");
  expect(await tablesHolding(db, "4242 4242")).toEqual([]);
  expect(await tablesHolding(db, "paid with")).toEqual(
    expect.arrayContaining(["Agent", "AuditEvent", "Correction", "Release", "Repair", "Review"]),
  );
});

it("masks a card that an earlier release missed, wherever it was quoted", async () => {
  const { db, addShop, repair } = await openWorkshop();
  await repair(await addShop(withCalls([PERSONAL, ...CALLS.slice(1)])));
  const callId = await idOf(db, "wrong");
  const { body } = await db.transcript.findUnique({ where: { callId } });
  const missed = body.replace("Zebrafish here", `Mi tarjeta es ${"cuatro dos ".repeat(8)}`);
  await db.transcript.update({ where: { callId }, data: { body: missed } });
  await db.call.updateMany({ data: { indexed: 0 } });
  await readCallsAgain(db, new AbortController().signal);
  await finishErasures(db);
  expect([await tablesHolding(db, "cuatro"), await tablesHolding(db, "zebrafish")]).toEqual([[], []]);
  expect(await db.call.findMany({ where: { status: "pending" } })).toMatchObject([{ id: callId }]);
});

it("adds up a day's expired calls in one entry of the audit log", async () => {
  const { db, addShop } = await openWorkshop();
  await addShop();
  await setRetention(db, 30, "Owner");
  for (const names of [["good-0", "good-1"], ["wrong"]]) {
    await db.call.updateMany({ where: { name: { in: names } }, data: { startedAt: new Date("2020-01-01") } });
    await deleteExpiredCalls(db, new AbortController().signal);
  }
  expect(await db.auditEvent.findMany({ where: { kind: "deletion" } })).toMatchObject([
    { by: "Regraft", summary: "Deleted 3 calls that had been kept for 30 days." },
  ]);
});
