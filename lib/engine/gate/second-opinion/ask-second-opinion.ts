import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Verdict } from "@/lib/engine/check/verdict";
import { type Case, failingCases, pastCases, variedFirst } from "@/lib/engine/gate/cases";
import type { Decision } from "@/lib/engine/gate/evidence";
import type { GateInput } from "@/lib/engine/gate/run-gate";
import type { Candidate } from "@/lib/engine/propose/candidate";
import type { Agent } from "@/lib/engine/replay/agent";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { foldedWordDiff } from "@/lib/engine/workflow/word-diff";
import { maskerFor } from "./mask";
import type { Reviewer, SecondOpinion, Submission } from "./opinion";

const MOST_CASES = 20;
const LONGEST_UTTERANCE = 600;

export type Survivor = Pick<GateInput, "failures"> & {
  live: Agent;
  calls: CheckedCall[];
  workflow: Workflow;
  decision: Decision;
  /** Left out for a hand edit. */
  candidate?: Candidate;
};

/** Null for a candidate that did not survive, which is never sent: no opinion can pass what replay did not. */
export async function askSecondOpinion(
  reviewer: Reviewer,
  survivor: Survivor,
  signal?: AbortSignal,
): Promise<SecondOpinion | null> {
  if (survivor.decision.outcome !== "survived") return null;
  const replayed = new Set(survivor.decision.cells.filter(({ tries }) => tries > 0).map(({ caseId }) => caseId));
  const shown = variedFirst(
    pastCases(survivor.calls).filter(({ id, kind, caller }) => kind === "passing" && replayed.has(id) && caller),
  );
  const submission = submissionOf(survivor, shown.slice(0, MOST_CASES));
  const answer = await reviewer.review(submission, signal);
  if ("status" in answer) return { by: reviewer.name, ...answer };

  const risks = answer.risks.map(({ id, reasoning }) => ({
    caseId: shown[submission.cases.findIndex((sent) => sent.id === id)]?.id ?? null,
    reasoning,
  }));
  // Its own verdict may contradict its findings, so any doubt is an objection.
  const agrees = answer.approves && risks.length === 0 && (answer.fixes || !submission.failure);
  const status = agrees ? "agrees" : "objects";
  return { by: reviewer.name, status, reason: answer.reasoning, risks, link: answer.link };
}

function submissionOf({ live, calls, failures, workflow, decision, candidate }: Survivor, shown: Case[]): Submission {
  const mask = maskerFor(live);
  const said = (text: string | null, { call }: Case): string => mask((text ?? "").slice(0, LONGEST_UTTERANCE), call);
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const fixed = new Set(decision.cells.filter(({ status }) => status === "fixed").map(({ caseId }) => caseId));
  const failing = failures.flatMap((failure) => failingCases(byId, failure));
  const trigger = failing.find(({ id }) => fixed.has(id)) ?? failing[0];
  const changes = diffWorkflows(live.workflow, workflow);
  return {
    candidate: {
      operation: candidate?.patch.operator ?? "hand_edit",
      target: [...new Set(changes.map(({ title }) => title))].join(", "),
      diff: changes
        .map(({ title, field, before, after }) => `${title}: ${field}\n${diffOf(before, after)}`)
        .join("\n\n"),
      // A model's rationale may quote the call.
      reflection: candidate && trigger ? said(candidate.rationale, trigger) : "",
    },
    failure: trigger
      ? {
          caller: said(trigger.caller, trigger),
          agent: said(trigger.recorded.reply, trigger),
          truth: documented(trigger.verdict) ?? "The documents do not hold it.",
          type: trigger.verdict.failureType ?? "",
        }
      : null,
    cases: shown.map((subject, index) => ({
      id: `case-${index + 1}`,
      caller: said(subject.caller, subject),
      expected: documented(subject.verdict) ?? `Replies as before: ${said(subject.recorded.reply, subject)}`,
    })),
  };
}

/** What a tool or a variable says is about one caller, so only a document is quoted. */
function documented({ citation }: Verdict): string | null {
  return citation?.source === "knowledge" ? citation.text : null;
}

function diffOf(before: string, after: string): string {
  return foldedWordDiff(before, after)
    .map(({ kind, text }) => ({ same: text, folded: " […] ", added: `{+${text}+}`, removed: `[-${text}-]` })[kind])
    .join("");
}
