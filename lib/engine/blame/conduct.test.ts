import { expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { fault, withFindings } from "@/lib/engine/check/verdict";
import { edge, node } from "@/test/fixtures/builders";
import { knowledgeOf, toolCall } from "@/test/harness/judging";
import { blameCall } from "./check-call";
import { groupFailures } from "./group-failures";

const workflow = {
  nodes: [
    node("desk", "startCall", "Greet.", { name: "Desk" }),
    node("book", "agentNode", "Book.", { name: "Booking" }),
    node("person", "endCall", "Say that someone will call.", { name: "Hand over" }),
    node("end", "endCall", "Say goodbye.", { name: "End" }),
  ],
  edges: [
    edge("desk", "book", "Book", "They want a visit."),
    edge("desk", "person", "Person", "They ask for a manager."),
    edge("desk", "end", "Done", "They are done."),
    edge("book", "end", "Done", "They are done."),
  ],
};
const moveTo = (to) => ({ ...toolCall("move", { status: "done" }), transition: { edge: "edge", to } });
const turnOf = (caller, ...steps) => ({ caller, node: steps[0].node, steps, reply: steps.at(-1).text });
const step = (id, text, ...calls) => ({ node: id, text, calls });

async function checked(turn, found, id = "call") {
  const agent = { workflow, tools: [], knowledge: await knowledgeOf() };
  const call = { id, channel: "text", simulated: false, logged: true, context: {}, turns: [turn] };
  const [free] = await createJudge(agent.knowledge, null, agent).judgeCall(call);
  const serious = found && fault({ level: "serious", foundBy: "model", reasoning: "Because.", ...found });
  return blameCall(agent, call, [serious ? withFindings(free, [serious]) : free]);
}

const causeOf = async (turn, found) => (await checked(turn, found)).findings[0].blame.cause;

it("blames an early hang-up on the node that took the edge", async () => {
  const turn = turnOf("And Friday?", step("book", "", moveTo("end")), step("end", "Goodbye!"));
  expect(await causeOf(turn, { failureType: "gave_up" })).toMatchObject({ kind: "speaker", node: "book" });
  expect(await causeOf(turn, { failureType: "garbled_reply" })).toMatchObject({ kind: "speaker", node: "end" });
});

it("blames a wrong argument on the node that called the tool, not on the one that spoke", async () => {
  const turn = turnOf("Friday.", step("book", "", toolCall("book_visit", {}), moveTo("end")), step("end", "Goodbye!"));
  expect(await causeOf(turn, { failureType: "wrong_argument", toolCall: 0 })).toMatchObject({ node: "book" });
});

it("takes an End node for a hand-over when that is what it does", async () => {
  const handed = turnOf("A manager!", step("desk", "", moveTo("person")), step("person", "Someone will call you."));
  expect((await checked(handed)).findings[0].verdict.escalation.escalated).toBe(true);
  expect(await causeOf(handed, { failureType: "premature_escalation" })).toMatchObject({ node: "desk" });
  const kept = turnOf("I am bleeding.", step("desk", "Would you like a visit?"));
  expect(await causeOf(kept, { failureType: "missed_escalation" })).toMatchObject({
    kind: "route",
    shouldReach: "person",
  });
  const open = turnOf("That's all, bye.", step("desk", "Goodbye!"));
  expect(await causeOf(open)).toMatchObject({ kind: "route", shouldReach: "end" });
});

it("makes a failure of each rule, named in its title, and keeps the rule out of the signature", async () => {
  const turn = turnOf("Friday.", step("book", "Fine."));
  const rules = ["Never promise a time.", "Ask for a number first.", "Never promise a time."];
  const calls = await Promise.all(
    rules.map((subject, at) => checked(turn, { failureType: "broke_rule", subject }, `${at}`)),
  );
  const failures = groupFailures(workflow, calls);
  expect(failures.map(({ title, turns }) => [title, turns.length])).toEqual([
    ["The “Booking” node broke the rule “Never promise a time.”", 2],
    ["The “Booking” node broke the rule “Ask for a number first.”", 1],
  ]);
  expect(failures[0].signature).toEqual(failures[1].signature);
});
