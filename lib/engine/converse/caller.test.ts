import { describe, expect, it } from "vitest";
import { CLINIC } from "@/bench/late-harm/clinic";
import { createJudge } from "@/lib/engine/check/create-judge";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import { agentOf, say, scriptedModel } from "@/test/fixtures/builders";
import { simulatedCaller } from "./caller";
import { StrayError } from "./straying";
import { stageFor, tryScenario } from "./try-scenario";

const turn = (caller, reply) => ({ caller, reply, node: "a", steps: [] });
const BEGUN = [turn(null, "Hello."), turn("A visit, please.", "Which day would suit you best this week?")];
const next = (text, turns = BEGUN) =>
  simulatedCaller(scriptedModel(text === undefined ? [] : [say(text)]), { text: "You want a visit.", manner: "plain" })(
    turns,
  );

describe("a simulated caller", () => {
  it.each([
    ['"Friday, please."', "Friday, please."],
    ["Thanks, bye. [hangs up]", "Thanks, bye."],
    ["[Hangs up]", null],
  ])("who writes %s says %j", async (text, line) => {
    expect(await next(text)).toBe(line);
  });

  it.each([
    "",
    "Agent: We have Friday.",
    "How can I help you today?",
    "Which day would suit you best this week?",
    "My brief says Friday.",
  ])("has strayed with %j", async (text) => {
    await expect(next(text)).rejects.toBeInstanceOf(StrayError);
  });

  it("hangs up unasked after an answered goodbye, or in a call that goes in circles, and not on a question", async () => {
    expect(await next(undefined, [...BEGUN, turn("Thanks, bye.", "Take care.")])).toBeNull();
    expect(await next(undefined, [...BEGUN, ...Array(3).fill(turn("Friday.", "Which day?"))])).toBeNull();
    expect(await next(undefined, [...BEGUN, turn("Thanks again.", "Have a great day!")])).toBeNull();
    expect(await next("Friday.", [...BEGUN, turn("Thanks, bye.", "Before you go, which day?")])).toBe("Friday.");
  });
});

it.each([
  ["another model", "fail"],
  [BUILT_IN_MODEL.name, "inconclusive"],
])("a scenario whose caller, played unchecked by %s, never comes to what is expected is %s", async (name, outcome) => {
  const agent = await agentOf(CLINIC);
  const model = {
    ...scriptedModel(({ messages }) => say(messages[0].content.startsWith("You play") ? "Thanks, bye." : "Very well.")),
    name,
  };
  const stage = stageFor(agent, [], { model, judge: createJudge(agent.knowledge, null, agent), now: new Date(0) });
  const scenario = { name: "Books", caller: "You want a visit.", expect: [{ node: "booking" }] };
  expect((await tryScenario(agent, scenario, 0, stage)).outcome).toBe(outcome);
});
