import { required } from "@/lib/base/invariant";
import { isAboutTheAnswer } from "@/lib/engine/blame/correction";
import type { CheckedCall, Failure, RootCause } from "@/lib/engine/blame/failure";
import { type Call, pathOf, type Turn, type TurnRef, toolCallsOf } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import { unchecked } from "@/lib/engine/check/values/turn-verdict";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { renderTemplate } from "@/lib/engine/workflow/template";
import type { CaseSummary } from "./evidence";

/** `recorded` and `verdict` are those of the past turn; for a probe, of the failing turn whose place it takes. */
export type Case = CaseSummary & {
  call: Call;
  findings: CheckedCall["findings"];
  recorded: Turn;
  verdict: Verdict;
  cause: RootCause | null;
  /** The value that a right reply states, for a failing turn or a probe. */
  truth: string | null;
  /** The failing turn that a probe asks in other words, or the route that it should take. */
  rewords?: Case;
  route?: WorkflowEdge;
};

const FAILING_TURNS = 5;

export function summaryOf({ id, kind, callId, turn, caller, followUps, purpose }: Case): CaseSummary {
  return { id, kind, callId, turn, caller, ...(followUps && { followUps }), ...(purpose && { purpose }) };
}

export function caseAt({ call, findings }: CheckedCall, turn: number): Case {
  const recorded = required(call.turns[turn], `turn ${turn}`);
  const { verdict, blame } = required(findings[turn], `the finding on turn ${turn}`);
  const kind = verdict.outcome === "fail" ? "failing" : "passing";
  const [id, truth] = [`${call.id}#${turn}`, kind === "failing" ? verdict.truth : null];
  const cause = blame?.cause ?? null;
  return { id, kind, callId: call.id, turn, caller: recorded.caller, call, findings, recorded, verdict, cause, truth };
}

/** The turn after a past one, where the caller spoke in it. */
export function nextCase(subject: Case): Case | undefined {
  const isPast = subject.kind !== "probe" && subject.call.turns[subject.turn + 1]?.caller;
  return isPast ? caseAt(subject, subject.turn + 1) : undefined;
}

/** Takes turns among the groups, keeping the order within each. */
function roundRobin(cases: Case[], groupOf: (each: Case) => string): Case[] {
  const sizes = new Map<string, number>();
  const ranked = cases.map((each) => {
    const group = groupOf(each);
    const rank = sizes.get(group) ?? 0;
    sizes.set(group, rank + 1);
    return { each, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ each }) => each);
}

/** Every route and tool first, and within each the distinct questions, so that a cut keeps the variety. */
export function variedFirst(cases: Case[]): Case[] {
  const conductOf = ({ recorded, verdict }: Case): string =>
    JSON.stringify([pathOf(recorded), toolCallsOf(recorded).map(({ name }) => name), verdict.checked]);
  return roundRobin(
    roundRobin(cases, ({ caller }) => caller?.toLowerCase() ?? ""),
    conductOf,
  );
}

/** A few of the failure's turns. One that only repeats an earlier answer has that answer in its history. */
export function failingCases(calls: Map<string, CheckedCall>, failure: Failure): Case[] {
  const turns = failure.turns.flatMap(({ callId, turn }) => {
    const checked = calls.get(callId);
    return checked ? [{ checked, turn, repeats: checked.findings[turn]?.blame?.repeats }] : [];
  });
  const firsts = turns.filter(({ repeats }) => !repeats);
  const cases = (firsts.length > 0 ? firsts : turns).map(({ checked, turn }) => failingCaseAt(checked, turn));
  return variedFirst([...new Map(cases.map((each) => [each.id, each])).values()]).slice(0, FAILING_TURNS);
}

/** The turn on which a failure can be fixed: its own, or the earlier one that sent the call the wrong way. */
function failingCaseAt(checked: CheckedCall, turn: number): Case {
  const failing = caseAt(checked, turn);
  const { cause, verdict } = failing;
  if (verdict.failureType === "wrong_extraction") return asExtraction(failing);
  const { scenario } = checked.call;
  if (scenario && isUnmetCondition(verdict))
    return { ...failing, id: `${failing.callId}#scenario`, purpose: "scenario", caller: scenario.name };
  if (cause?.kind !== "route" || cause.chosenAt === undefined) return failing;
  const misrouted = { ...verdict, truth: null, wrongSpan: null };
  return { ...caseAt(checked, cause.chosenAt), kind: "failing", cause, verdict: misrouted, truth: null };
}

const asExtraction = (last: Case): Case => ({ ...last, id: `${last.callId}#extraction`, purpose: "extraction" });

/** The extraction of each call where nothing was found wrong with it. */
export function extractionCases(calls: CheckedCall[]): Case[] {
  return calls.flatMap((checked): Case[] => {
    if (Object.keys(checked.call.extracted ?? {}).length === 0 || checked.call.turns.length === 0) return [];
    const last = asExtraction(caseAt(checked, checked.call.turns.length - 1));
    const wasWrong = last.verdict.findings.some(({ failureType }) => failureType === "wrong_extraction");
    return wasWrong ? [] : [{ ...last, kind: "passing", verdict: unchecked(last.recorded), cause: null, truth: null }];
  });
}

/** Every past turn, but for the agent's words into silence, whose prompt the log leaves out. */
export function pastCases(calls: CheckedCall[]): Case[] {
  return calls.flatMap((checked) => {
    const cases = checked.call.turns.map((_, turn) => failingCaseAt(checked, turn));
    // A turn that misrouted the call is no good turn to hold a patch to.
    const byId = new Map(
      cases
        .toSorted((a, b) => Number(a.kind === "failing") - Number(b.kind === "failing"))
        .map((each) => [each.id, each]),
    );
    return [...byId.values()].filter(({ caller, turn }) => caller !== null || turn === 0);
  });
}

/** The opening as the live version has it today, which a transcript may lack or may show as it once was. */
export function openingCase({ workflow }: Agent, any: Case): Case {
  const { context, startedAt } = any.call;
  const reply = renderTemplate(greetingOf(workflow, context) ?? "", context, new Date(startedAt ?? 0));
  const node = startNodeOf(workflow).id;
  return { ...blankProbe(any, node, null), id: "opening", turn: 0, recorded: { caller: null, node, steps: [], reply } };
}

/** A line that is said on `node` in the place of a past turn, and that is held to nothing of that turn. */
export function blankProbe(place: Case, node: string, caller: string | null): Case {
  const recorded = { caller, node, steps: [], reply: "" };
  return {
    ...place,
    kind: "probe",
    purpose: undefined,
    caller,
    recorded,
    verdict: unchecked(recorded),
    cause: null,
    truth: null,
  };
}

/** A turn that failed in its day and that a promoted patch fixed. It must go on being answered rightly. */
export function fixedCases(calls: Map<string, CheckedCall>, fixed: TurnRef[]): Case[] {
  return fixed.flatMap(({ callId, turn }): Case[] => {
    const checked = calls.get(callId);
    return checked?.findings[turn]?.blame
      ? [{ ...failingCaseAt(checked, turn), kind: "fixed", id: `${callId}#${turn}/fixed` }]
      : [];
  });
}

/** A failing turn whose fix is another reply or another action, and not the same reply with the true value. */
export function replacesItsAnswer({ kind, truth, verdict }: Case): boolean {
  const isAValue = truth !== null && findValues(truth).length > 0 && isAboutTheAnswer(verdict.failureType);
  return (kind === "failing" || kind === "fixed") && !isAValue;
}

/** The failing question in other words is held to all that the question itself is. */
export function heldTo(subject: Case): Case {
  return subject.rewords ? { ...subject.rewords, id: subject.id, caller: subject.caller } : subject;
}
