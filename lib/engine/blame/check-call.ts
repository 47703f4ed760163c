import type { Call } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import { fault, type Judge, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { nodeOf, theNode } from "@/lib/engine/workflow/graph";
import type { Blame, CheckedCall, Finding, RootCause } from "./failure";
import { lookupsOfferedOn, lookupsRunIn } from "./lookups";
import { roleOf } from "./node-role";
import { rootCauseOf, wrongRoute } from "./root-cause";
import { type Statement, statementAt } from "./statement";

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
    const lapse = stayedPut(heard);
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
  const reasoning = "The agent was silent because one of its providers failed.";
  return withFindings(verdict, [fault({ level: "doubt", reasoning })]);
}

/** No judge of the reply sees this one: only the workflow shows that another node had the answer. */
function stayedPut(said: Statement): { verdict: Verdict; cause: RootCause } | undefined {
  const { agent, turn, verdict } = said;
  const isOpen = verdict.outcome === "pass" && verdict.confirmed.length === 0 && verdict.decidedBy !== "person";
  if (!isOpen || !verdict.declined || verdict.escalation.escalated || callIsOver(agent.workflow, turn))
    return undefined;
  const cause = wrongRoute(said);
  const reasoning = "The agent declined a question that another node is there to answer.";
  const found = fault({ level: "serious", failureType: "wrong_transition", reasoning });
  return cause && { verdict: withFindings(verdict, [found, ...verdict.findings]), cause };
}

function chosenCause({ workflow }: Agent, node: string): RootCause {
  return { kind: "speaker", node, evidence: `A person named ${theNode(workflow, node)} as the root cause.` };
}

function blameOf({ agent, turn, speaker, verdict }: Statement, cause: RootCause): Blame {
  const lookupInvoked = lookupsRunIn(agent, turn).length > 0;
  const judged = verdict.failureType ?? "ungrounded_fabrication";
  const isAboutTheAnswer = judged === "ungrounded_fabrication" || judged === "missing_info";
  const signature = {
    role: roleOf(
      nodeOf(
        agent.workflow,
        cause.kind === "route" || (cause.node && judged === "wrong_extraction") ? cause.node : speaker,
      ),
    ),
    failureType: cause.kind === "route" && isAboutTheAnswer ? ("wrong_transition" as const) : judged,
    lookupAvailable: lookupInvoked || lookupsOfferedOn(agent, speaker).length > 0,
    lookupInvoked,
    valueAsserted: findValues(verdict.wrongSpan?.text ?? "").length > 0,
  };
  return { cause, signature, ...(verdict.subject && { subject: verdict.subject }) };
}
