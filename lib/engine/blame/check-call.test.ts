import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { agentOf, callsOf, edited, withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP, LOOKUP, PRICE_LIST, priceTurn } from "@/test/fixtures/scripted-shop";
import { blameCall, checkCall } from "./check-call";
import { groupFailures } from "./group-failures";

async function check(workflow, ...calls) {
  const agent = await agentOf(workflow, PRICE_LIST);
  const read = await callsOf(
    agent,
    calls.map((turns, id) => ({ id, turns })),
  );
  return Promise.all(read.map((call) => checkCall(agent, call, createJudge(agent.knowledge, null, agent))));
}

const wrong = priceTurn("brake bleed", "$90");
const afterLookup = (text) => ({
  ...wrong,
  tools: [
    { name: LOOKUP, arguments: { query: "brakes" }, result: { chunks: text ? [{ text, filename: "old.md" }] : [] } },
  ],
});

describe("the root cause", () => {
  it.each([
    [
      "a lookup that returned the wrong value",
      BIKE_SHOP,
      [afterLookup("Brake bleed: $90")],
      { kind: "source", node: null, source: "old.md" },
    ],
    [
      "a lookup that missed the answer",
      BIKE_SHOP,
      [afterLookup("")],
      { kind: "source", node: null, source: "prices.md" },
    ],
    [
      "a lookup among other documents than the one with the answer",
      BIKE_SHOP,
      [afterLookup("We are open on Sundays.")],
      { kind: "speaker", node: "pricing", evidence: expect.stringContaining("nothing from prices.md") },
    ],
    ["a result that was ignored", BIKE_SHOP, [afterLookup("Brake bleed: $58")], { kind: "speaker", node: "pricing" }],
    ["a lookup that was skipped", BIKE_SHOP, [wrong], { kind: "speaker", node: "pricing" }],
    [
      "a value in the node's prompt",
      withRule(BIKE_SHOP, "pricing", "Brakes are ninety dollars."),
      [wrong],
      { kind: "prompt", node: "pricing" },
    ],
    [
      "a value in the global prompt",
      withRule(BIKE_SHOP, "global", "A brake bleed is $90."),
      [wrong],
      { kind: "prompt", node: "global" },
    ],
    [
      "a global prompt that the speaker leaves out",
      edited(withRule(BIKE_SHOP, "global", "A brake bleed is $90."), "pricing", { add_global_prompt: false }),
      [wrong],
      { kind: "speaker", node: "pricing" },
    ],
    [
      "a number that the prompt holds rightly for something else",
      withRule(BIKE_SHOP, "pricing", "Wheel truing is $35."),
      [priceTurn("brake bleed", "$35")],
      { kind: "speaker", node: "pricing" },
    ],
    [
      "a value that was only repeated",
      BIKE_SHOP,
      [wrong, { caller: "Book me in.", agent: "Which day for the brake bleed at $90?", node: "booking" }],
      { kind: "speaker", node: "pricing" },
    ],
    [
      "a question sent to the wrong node",
      BIKE_SHOP,
      [priceTurn("brake bleed", "$90", "booking")],
      { kind: "route", node: "welcome", edge: "welcome-pricing" },
    ],
    [
      "a call sent to the wrong node a turn earlier",
      BIKE_SHOP,
      [
        { caller: "I have a question about prices.", agent: "Go on.", node: "booking" },
        priceTurn("brake bleed", "$90", "booking"),
      ],
      { kind: "route", node: "welcome", chosenAt: 0 },
    ],
    [
      "a question that came after a call was rightly routed",
      BIKE_SHOP,
      [
        { caller: "I want an appointment.", agent: "Go on.", node: "booking" },
        priceTurn("brake bleed", "$90", "booking"),
      ],
      { kind: "speaker", node: "booking" },
    ],
    [
      "a question answered where an edge's condition was met",
      BIKE_SHOP,
      [priceTurn("brake bleed", "$90", "welcome")],
      { kind: "route", node: "welcome", edge: "welcome-pricing" },
    ],
  ])("of %s", async (_, workflow, turns, cause) => {
    const [{ findings }] = await check(workflow, turns);
    expect(findings.at(-1).blame.cause).toMatchObject(cause);
  });
});

describe("a failure in what the agent did", () => {
  const again = { caller: "Hello?", agent: "Yes?", node: "pricing" };
  const timedOut = { name: "book_slot", arguments: {}, result: "COMPLETED" };

  it.each([
    ["silence", [{ ...wrong, agent: "" }, again], "missing_info", { kind: "speaker", node: "pricing" }],
    [
      "a tool that timed out",
      [{ caller: "Book me.", agent: "", node: "booking", tools: [timedOut] }],
      "missing_info",
      { kind: "source", source: "book_slot" },
    ],
    [
      "declining where an edge's condition was met",
      [{ ...wrong, agent: "I can't give prices.", node: "welcome" }],
      "wrong_transition",
      { kind: "route", edge: "welcome-pricing" },
    ],
  ])("is found in %s", async (_, turns, failureType, cause) => {
    const [{ findings }] = await check(BIKE_SHOP, turns);
    expect(findings[0]).toMatchObject({ verdict: { outcome: "fail", failureType }, blame: { cause } });
  });

  it("is not found in silence after which the caller hung up", async () => {
    const [{ findings }] = await check(BIKE_SHOP, [wrong, { ...wrong, agent: "" }]);
    expect(findings[1].verdict.outcome).toBe("pass");
  });

  it("is not found in silence that a provider's outage caused", async () => {
    const [{ call, findings }] = await check(BIKE_SHOP, [wrong, { ...wrong, agent: "" }]);
    const turns = [{ ...call.turns[1], hadOutage: true }, call.turns[1]];
    const checked = blameCall(await agentOf(BIKE_SHOP), { ...call, turns }, [findings[1].verdict, findings[1].verdict]);
    expect(checked.findings[0]).toMatchObject({ verdict: { outcome: "inconclusive" }, blame: null });
  });

  it("is found in a goodbye that leaves the call open, where the log can show that", async () => {
    const [{ call, findings }] = await check(BIKE_SHOP, [
      { caller: "That's all, bye.", agent: "Goodbye!", node: "pricing" },
    ]);
    expect(findings[0].blame).toBeNull();
    const agent = await agentOf(BIKE_SHOP);
    const logged = await checkCall(agent, { ...call, logged: true }, createJudge(agent.knowledge, null, agent));
    expect(logged.findings[0].blame.cause).toMatchObject({ kind: "route", node: "pricing", shouldReach: "bye" });
  });
});

it("a node that a person blames outranks the one that was found", async () => {
  const [{ call, findings }] = await check(BIKE_SHOP, [wrong]);
  const blamed = blameCall(await agentOf(BIKE_SHOP), call, [findings[0].verdict], new Map([[0, "global"]]));
  expect(blamed.findings[0]).toMatchObject({ speakingNode: "pricing", blame: { cause: { node: "global" } } });
});

it.each([
  ["A tandem deposit is $75.", "inconclusive"],
  ["Gift cards start at $75.", "fail"],
])("an amount that no document lists, with %j in the prompt, is %s", async (rule, outcome) => {
  const agent = await agentOf(withRule(BIKE_SHOP, "global", rule), PRICE_LIST);
  const [call] = await callsOf(agent, [{ id: 1, turns: [priceTurn("tandem deposit", "$75")] }]);
  const { findings } = await checkCall(agent, call, createJudge(agent.knowledge, null, { workflow: agent.workflow }));
  expect(findings[0].verdict.outcome).toBe(outcome);
});

describe("failures", () => {
  it("do not say that a node skipped a lookup which it lacks", async () => {
    const workflow = edited(BIKE_SHOP, "pricing", { document_uuids: [] });
    const [{ title }] = groupFailures(workflow, await check(workflow, [wrong]));
    expect(title).toBe("The “Pricing” node stated a value that it had no way to look up");
  });

  it("group turns by root cause and signature, whatever was asked", async () => {
    const calls = await check(
      BIKE_SHOP,
      [priceTurn("brake bleed", "$90", "booking")],
      [wrong],
      [priceTurn("wheel truing"), priceTurn("fork overhaul", "$99")],
    );
    expect(groupFailures(BIKE_SHOP, calls)).toMatchObject([
      {
        title: "The “Pricing” node stated a value without looking it up",
        turns: [
          { callId: "1", turn: 0 },
          { callId: "2", turn: 1 },
        ],
        signature: {
          role: "information_retrieval",
          failureType: "ungrounded_fabrication",
          lookupAvailable: true,
          lookupInvoked: false,
          valueAsserted: true,
        },
      },
      {
        title: "The “Welcome” node did not send a question to the “Pricing” node",
        signature: { failureType: "wrong_transition" },
      },
    ]);
  });
});
