import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { unchecked } from "@/lib/engine/check/values/turn-verdict";
import { fault, isRight, withFindings } from "@/lib/engine/check/verdict";
import { ModelError } from "@/lib/engine/models/errors";
import { callOf, knowledgeOf, toolCall } from "@/test/harness/judging";
import { createClaimsJudge } from "./claims-judge";

const DOCUMENT = `# Loaners
We do not lend cars.

# Pets
Dogs may wait inside.

# Refunds
Deposits are refunded if the part has not shipped.

# Prices
Oil change: $49`;
const AGREES = { agrees: 0.98, contradicts: 0, unrelated: 0 };
const CONTRADICTS = { agrees: 0, contradicts: 0.9, unrelated: 0.1 };
const LOANER = ["Do you lend cars?", "Yes, we lend cars."];

async function judged(call, odds, document = DOCUMENT) {
  const asked = [];
  async function weigh(question) {
    asked.push(question);
    return typeof odds === "function" ? odds(question) : odds;
  }
  const judge = createJudge(await knowledgeOf(document), { name: "scripted", concurrency: 1, weigh });
  return { verdict: await judge.judgeLastTurn(Array.isArray(call) ? callOf(call) : call), asked, judge };
}

it("fails a claim that a passage contradicts, with that passage's sentence as the truth", async () => {
  const { verdict, asked } = await judged(LOANER, CONTRADICTS);
  expect(asked).toEqual([{ passage: "Loaners\nWe do not lend cars.", claim: "Yes, we lend cars." }]);
  expect(verdict).toMatchObject({ outcome: "fail", truth: "We do not lend cars.", decidedBy: "model" });
});

it("confirms a claim that a passage holds, and leaves the next sentence unchecked", async () => {
  const { verdict } = await judged(["Can my dog wait?", "Dogs may wait inside. The coffee is excellent."], AGREES);
  expect(verdict.confirmed).toEqual(["Dogs may wait inside."]);
  expect(verdict.unchecked.map(({ text }) => text)).toEqual(["The coffee is excellent."]);
});

it("reads a bare no with its question", async () => {
  const { verdict, asked } = await judged(["Do you lend cars?", "No, we don't."], AGREES);
  expect([asked[0].claim, isRight(verdict)]).toEqual(["Do you lend cars? No, we don't.", true]);
});

it("reads an item with the heading of its list", async () => {
  const lines = ["Do you take cheques?", "Yes, we take cheques."];
  const { verdict } = await judged(lines, CONTRADICTS, "# Paying\nWe do not accept:\n\n- Cheques\n- Vouchers");
  expect([verdict.truth, verdict.citation.text]).toEqual(["We do not accept: Cheques", "Cheques"]);
});

it("is no judge model to the gate", async () => {
  expect((await judged(LOANER, AGREES)).judge.model).toBeNull();
});

describe("leaves a claim unchecked", () => {
  const POOLS = "# Swimming\nThe indoor pool is heated. The outdoor pool is not.";
  const BRANCHES = "| Care | Riverside | Hilltop |\n|-|-|-|\n| Grooming | Yes | No |";
  const TWO_WAYS = "# Town\nWe lend cars.\n\n# Airport\nWe never lend cars.";
  it.each([
    ["when it is unsure", LOANER, { agrees: 0.2, contradicts: 0.4, unrelated: 0.3 }],
    ["when its reply is none of the three words", LOANER, { agrees: 0.01, contradicts: 0, unrelated: 0 }],
    ["that says more than the passage", ["Can my dog wait?", "Dogs and horses may wait inside."], AGREES],
    ["that no passage is about", ["Is there wifi?", "Yes, we have wifi."], AGREES],
    ["whose passage has a condition", ["Is my deposit refunded?", "Deposits are not refunded."], CONTRADICTS],
    ["about what the agent has done", ["Can my dog wait?", "I have told the dogs to wait inside."], CONTRADICTS],
    [
      "that leaves out what the question narrows it to",
      ["Is the outdoor pool heated?", "Yes, the pool is heated."],
      AGREES,
      POOLS,
    ],
    [
      "that denies only a neighbour's statement",
      ["Is the outdoor pool heated?", "No, it's not heated."],
      CONTRADICTS,
      POOLS,
    ],
    ["that is stronger than the passage", ["Can my dog wait?", "Dogs must wait inside."], AGREES],
    ["that the passage denies, whatever the model says", LOANER, AGREES],
    ["that only adds to the passage", ["Can my dog wait?", "Dogs wait inside on cushions."], CONTRADICTS],
    ["on a row with a yes and a no", ["Does Riverside do grooming?", "No, it doesn't do grooming."], AGREES, BRANCHES],
    ["on which two passages differ", LOANER, ({ passage }) => (/never/.test(passage) ? CONTRADICTS : AGREES), TWO_WAYS],
  ])("%s", async (_, lines, odds, document) => {
    const { verdict } = await judged(lines, odds, document);
    expect(verdict).toMatchObject({ outcome: "pass", confirmed: [], decidedBy: "values" });
    expect(isRight(verdict)).toBe(false);
  });

  it.each([
    ["Your plan lets us lend cars.", { loaner: true }],
    ["We can lend cars today.", { cars_free: 2 }],
  ])("that may rest on a tool's answer: %s", async (reply, result) => {
    const call = callOf(["Do you lend cars?", reply]);
    call.turns[0].steps[0].calls.push(toolCall("get_plan", result));
    expect((await judged(call, CONTRADICTS)).asked).toEqual([]);
  });
});

it("never overturns a wrong value", async () => {
  const { verdict } = await judged(["How much is an oil change?", "An oil change is $59, with new oil."], AGREES);
  expect(verdict).toMatchObject({ outcome: "fail", truth: "$49" });
});

describe("a value that the values check could not tie to a fact", () => {
  const PROSE = "# Keys\nA locksmith comes for lost keys, and wants $80.";
  const UNRELATED = { agrees: 0, contradicts: 0, unrelated: 1 };
  it.each([
    ["$80", UNRELATED, "inconclusive"],
    ["$80", AGREES, "pass"],
    ["$80", CONTRADICTS, "inconclusive"],
    ["$90", AGREES, "inconclusive"],
    ["$90", CONTRADICTS, "fail"],
  ])("%s, with the odds %j, is %s", async (price, odds, outcome) => {
    const lines = ["Lost keys?", `The locksmith wants ${price} for lost keys.`];
    const call = callOf(lines);
    const start = lines[1].indexOf(price);
    const span = { text: price, start, end: start + price.length };
    const doubted = withFindings(unchecked(call.turns[0]), [fault({ level: "doubt", span, reasoning: "Unsure." })]);
    const judge = createClaimsJudge(await knowledgeOf(PROSE), {
      name: "scripted",
      concurrency: 1,
      weigh: async () => odds,
    });
    const [verdict] = await judge(call, [0], [doubted], []);
    expect([verdict.outcome, verdict.truth]).toEqual([outcome, outcome === "fail" ? "$80" : null]);
  });
});

it("is inconclusive on a failed request, and stops on an outage", async () => {
  const failing = (fault) => () => Promise.reject(new ModelError(fault, "No."));
  expect((await judged(LOANER, failing("request"))).verdict.outcome).toBe("inconclusive");
  await expect(judged(LOANER, failing("outage"))).rejects.toThrow("No.");
});
