import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";

export const knowledgeOf = (...texts) =>
  readKnowledge(texts.map((text, index) => ({ name: `document-${index + 1}.md`, bytes: Buffer.from(text) })));

export const toolCall = (name, result, input = {}) => ({
  id: name,
  name,
  arguments: JSON.stringify(input),
  result: JSON.stringify(result),
});

/** Lines alternate between caller and agent. A tool call belongs to the turn that it stands in. */
export function callOf(lines, context = {}) {
  const turns = [];
  let turn = null;
  for (const line of lines) {
    if (!turn) turn = { caller: line, node: "1", steps: [{ node: "1", text: "", calls: [] }], reply: "" };
    else if (typeof line !== "string") turn.steps[0].calls.push(line);
    else {
      turn.reply = line;
      turn.steps[0].text = line;
      turns.push(turn);
      turn = null;
    }
  }
  return { id: "call", channel: "text", simulated: false, context, turns };
}

export async function verdictOf(document, lines, context) {
  const knowledge = await (document ? knowledgeOf(document) : knowledgeOf());
  return createJudge(knowledge, null).judgeLastTurn(callOf(lines, context));
}

/** "pass", "unchecked", "inconclusive", "unlisted", or the true value of a wrong answer. */
export function summaryOf(verdict) {
  if (verdict.outcome === "fail") return verdict.truth ?? "unlisted";
  return verdict.outcome === "pass" && !verdict.checked ? "unchecked" : verdict.outcome;
}
