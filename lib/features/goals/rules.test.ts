import { expect, onTestFinished, test } from "vitest";
import { changeSampleRate } from "@/lib/features/agents/manage-agent";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { ASK_NUMBER, CONFIRM_DAY, deskScript, NO_DISCOUNTS, STEPS } from "@/test/fixtures/booking-desk";
import { goalsDesk, recount } from "@/test/harness/goals-desk";
import { VIEWS } from "@/test/harness/views";
import { eventually } from "@/test/harness/workshop";
import { writeOwnRules } from "./change-rules";
import { startReadingPrompts } from "./read-prompts";

const textsIn = async (desk, wanted) =>
  (await desk.view()).promptRules.flatMap(({ state, text }) => (state === wanted ? text : []));

test("rules are offered at once with their node and sentence, and again only where the prompts change", async () => {
  const desk = await goalsDesk();
  expect((await desk.view()).promptRules).toMatchObject([
    { node: "Booking", text: ASK_NUMBER, source: STEPS, state: "offered" },
    { node: "Booking", text: CONFIRM_DAY, source: STEPS, state: "offered" },
    { node: "Global", text: NO_DISCOUNTS, state: "offered" },
  ]);
  await desk.decide(NO_DISCOUNTS, "dropped");
  expect((await desk.db.agent.findFirst()).revision).toBe(0);
  await desk.decide(ASK_NUMBER, "kept", "Get a number first.");
  expect([await textsIn(desk, "kept"), await textsIn(desk, "offered")]).toEqual([
    ["Get a number first."],
    [CONFIRM_DAY],
  ]);
  await expect(desk.decide(CONFIRM_DAY, "kept", "Get a number first.")).rejects.toThrow("has that rule already");

  await desk.publish({ booking: "Never book on a Sunday." });
  expect(await textsIn(desk, "offered")).toEqual(["Never book on a Sunday."]);
  expect(await desk.rule("Get a number first.")).toMatchObject({ state: "kept", gone: "sentence" });
  expect((await desk.overview()).rules).toEqual({ offered: 1, gone: 1 });
  await desk.publish({ without: "booking" });
  expect((await desk.rule("Get a number first.")).gone).toBe("node");
  expect(desk.model.requests).toEqual([]);
});

test("a rule's rate is of the real calls that it applied to and that the judge read with it", async () => {
  const desk = await goalsDesk();
  const { db, agentId } = desk;
  const callsOf = async (text) => (await desk.rule(text)).calls;
  await desk.decide(NO_DISCOUNTS, "kept");
  await desk.decide(ASK_NUMBER, "kept");
  await writeOwnRules(db, agentId, ["Be kind."], "Owner");
  await recount(desk.keys);
  expect((await callsOf(NO_DISCOUNTS)).read.value).toBe(0);

  await desk.recheck();
  expect(await desk.opens((await callsOf(NO_DISCOUNTS)).broken)).toEqual(["asks"]);
  expect(await desk.opens((await callsOf(NO_DISCOUNTS)).read)).toHaveLength(6);
  expect(await desk.opens((await callsOf(ASK_NUMBER)).read)).not.toContain("asks");
  expect((await desk.view()).ownRules).toMatchObject([{ calls: { read: { value: 6 }, broken: { value: 0 } } }]);

  await correctTurn(db, { kind: "right", callId: await desk.idOf("asks"), turn: 0 }, "Owner");
  const skipped = { kind: "wrong", failureType: "skipped_step", rule: ASK_NUMBER, turn: 0 };
  await correctTurn(db, { ...skipped, callId: await desk.idOf("books-a") }, "Owner");
  expect(await callsOf(NO_DISCOUNTS)).toMatchObject({ read: { value: 6 }, broken: { value: 0 } });
  expect(await desk.opens((await callsOf(ASK_NUMBER)).broken)).toEqual(["books-a"]);

  await changeSampleRate(db, agentId, 0, "Owner");
  await desk.recheck();
  expect(await callsOf(ASK_NUMBER)).toMatchObject({ read: { value: 0 }, broken: { value: 0 } });
});

test("a call on which the judge gave no verdict has not held to any rule", async () => {
  const script = (request) =>
    request.messages[1].content.includes("Never mind") ? { content: "" } : deskScript(request);
  const desk = await goalsDesk({ script });
  await desk.decide(ASK_NUMBER, "kept");
  await desk.recheck();
  expect(await desk.opens((await desk.rule(ASK_NUMBER)).calls.read)).toEqual(["books-a", "books-b", "books-c"]);
});

async function readingDesk(script) {
  const desk = await goalsDesk({ script });
  const { db, agentId, work } = desk;
  const read = async () => {
    await startReadingPrompts(db, agentId);
    await work();
  };
  return { ...desk, read, reading: () => VIEWS.promptReading(db, { agentId }) };
}

test("a model reads each prompt once, after an estimate, and its rules replace offers from the same sentence", async () => {
  const desk = await readingDesk();
  expect(await desk.reading()).toMatchObject({ prompts: 5, spend: { requests: 5 }, fits: true });
  expect(desk.model.requests).toEqual([]);
  await desk.read();
  expect(await textsIn(desk, "offered")).toEqual([
    "Ask what they need first.",
    ASK_NUMBER,
    CONFIRM_DAY,
    "Give no discounts.",
  ]);
  expect(await desk.reading()).toMatchObject({ spend: null, job: { status: "done", spend: { requests: 5 } } });
  await desk.publish({ booking: "Book them in." });
  expect(await desk.reading()).toMatchObject({ prompts: 1, spend: { requests: 1 } });
});

test("a model does not offer again what was dropped, and a prompt that it gave no answer on stays unread", async () => {
  const desk = await readingDesk((request) =>
    request.messages[1].content.includes('"node":"Welcome"') ? { content: "No comment." } : deskScript(request),
  );
  await desk.decide(NO_DISCOUNTS, "dropped");
  await desk.read();
  expect(await textsIn(desk, "offered")).toEqual([ASK_NUMBER, CONFIRM_DAY]);
  expect(await desk.reading()).toMatchObject({ prompts: 1, job: { message: expect.stringContaining("1 prompt") } });
});

test("reading goes on after a restart from the prompt that it had reached", async () => {
  let left = Number.POSITIVE_INFINITY;
  const desk = await readingDesk((request) => (left-- === 0 ? new Promise(() => {}) : deskScript(request)));
  left = 2;
  await startReadingPrompts(desk.db, desk.agentId);
  const worker = desk.run();
  await eventually(() => expect(desk.model.requests).toHaveLength(3));
  await worker.stop();
  await desk.work();
  expect([desk.model.requests.length, (await desk.reading()).prompts]).toEqual([6, 0]);
});

test("reading stops at the budget, and sends nothing to a host that is not allowed", async () => {
  const desk = await readingDesk();
  desk.settings.limits.repair.requests = 2;
  await desk.read();
  expect(await desk.reading()).toMatchObject({ prompts: 3, job: { status: "failed" } });

  const elsewhere = await startFakeOpenAi(deskScript, "127.0.0.2");
  onTestFinished(elsewhere.close);
  desk.settings.models.baseUrl = elsewhere.baseUrl;
  await desk.read();
  expect((await desk.reading()).job.message).toContain("may not receive");
  expect(elsewhere.requests).toEqual([]);
});
