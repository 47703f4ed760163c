import type { Call } from "@/lib/calls/call";
import type { Judge, Verdict } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import { findValues } from "@/lib/values/find-values";
import { nodeOf } from "@/lib/workflow/graph";
import type { Blame, CheckedCall, Finding } from "./failure";
import { lookupsOfferedOn, lookupsRunIn } from "./lookups";
import { roleOf } from "./node-role";
import { rootCauseOf, type Statement, statementAt } from "./root-cause";

export async function checkCall(agent: Agent, call: Call, judge: Judge, signal?: AbortSignal): Promise<CheckedCall> {
  return blameCall(agent, call, await judge.judgeCall(call, signal));
}

/** Finds the root cause of each failed verdict. */
export function blameCall(agent: Agent, call: Call, verdicts: Verdict[]): CheckedCall {
  const findings = verdicts.map((verdict, index): Finding => {
    const said = statementAt(agent, call, index, verdict);
    const blame = verdict.outcome === "fail" ? blameOf(said, verdicts) : null;
    // The judge sees a wrong value; only the route shows that a wrong transition lies behind it.
    const failureType = blame?.signature.failureType ?? verdict.failureType;
    return { verdict: { ...verdict, failureType }, speakingNode: said.speaker, blame };
  });
  return { call, findings };
}

function blameOf(said: Statement, verdicts: Verdict[]): Blame {
  const { cause, origin } = rootCauseOf(said, verdicts);
  const { agent, turn, speaker, verdict } = origin;
  const lookupInvoked = lookupsRunIn(agent, turn).length > 0;
  const judged = verdict.failureType ?? "ungrounded_fabrication";
  const isAboutTheAnswer = judged === "ungrounded_fabrication" || judged === "missing_info";
  const signature = {
    role: roleOf(nodeOf(agent.workflow, cause.kind === "route" ? cause.node : speaker)),
    failureType: cause.kind === "route" && isAboutTheAnswer ? ("wrong_transition" as const) : judged,
    lookupAvailable: lookupInvoked || lookupsOfferedOn(agent, speaker).length > 0,
    lookupInvoked,
    valueAsserted: findValues(verdict.wrongSpan?.text ?? "").length > 0,
  };
  return { cause, signature, ...(origin !== said && { repeats: true }) };
}
