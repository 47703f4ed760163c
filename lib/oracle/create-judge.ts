import type { Call, Turn } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Knowledge } from "@/lib/knowledge/knowledge";
import { subjectWords } from "@/lib/knowledge/subject-words";
import type { ChatModel } from "@/lib/models/chat-model";
import { findValues } from "@/lib/values/find-values";
import { sameValue } from "@/lib/values/same-value";
import type { Judge, Verdict } from "./verdict";

function judgeTurn(knowledge: Knowledge, turn: Turn): Verdict {
  const said = new Set(subjectWords(`${turn.caller ?? ""} ${turn.reply}`));
  const named = knowledge.facts
    .filter((fact) => fact.value.kind === "amount")
    .map((fact) => ({ fact, shared: subjectWords(fact.subject).filter((word) => said.has(word)).length }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .map(({ fact }) => fact);
  const amounts = findValues(turn.reply).filter((value) => value.kind === "amount");
  const wrong = amounts.find((amount) => !named.some((fact) => sameValue(fact.value, amount)));
  const checked = amounts.length > 0;
  return {
    outcome: wrong ? "fail" : "pass",
    checked,
    score: checked ? Number(!wrong) : null,
    grounded: checked ? !wrong : null,
    failureType: wrong ? "ungrounded_fabrication" : null,
    wrongSpan: wrong ? { text: wrong.text, start: wrong.start, end: wrong.end } : null,
    truth: wrong ? (named[0]?.value.text ?? null) : null,
    citation: wrong && named[0] ? { source: "knowledge", ...named[0].citation } : null,
    confirmed: named
      .filter((fact) => amounts.some((amount) => sameValue(fact.value, amount)))
      .map((fact) => fact.value.text),
    declined: false,
    reasoning: wrong ? `The knowledge does not support ${wrong.text}.` : "No amount contradicts the knowledge.",
    escalation: { escalated: false, warranted: null },
    decidedBy: "values",
  };
}

export function createJudge(
  knowledge: Knowledge,
  _model: ChatModel | null,
  _options: { rules?: string[] } = {},
): Judge {
  return {
    judgeCall: async (call: Call) => call.turns.map((turn) => judgeTurn(knowledge, turn)),
    judgeLastTurn: async (call: Call) => judgeTurn(knowledge, required(call.turns.at(-1), "a turn")),
  };
}
