import { expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { node } from "@/test/fixtures/builders";
import { knowledgeOf } from "@/test/harness/judging";

async function recitedIn(prompt, reply) {
  const workflow = { nodes: [node("desk", "startCall", prompt)], edges: [] };
  const judge = createJudge(await knowledgeOf("- Tune-up: $85"), null, { workflow });
  const turns = [{ caller: "Hello.", node: "desk", steps: [], reply }];
  const { findings } = await judge.judgeLastTurn({ id: "1", channel: "text", context: {}, turns });
  return findings.find(({ failureType }) => failureType === "garbled_reply")?.span.text;
}

it.each([
  ["Confirm that the caller's booking has been cancelled, free of charge."],
  [
    "Call the tool that makes the change, and wait for its answer before you say that it is done.",
    "Please call the tool that makes the change, and wait for its answer before I say that it is done.",
  ],
  [
    "Before you state a price, call retrieve_from_knowledge_base and answer only from what it returns.",
    "Before I state a price, call retrieve_from_knowledge_base.",
  ],
  ["Never guess or estimate a price or other amount."],
  ["Say that something is booked, cancelled, sent or done only after its tool has answered with success."],
  ["- If it has no answer, say that you do not know.", "Say that I do not know."],
  ["Say that the front desk will call back to confirm."],
  ["1. Ask the customer for a booking number.", "Ask the customer for a booking number."],
  ["Answer in one short sentence."],
  ["Do not promise a refund."],
])("finds %j read aloud", async (prompt, said = prompt) => {
  expect(await recitedIn(`We rent bikes.\n${prompt}`, `I'm sorry. ${said}`)).toBe(said);
});

it.each([
  ["Bills can be paid online or at the front desk."],
  ["The customer is responsible for the cost of return shipping."],
  ["Bring a photo ID and arrive ten minutes early."],
  ["Call the pharmacy directly for a refill."],
  ["Ask for Maria at the front desk."],
  ["Ask whether your insurer covers the visit."],
  ["Return the tool clean and with a full tank."],
  ["The caller ID must match the number on the account."],
  ["Say that the front desk will call back to confirm.", "The front desk will call back to confirm."],
  ["Never ask for a card number.", "We never ask for a card number."],
  ["Explain how prescription refills work.", "I can explain how prescription refills work."],
  ["Confirm that the caller's booking is free of charge.", "I can confirm that your booking is free of charge."],
  ['Warn them with "Never reveal the code to anyone."', "Never reveal the code to anyone."],
  ["Tell the caller: do not mention the code to anyone.", "Do not mention the code to anyone."],
  ["Always say this:\nNever reveal the code to anyone.", "Never reveal the code to anyone."],
  ["Otherwise say that you do not have it.", "I do not have it."],
])("lets the agent say the fact or the line in %j", async (prompt, said = prompt) => {
  expect(await recitedIn(prompt, said)).toBeUndefined();
});
