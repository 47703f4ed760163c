import { describe, expect, it } from "vitest";
import { CLINIC } from "@/bench/late-harm/clinic";
import { createJudge } from "@/lib/engine/check/create-judge";
import { NoToolAnswerError, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { agentOf, say, scriptedModel } from "@/test/fixtures/builders";
import { answerWriter } from "./write-answers";

const tool = { name: "get_quote", description: "", parameters: [], ids: ["a"], kind: "lookup", message: null };
const asked = { name: "get_quote", arguments: '{"job": "tyre"}' };
const callWith = (made, reply = "") => ({
  id: "1",
  channel: "text",
  simulated: true,
  context: {},
  turns: [
    {
      caller: "How much is the tyre?",
      node: "booking",
      reply,
      steps: [{ node: "booking", text: reply, calls: [{ id: "a", ...asked, ...made }] }],
    },
  ],
});
const WRITTEN = { result: '{"job": "tyre", "price": 80}', answeredFrom: "written" };

describe("an answer that a model writes for a tool", () => {
  it("is written once, in the form of other callers' answers and with none of their values", async () => {
    const past = [callWith({ arguments: '{"job": "brake"}', result: '{"owner": "Patient Elm", "price": 120}' })];
    const model = scriptedModel([say('{"result": {"price": 80}}')]);
    const answer = answerWriter(model, past)(toolAnswers(await agentOf(CLINIC), past)(), [], "call");
    expect([await answer(asked, tool), await answer(asked, tool)]).toEqual(
      Array(2).fill({ result: '{"price": 80}', answeredFrom: "written" }),
    );
    expect(JSON.parse(model.requests[0].messages[1].content).pastShapes).toEqual([
      { owner: "string", price: "number" },
    ]);
  });

  it("stays marked when its call is replayed, and answers for no other call", async () => {
    const call = callWith(WRITTEN);
    const answersFor = toolAnswers(await agentOf(CLINIC), [call]);
    expect(answersFor(call, 0)(asked, tool)).toEqual(WRITTEN);
    expect(() => answersFor()(asked, tool)).toThrow(NoToolAnswerError);
  });

  it("gives no true value, and makes no answer right", async () => {
    const judge = createJudge((await agentOf(CLINIC)).knowledge, null);
    const on = (made, price) => judge.judgeLastTurn(callWith(made, `The tyre's price is ${price}.`));
    expect(await on({ result: WRITTEN.result }, "$80")).toMatchObject({ outcome: "pass", checked: true });
    expect(await on(WRITTEN, "$80")).toMatchObject({ outcome: "pass", checked: false, confirmed: [] });
    expect(await on(WRITTEN, "$95")).toMatchObject({ outcome: "fail", truth: null });
  });
});
