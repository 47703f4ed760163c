import { required } from "@/lib/base/invariant";
import { type Call, functionCallsOf, speakingNodeOf, type Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";

/** One wrong statement or action: where in the call it was made, and by which node. */
export type Statement = { agent: Agent; call: Call; index: number; turn: Turn; speaker: string; verdict: Verdict };

export function statementAt(agent: Agent, call: Call, index: number, verdict: Verdict): Statement {
  const turn = required(call.turns[index], `turn ${index}`);
  const isAboutAnAction = verdict.outcome === "fail" && verdict.failureType !== "ungrounded_fabrication";
  const made = isAboutAnAction ? functionCallsOf(turn)[verdict.findings[0]?.toolCall ?? -1] : undefined;
  const actor = made && turn.steps.find(({ calls }) => calls.includes(made))?.node;
  return { agent, call, index, turn, speaker: actor ?? speakingNodeOf(turn, verdict.wrongSpan?.text), verdict };
}
