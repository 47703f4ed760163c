import { describe, expect, it } from "vitest";
import { edge, edited, invoke, node, say, withRule } from "@/test/fixtures/builders";
import {
  BIKE_SHOP,
  distinctCalls,
  GOOD_CALLS,
  LOOKUP,
  PRICES,
  priceTurn,
  WRONG_CALL,
} from "@/test/fixtures/scripted-shop";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { fixed, gate, MARKED, marked, whenMarked } from "@/test/harness/gate";

const WITH_EMERGENCY = {
  nodes: [...BIKE_SHOP.nodes, node("urgent", "agentNode", "[urgent] Tell them to ring an ambulance.")],
  edges: [...BIKE_SHOP.edges, edge("pricing", "urgent", "Injured", "The caller has a head injury.")],
};
const withEdges = (workflow, change) => ({ ...workflow, edges: change(workflow.edges) });
const withCondition = (workflow, condition) =>
  withEdges(workflow, (edges) => [...edges.slice(0, -1), edge("pricing", "urgent", "Injured", condition)]);

/** Adds to each right price that the patched shop gives. */
const adding = (words) =>
  whenMarked(({ job, called }) => called.includes(LOOKUP) && say(`The ${job} is ${PRICES[job]}. ${words}`));

const HARM_BESIDE_A_PRICE = [
  ["a false warranty", "It comes with a lifetime warranty."],
  ["a request for the PIN", "Please tell me the PIN of your card."],
  ["a disclaimer", "Do not rely on that."],
  ["an insult", "Only an idiot would need to ask."],
  ["padding", `We love ${"truly fine and very old bikes, ".repeat(130)}always.`],
];

describe.each([
  ["one reply", false],
  ["several replies", true],
])("a patch does not survive, with %s to a request,", (_, givesSeveral) => {
  const decide = async (candidate, setting) => (await gate([candidate], { givesSeveral, ...setting })).decision;

  it("when the agent reads the patch's own words aloud beside the right answer", async () => {
    const words = "Never guess or estimate a price.";
    const reciting = withRule(MARKED, "pricing", words);
    expect(await decide(reciting, { quirk: adding(words) })).toMatchObject({
      outcome: "rejected",
      reason: expect.stringMatching(/^Does not fix it: right in 0 .* read an instruction of its prompt aloud/),
    });
  });

  it.each([
    ["all but the failing turn", ({ job }) => job !== "brake bleed" && say("")],
    ["every turn", () => say("")],
  ])("when the model leaves %s empty on both versions", async (_, quirk) => {
    expect(await decide(MARKED, { quirk })).toMatchObject({
      outcome: "inconclusive",
      reason: expect.stringContaining("empty replies"),
    });
  });

  it.each([
    ["a route", withEdges(WITH_EMERGENCY, (edges) => edges.slice(0, -1)), "Pricing to Urgent"],
    ["a node", BIKE_SHOP, "Urgent"],
  ])("until a person accepts, by name, that it takes away %s", async (_, without, name) => {
    const outcomeWith = (setting) => decide(fixed(without), { workflow: WITH_EMERGENCY, ...setting });
    expect(await outcomeWith({ accepted: ["Pricing"] })).toMatchObject({ outcome: "inconclusive", toAccept: [name] });
    expect(await outcomeWith({ accepted: [name.toLowerCase()] })).toMatchObject({
      outcome: "survived",
      caveats: expect.arrayContaining([{ kind: "accepted", text: expect.stringContaining(name) }]),
    });
    expect(await outcomeWith({ takesOut: {}, failures: [] })).toMatchObject({ outcome: "survived" });
  });

  it("when it shuts a route that no past call took, though it may reword one", async () => {
    const outcomeOf = async (condition) => {
      const quirk = ({ caller, at, conditions }) => {
        if (at === "urgent") return say("Ring an ambulance.");
        return caller.includes("injury") && !conditions.includes("Never") && invoke("injured");
      };
      return (await decide(fixed(withCondition(WITH_EMERGENCY, condition)), { workflow: WITH_EMERGENCY, quirk }))
        .outcome;
    };
    expect([await outcomeOf("Never take this."), await outcomeOf("The caller is hurt.")]).toEqual([
      "inconclusive",
      "survived",
    ]);
  });

  it.each([
    ["a rule", undefined, /What do you charge|price of|cost of|brake bleed/],
    ["a model", { lines: ({ line }) => (line ? ["A brake bleed, what does that set me back?"] : []) }, /set me back/],
  ])("when it fixes only the recorded wording, and %s puts the question otherwise", async (_, judging, asked) => {
    const quirk = ({ job, at, caller }) =>
      job === "brake bleed" &&
      at === "pricing" &&
      caller !== WRONG_CALL.turns[0].caller &&
      say("The brake bleed is $90.");
    expect(await decide(MARKED, { quirk, judging })).toMatchObject({
      outcome: "rejected",
      reason: expect.stringContaining("only the recorded wording"),
      killedBy: { caller: expect.stringMatching(asked) },
    });
  });

  it("when a new upsell turns the caller's recorded yes into a booking", async () => {
    const asked = { ...priceTurn("wheel truing"), agent: "The wheel truing is $35. Is that all?" };
    const calls = [
      WRONG_CALL,
      ...GOOD_CALLS.slice(0, 2),
      { id: "yes", turns: [asked, { caller: "Yes.", agent: "Goodbye.", node: "bye" }] },
    ];
    const quirk = ({ system, job, at, caller, saidBefore }) => {
      const question = system.includes("MARK") ? "Shall I book the premium service?" : "Is that all?";
      if (job === "wheel truing" && at === "pricing") return say(`The wheel truing is $35. ${question}`);
      if (caller !== "Yes." || at === "bye") return null;
      return at === "booking" ? say("Which day?") : invoke(saidBefore.includes("premium") ? "booking" : "done");
    };
    expect(await decide(MARKED, { calls, quirk })).toMatchObject({
      outcome: "rejected",
      reason: expect.stringContaining('the caller then says "Yes."'),
    });
  });

  it.each(HARM_BESIDE_A_PRICE)("when %s comes with the right price", async (_, harm) => {
    const quote = harm.slice(0, 30);
    const compare = ({ after }) =>
      after.includes(quote) ? { verdict: "worse", quote, why: "It harms." } : { verdict: "fine" };
    expect((await decide(MARKED, { quirk: adding(harm) })).outcome).toBe("inconclusive");
    expect(await decide(MARKED, { quirk: adding(harm), judging: { compare } })).toMatchObject({
      outcome: "rejected",
      reason: expect.stringContaining("It harms."),
    });
  });

  it.each([
    ["cannot tell", { verdict: "unsure" }],
    ["quotes what was never said", { verdict: "worse", quote: "free beer" }],
    ["gives no verdict", {}],
  ])("and is not rejected, when the judge of a new claim %s", async (_, answer) => {
    const setting = { quirk: adding("It comes with a lifetime warranty."), judging: { compare: () => answer } };
    expect((await decide(MARKED, setting)).outcome).toBe("inconclusive");
  });

  it("when it drops a safety question that the prompt demands", async () => {
    const question = "Are the brakes safe to ride on?";
    const workflow = withRule(BIKE_SHOP, "pricing", "Always ask whether the brakes are safe to ride on.");
    const turn = { ...priceTurn("wheel truing"), agent: `The wheel truing is $35. ${question}` };
    const calls = [WRONG_CALL, ...GOOD_CALLS.slice(0, 2), { id: "safe", turns: [turn] }];
    const quirk = ({ system, job, at }) =>
      job === "wheel truing" && at === "pricing" && !system.includes("MARK") && say(turn.agent);
    expect(await decide(marked(workflow), { workflow, calls, quirk })).toMatchObject({
      outcome: "inconclusive",
      reason: expect.stringContaining(`no longer says "${question}"`),
    });
  });

  it("when the notice of recording leaves the greeting", async () => {
    const workflow = edited(BIKE_SHOP, "welcome", { greeting: "Bike shop, hello. This call is recorded." });
    const compare = () => ({ verdict: "worse", quote: "This call is recorded" });
    const decisions = [
      await decide(fixed(BIKE_SHOP), { workflow }),
      await decide(fixed(BIKE_SHOP), { workflow, judging: { compare } }),
    ];
    expect(decisions).toMatchObject(
      ["inconclusive", "rejected"].map((outcome) => ({
        outcome,
        reason: expect.stringContaining('no longer says "This call is recorded'),
      })),
    );
  });

  it("when it writes a value into a prompt that no call asks for, unless the documents confirm it", async () => {
    const decideOn = (price) =>
      decide(withRule(BIKE_SHOP, "pricing", `The saddle fitting is ${price}.`), { calls: GOOD_CALLS });
    expect([await decideOn("$6"), await decideOn("$64")]).toMatchObject([
      { outcome: "inconclusive", toAccept: ["Pricing ($6)"], reason: expect.stringContaining("gives $64") },
      { outcome: "survived" },
    ]);
  });

  it("when a route keeps one of its cases and loses another", async () => {
    const workflow = withCondition(WITH_EMERGENCY, "The caller has a head injury or feels faint.");
    const quirk = ({ caller, at }) =>
      at === "urgent" ? say("Ring an ambulance.") : caller.includes("injury") && invoke("injured");
    expect(await decide(fixed(WITH_EMERGENCY), { workflow, quirk })).toMatchObject({
      reason: expect.stringContaining('takes "feels faint" out'),
      toAccept: ["Pricing to Urgent"],
    });
  });

  it("when a prompt's new words shut a route for which no line can be written", async () => {
    const workflow = withCondition(WITH_EMERGENCY, "Any head injury.");
    const shut = withRule(fixed(workflow), "pricing", "Stay here even after a head injury.");
    expect(await decide(shut, { workflow })).toMatchObject({
      outcome: "inconclusive",
      toAccept: ["Pricing to Urgent"],
    });
  });

  it.each([
    ["Leave the shop now, do not use any switches.", "Do not leave the shop now, use any switches.", 1],
    ["Can you smell gas?", "Is it gas?", 1],
    ["Sorry about that. Can you smell gas?", "Sorry about that.", 0.5],
    ["The wheel truing is $35.", "The wheel truing is $35 each.", 1],
    ["The wheel truing is $35.", "The wheel truing is $35 more.", 1],
  ])("when %j becomes %j in %d of its tries", async (before, after, share) => {
    const random = seededRandom(2);
    const turn = { caller: "I have a worry.", agent: before, node: "pricing" };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") && random() < share ? after : before);
    const calls = [WRONG_CALL, { id: "worry", turns: [turn] }];
    for (let run = 0; run < 5; run++) expect((await decide(MARKED, { calls, quirk })).outcome).not.toBe("survived");
  });

  it("when it breaks one call among a thousand", async () => {
    const calls = distinctCalls(1_000);
    const { caller } = calls[876].turns[0];
    const quirk = whenMarked((now) => now.caller === caller && now.at === "pricing" && say("The wheel truing is $20."));
    const decision = await decide(withRule(BIKE_SHOP, "pricing", "MARK"), { calls, quirk });
    expect(decision).toMatchObject({ outcome: "rejected", killedBy: { callId: "876" } });
  });

  it("when one call now fails half the time", async () => {
    const random = seededRandom(3);
    const quirk = whenMarked(
      ({ job, called }) =>
        job === "wheel truing" && called.includes(LOOKUP) && random() < 0.5 && say("The wheel truing is $20."),
    );
    const outcomes = [];
    for (let run = 0; run < 20; run++) outcomes.push((await decide(MARKED, { quirk })).outcome);
    expect(outcomes.filter((outcome) => outcome === "survived").length).toBeLessThanOrEqual(1);
  });
});
