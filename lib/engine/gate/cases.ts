import { required } from "@/lib/base/invariant";
import type { CheckedCall, Failure, RootCause } from "@/lib/engine/blame/failure";
import { type Call, pathOf, type Turn, type TurnRef, toolCallsOf } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import type { CaseSummary } from "./evidence";

/** `recorded` and `verdict` are those of the past turn; for a probe, of the failing turn whose place it takes. */
export type Case = CaseSummary & {
  call: Call;
  recorded: Turn;
  verdict: Verdict;
  cause: RootCause | null;
  /** The value that a right reply states, for a failing turn or a probe. */
  truth: string | null;
};

const FAILING_TURNS = 5;

export function summaryOf({ id, kind, callId, turn, caller, followUps }: Case): CaseSummary {
  return { id, kind, callId, turn, caller, ...(followUps && { followUps }) };
}

function caseAt({ call, findings }: CheckedCall, turn: number): Case {
  const recorded = required(call.turns[turn], `turn ${turn}`);
  const { verdict, blame } = required(findings[turn], `the finding on turn ${turn}`);
  const kind = verdict.outcome === "fail" ? "failing" : "passing";
  const [id, truth] = [`${call.id}#${turn}`, kind === "failing" ? verdict.truth : null];
  const cause = blame?.cause ?? null;
  return { id, kind, callId: call.id, turn, caller: recorded.caller, call, recorded, verdict, cause, truth };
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
  if (cause?.kind !== "route" || cause.chosenAt === undefined) return failing;
  const misrouted = { ...verdict, truth: null, wrongSpan: null };
  return { ...caseAt(checked, cause.chosenAt), kind: "failing", cause, verdict: misrouted, truth: null };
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

/** The opening, for transcripts that start with the caller and so hold none. */
export function openingCase({ workflow }: Agent, any: Case): Case {
  const recorded = { caller: null, node: startNodeOf(workflow).id, steps: [], reply: "" };
  const verdict = { ...any.verdict, failureType: null };
  return { ...any, id: "opening", kind: "probe", turn: 0, caller: null, recorded, verdict, cause: null, truth: null };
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
