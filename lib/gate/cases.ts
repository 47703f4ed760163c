import type { CheckedCall, Failure, RootCause } from "@/lib/blame/failure";
import type { Call, Turn, TurnRef } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Verdict } from "@/lib/oracle/verdict";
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

/** Distinct questions before repeats of one, so that a cut keeps the variety. */
export function variedFirst(cases: Case[]): Case[] {
  const seen = new Map<string, number>();
  const ranked = cases.map((each) => {
    const question = `${each.recorded.node} ${each.caller?.toLowerCase()}`;
    const rank = seen.get(question) ?? 0;
    seen.set(question, rank + 1);
    return { each, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ each }) => each);
}

/** A few of the failure's turns. One that only repeats an earlier answer has that answer in its history. */
export function failingCases(calls: Map<string, CheckedCall>, failure: Failure): Case[] {
  const turns = failure.turns.flatMap(({ callId, turn }) => {
    const checked = calls.get(callId);
    return checked ? [{ checked, turn, repeats: checked.findings[turn]?.blame?.repeats }] : [];
  });
  const firsts = turns.filter(({ repeats }) => !repeats);
  const cases = (firsts.length > 0 ? firsts : turns).map(({ checked, turn }) => caseAt(checked, turn));
  return variedFirst(cases).slice(0, FAILING_TURNS);
}

/** Every turn that did not fail, but for the agent's words into silence, whose prompt the log leaves out. */
export function passingCases(calls: CheckedCall[]): Case[] {
  return calls.flatMap((checked) =>
    checked.call.turns
      .map((_, turn) => caseAt(checked, turn))
      .filter(({ kind, caller, turn }) => kind === "passing" && (caller !== null || turn === 0)),
  );
}

/** A turn that failed in its day and that a promoted patch fixed. It must go on being answered rightly. */
export function fixedCases(calls: Map<string, CheckedCall>, fixed: TurnRef[]): Case[] {
  return fixed.flatMap(({ callId, turn }): Case[] => {
    const checked = calls.get(callId);
    return checked?.findings[turn]?.blame
      ? [{ ...caseAt(checked, turn), kind: "fixed", id: `${callId}#${turn}/fixed` }]
      : [];
  });
}
