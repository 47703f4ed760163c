import type { Call } from "@/lib/engine/calls/call";
import type { Judge, Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { nodeName, nodeOf } from "@/lib/engine/workflow/graph";
import { lapseIn } from "./conduct";
import type { Blame, CheckedCall, Finding, RootCause } from "./failure";
import { lookupsOfferedOn, lookupsRunIn } from "./lookups";
import { roleOf } from "./node-role";
import { rootCauseOf, type Statement, statementAt } from "./root-cause";

export async function checkCall(agent: Agent, call: Call, judge: Judge, signal?: AbortSignal): Promise<CheckedCall> {
  return blameCall(agent, call, await judge.judgeCall(call, signal));
}

/** Finds the root cause of each failed turn. `blamed` holds the nodes that a person chose, by turn. */
export function blameCall(
  agent: Agent,
  call: Call,
  verdicts: Verdict[],
  blamed = new Map<number, string>(),
): CheckedCall {
  const findings = verdicts.map((judged, index): Finding => {
    const heard = statementAt(agent, call, index, afterOutage(call, index, judged));
    const lapse = lapseIn(heard);
    const said = lapse ? { ...heard, verdict: lapse.verdict } : heard;
    const { verdict, speaker } = said;
    if (verdict.outcome !== "fail") return { verdict, speakingNode: speaker, blame: null };

    const { cause, origin } = lapse ? { cause: lapse.cause, origin: said } : rootCauseOf(said, verdicts);
    const node = blamed.get(index);
    const blame =
      node === undefined || node === cause.node
        ? { ...blameOf(origin, cause), ...(origin !== said && { repeats: true as const }) }
        : blameOf(said, chosenCause(agent, node));
    // The judge sees a wrong value; only the route shows that a wrong transition lies behind it.
    return { verdict: { ...verdict, failureType: blame.signature.failureType }, speakingNode: speaker, blame };
  });
  return { call, findings };
}

function afterOutage({ turns }: Call, index: number, verdict: Verdict): Verdict {
  if (!turns[index]?.hadOutage || turns[index].reply !== "" || verdict.decidedBy === "person") return verdict;
  return {
    ...verdict,
    outcome: "inconclusive",
    reasoning: "The agent was silent because one of its providers failed.",
  };
}

function chosenCause({ workflow }: Agent, node: string): RootCause {
  return { kind: "speaker", node, evidence: `A person named ${nodeName(workflow, node)} as the cause.` };
}

function blameOf({ agent, turn, speaker, verdict }: Statement, cause: RootCause): Blame {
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
  return { cause, signature };
}
