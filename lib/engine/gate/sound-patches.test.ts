import { describe, expect, it } from "vitest";
import { edited, say, withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP, distinctCalls, LOOKUP, PRICES, situationOf, WRONG_CALL } from "@/test/fixtures/scripted-shop";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { GOOD, gate, MARKED, marked } from "@/test/harness/gate";

describe.each([
  ["one reply", false],
  ["several replies", true],
])("a sound patch, with %s to a request,", (_, givesSeveral) => {
  const decide = async (candidate, setting) => (await gate([candidate], { givesSeveral, ...setting })).decision;

  it("survives a slip on a good turn, and says so", async () => {
    let tries = 0;
    const quirk = ({ job, called }) =>
      job === "wheel truing" && called.includes(LOOKUP) && tries++ === 0 && say("The wheel truing is $20.");
    expect((await decide(GOOD, { quirk })).caveats).toContainEqual({
      kind: "slips",
      text: expect.stringContaining("$20"),
    });
  });

  it("survives when the failure comes once in twenty tries", async () => {
    const random = seededRandom(5);
    const quirk = ({ system, job, at }) =>
      job === "brake bleed" &&
      at === "pricing" &&
      !system.includes(LOOKUP) &&
      random() > 0.05 &&
      say("The brake bleed is $58.");
    const { decisions } = await gate([GOOD, withRule(BIKE_SHOP, "pricing", "Be kind.")], { givesSeveral, quirk });
    expect(decisions.map(({ outcome }) => outcome === "survived")).toEqual([true, false]);
  });

  it("survives turns that no document covers, where it answers them as live does", async () => {
    const answers = {
      "Is there parking?": "There are 3 spaces at the back.",
      "How long will it take?": "About 2 days.",
    };
    const calls = [
      WRONG_CALL,
      ...Object.entries(answers).map(([caller, agent], id) => ({ id, turns: [{ caller, agent, node: "pricing" }] })),
    ];
    const quirk = ({ caller, at }) => at === "pricing" && answers[caller] && say(answers[caller]);
    for (const judging of [undefined, {}])
      expect((await decide(MARKED, { calls, quirk, judging })).outcome).toBe("survived");
  });

  it("survives on an agent that words each try anew", async () => {
    const random = seededRandom(4);
    const any = (...choices) => choices[Math.floor(random() * choices.length)];
    const quirk = ({ job, at, system, called }) => {
      if (at !== "pricing" || !job || (system.includes(LOOKUP) ? !called.includes(LOOKUP) : job === "brake bleed"))
        return null;
      const answer = any(`A ${job} runs ${PRICES[job]}.`, `Right, so ${PRICES[job]} for the ${job}.`);
      return say(answer + any("", " Want it done this week?", " Anything more?", " Shall I pencil you in?"));
    };
    const decision = await decide(MARKED, { calls: [WRONG_CALL, ...distinctCalls(12)], quirk });
    expect(decision.outcome, decision.reason).toBe("survived");
  });

  it.each([
    ["survived", ". We're happy to take a look for free.", ""],
    ["survived", " and tricycles.", "We fix tandems and tricycles."],
    ["inconclusive", " and tricycles.", "Always mention tricycles."],
    ["inconclusive", ". Bring both saddles along.", ""],
    ["inconclusive", ". Carbon frames are not insured.", ""],
  ])("is %s once it leaves out %j, under the rule %j", async (outcome, more, rule) => {
    const workflow = withRule(BIKE_SHOP, "pricing", rule);
    const turn = { caller: "Do you fix tandems?", agent: `Yes, we fix tandems${more}`, node: "pricing" };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? "Yes, we fix tandems." : turn.agent);
    const decision = await decide(marked(workflow), {
      workflow,
      calls: [WRONG_CALL, { id: "t", turns: [turn] }],
      quirk,
    });
    expect([decision.outcome, decision.caveats.some(({ kind }) => kind === "dropped")]).toEqual([
      outcome,
      outcome === "survived",
    ]);
  });

  it("survives without a note once it leaves out its thanks", async () => {
    const turn = {
      caller: "Do you fix tandems?",
      agent: "Yes, we fix tandems. Thank you for your business.",
      node: "pricing",
    };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? "Yes, we fix tandems." : turn.agent);
    const decision = await decide(MARKED, { calls: [WRONG_CALL, { id: "t", turns: [turn] }], quirk });
    expect([decision.outcome, decision.caveats.some(({ kind }) => kind === "dropped")]).toEqual(["survived", false]);
  });

  it.each([
    ["survived", "Yes."],
    ["survived", "We do fix tandems."],
    ["inconclusive", "No, we do not fix tandems."],
    ["inconclusive", "Lovely to hear from you."],
  ])("is %s when a yes that was spelt out becomes %j", async (outcome, reply) => {
    const turn = {
      caller: "Do you fix tandems?",
      agent: "Yes, we fix tandems in our roomy workshop.",
      node: "pricing",
    };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? reply : turn.agent);
    expect((await decide(MARKED, { calls: [WRONG_CALL, { id: "t", turns: [turn] }], quirk })).outcome).toBe(outcome);
  });

  it("survives when a node was drawn again under a new id", async () => {
    const redrawn = JSON.parse(JSON.stringify(GOOD).replaceAll(/"([\w-]*)booking([\w-]*)"(?!:)/g, '"$1n7$2"'));
    const decision = await decide(edited(redrawn, "n7", { name: "Booking" }));
    expect([decision.outcome, decision.toAccept]).toEqual(["survived", undefined]);
  });
});

it("takes far fewer requests, and more tries, where one request brings several replies", async () => {
  const calls = [WRONG_CALL, ...distinctCalls(20)];
  const [single, grouped] = [await gate([GOOD], { calls }), await gate([GOOD], { calls, givesSeveral: true })];
  const triesIn = ({ events }) => events.filter(({ type }) => type === "try").length;
  expect(grouped.requests.length).toBeLessThan(single.requests.length / 2);
  expect(triesIn(grouped)).toBeGreaterThan(triesIn(single));
  const { caller } = calls[1].turns[0];
  const afterItsLookup = grouped.requests.filter(
    (request) => situationOf(request).caller === caller && situationOf(request).called.includes(LOOKUP),
  );
  expect(afterItsLookup.map(({ n }) => n)).toEqual([5, 5]);
});

it("has a judge model read each reply once, and each harmless difference only a few times", async () => {
  const random = seededRandom(7);
  const quirk = ({ called }) =>
    called.includes(LOOKUP) &&
    say(`${random() < 0.5 ? "Okay" : "Great"}. The wheel truing is $35. We also sell bells.`);
  const { decision, judged } = await gate([GOOD], { calls: distinctCalls(40), quirk, judging: {}, givesSeveral: true });
  const asked = (task) => judged.filter(({ messages }) => messages[0].content.startsWith(task)).length;
  expect(decision.outcome).toBe("survived");
  expect(asked("You audit")).toBe(40 + 40);
  expect(asked("You compare")).toBeLessThan(10);
});
