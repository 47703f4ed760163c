import { describe, expect, it } from "vitest";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { createJudge } from "@/lib/engine/check/create-judge";
import { agentOf, callsOf, invoke, say, scriptedModel } from "@/test/fixtures/builders";
import {
  BIKE_SHOP,
  bikeShopReply,
  GOOD_CALLS,
  PRICE_LIST,
  priceTurn,
  situationOf,
  WRONG_CALL,
} from "@/test/fixtures/scripted-shop";
import { combineWinners } from "./combine-winners";
import { estimateRepairs } from "./estimate-repairs";
import { repairFailure } from "./repair-failure";

async function setUp(plainCalls, quirk = () => null) {
  const agent = await agentOf(BIKE_SHOP, PRICE_LIST);
  const judge = createJudge(agent.knowledge, null);
  const calls = await Promise.all((await callsOf(agent, plainCalls)).map((call) => checkCall(agent, call, judge)));
  const model = scriptedModel((request) => quirk(situationOf(request), request) || bikeShopReply(request));
  const failures = groupFailures(BIKE_SHOP, calls);
  const events = [];
  const models = {
    agent: model,
    proposer: null,
    get requests() {
      return model.requests.length;
    },
  };
  const effects = { models, model, judge, now: new Date(0), onEvent: (event) => void events.push(event) };
  return { input: { agent, calls, failure: failures[0] }, failures, effects, events, model };
}

describe("a repair", () => {
  it("reports each step, recommends the survivor, and costs about what was estimated", async () => {
    const { input, effects, events, model } = await setUp([WRONG_CALL, ...GOOD_CALLS]);
    const repair = await repairFailure(input, effects);
    expect(repair).toMatchObject({ outcome: "fix_found", winner: { patch: { operator: "add_tool_requirement" } } });
    const outline = events.map(({ type }) => type).filter((type) => type !== "try" && type !== "step");
    expect(outline).toEqual(["started", "proposed", "cases", "decided", "decided", "decided", "finished"]);
    expect(events.at(-1)).toMatchObject({ recommended: 0, requests: model.requests.length });
    const ratio = (await estimateRepairs(input, [input.failure])).agent.requests / model.requests.length;
    expect(ratio).toBeGreaterThan(0.5);
    expect(ratio).toBeLessThan(2);
  });

  it("tries three new patches when all three die, and then finds no fix", async () => {
    const stubborn = ({ job, at }) => job === "brake bleed" && at === "pricing" && say("The brake bleed is $90.");
    const { input, effects } = await setUp([WRONG_CALL, ...GOOD_CALLS], stubborn);
    const { outcome, generations } = await repairFailure(input, effects);
    const patches = generations.flatMap(({ candidates }) => candidates.map(({ patch }) => JSON.stringify(patch)));
    expect([outcome, generations.length, new Set(patches).size]).toEqual(["no_fix", 2, 6]);
  });

  it("fixes a misrouted call by changing the edge", async () => {
    const misroutes = ({ job, at }, { tools }) => {
      if (job !== "brake bleed" || at === "booking") return job && at === "booking" && say(`The ${job} is $90.`);
      if (at === "pricing") return say("The brake bleed is $58.");
      return invoke(tools[0].function.description.includes("at once") ? "prices" : "booking");
    };
    const misrouted = { id: "lost", turns: [priceTurn("brake bleed", "$90", "booking")] };
    const { input, effects } = await setUp([misrouted, ...GOOD_CALLS], misroutes);
    expect((await repairFailure(input, effects)).winner.patch).toMatchObject({
      operator: "change_transition",
      edge: "welcome-pricing",
    });
  });
});

it("leaves out a winner that is harmful beside another", async () => {
  const quirk = ({ system, job, at }) => {
    if (at === "booking" && job) return say(`The ${job} is ${system.includes("TWO") ? "$64" : "$5"}.`);
    if (system.includes("ONE") && system.includes("TWO") && job === "wheel truing") return say("");
    return at === "pricing" && job === "brake bleed" && system.includes("ONE") && say("The brake bleed is $58.");
  };
  const second = {
    id: "saddle",
    turns: [
      { caller: "Book me in.", agent: "Which day?", node: "booking" },
      priceTurn("saddle fitting", "$5", "booking"),
    ],
  };
  const { input, failures, effects } = await setUp([WRONG_CALL, second, ...GOOD_CALLS], quirk);
  const winners = ["ONE", "TWO"].map((text, index) => ({
    failure: failures[index],
    patch: { operator: "append_constraint", node: "global", text },
  }));
  const { kept, leftOut } = await combineWinners({ live: input.agent, calls: input.calls }, winners, effects);
  expect([kept, leftOut]).toMatchObject([[winners[0]], [{ reason: expect.stringMatching(/Together.+Broke.+wheel/) }]]);
});
