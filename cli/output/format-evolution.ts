import { required } from "@/lib/base/invariant";
import { counted, letterOf } from "@/lib/base/wording";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import type { Combination, Winner } from "@/lib/engine/evolve/combine-winners";
import type { Generation } from "@/lib/engine/evolve/conclude";
import type { Repair } from "@/lib/engine/evolve/repair-failure";
import type { Decision } from "@/lib/engine/gate/evidence";
import type { Spend } from "@/lib/engine/models/spend";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { applyPatch, awaitedUploads, uploadNotice } from "@/lib/engine/workflow/apply-patch";
import { theNode } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { EXIT, type ExitStatus } from "../exit-status";
import { decisionJson, formatCandidate, formatCost, spendJson } from "./format-candidate";
import { formatFinding } from "./format-finding";
import { colors, plain } from "./terminal";

export type Evolution = {
  repairs: { failure: Failure; repair: Repair }[];
  applied: Winner[];
  leftOut: Combination["leftOut"];
  out: string | null;
  beforePublishing: string[];
  spend: Spend;
};

/** Each candidate with its decision, whose caveats start with the upload that it waits for, if any. */
function decided(workflow: Workflow, { candidates, decisions }: Generation): [Candidate, Decision][] {
  return decisions.map((decision, index) => {
    const candidate = required(candidates[index], "the candidate");
    const notice = decision.outcome !== "rejected" && uploadNotice(workflow, candidate.patch);
    return [
      candidate,
      notice ? { ...decision, caveats: [{ kind: "upload", text: notice }, ...decision.caveats] } : decision,
    ];
  });
}

export function formatFailure(workflow: Workflow, failure: Failure, calls: CheckedCall[]): string {
  const { callId, turn } = required(failure.turns[0], "a failing turn");
  const checked = calls.find(({ call }) => call.id === callId);
  const example = formatFinding(
    workflow,
    required(checked?.call.turns[turn], "the turn"),
    required(checked?.findings[turn], "its finding"),
  );
  const title = colors.bold(colors.red(`✗ ${plain(failure.title)}`));
  return `${title} (${counted(failure.turns.length, "turn")})\n${example}\n`;
}

export function formatRepair(workflow: Workflow, { generations, outcome, reason }: Repair): string {
  const blocks = generations.flatMap((generation, number) => [
    ...(number > 0 && generation.candidates.length > 0
      ? [colors.dim("None passed replay, so these came next:\n")]
      : []),
    ...decided(workflow, generation).map(([{ patch, origin }, decision], index) => {
      const heading = `${letterOf(index)}  ${OPERATOR_TITLES[patch.operator]} on ${theNode(workflow, patch.node)}`;
      const recalled = origin ? `, remembered from ${origin.agentName}` : "";
      return formatCandidate(heading + recalled, decision, workflow, applyPatch(workflow, patch));
    }),
  ]);
  const lead = {
    fix_found: colors.green(`Recommended: ${letterOf(generations.at(-1)?.recommended ?? 0)}.`),
    no_fix: colors.red("No fix found."),
    inconclusive: colors.yellow("Could not tell."),
  }[outcome];
  return [...blocks, `${lead} ${plain(reason)}\n`].join("\n");
}

export function formatEnding(evolution: Evolution, status: ExitStatus): string {
  const { repairs, applied, leftOut, out, beforePublishing, spend } = evolution;
  const none =
    status === EXIT.ok
      ? "No wrong answer was found."
      : "No wrong answer was found, but some turns could not be checked.";
  return [
    repairs.length > 0 ? `Fixed ${applied.length} of ${counted(repairs.length, "failure")}.` : none,
    ...(status === EXIT.couldNotTell && applied.length > 0
      ? ["A cap was spent before the end, so no file was written."]
      : []),
    ...leftOut.map(({ failure, reason }) => plain(`Left out the patch for "${failure.title}". ${reason}`)),
    ...(out ? [plain(`Wrote ${out}, for regraft publish or Dograh's editor.`)] : []),
    ...beforePublishing.map((step) => colors.yellow(plain(step))),
    formatCost(spend),
  ].join("\n");
}

export function evolutionJson(workflow: Workflow, evolution: Evolution): object {
  const { repairs, applied, leftOut, out, beforePublishing, spend } = evolution;
  const candidates = repairs.flatMap(({ repair }, failure) =>
    repair.generations.flatMap((generation, number) =>
      decided(workflow, generation).map(([{ patch, ...authorship }, decision]) => ({
        operator: patch.operator,
        node: patch.node,
        ...authorship,
        failure,
        generation: number + 1,
        applied: applied.some((winner) => winner.patch === patch),
        awaitsUpload: awaitedUploads(patch),
        patch,
        ...decisionJson(decision),
      })),
    ),
  );
  const failures = repairs.map(({ failure, repair }) => ({
    title: failure.title,
    rootNode: failure.cause.node,
    evidence: failure.cause.evidence,
    signature: failure.signature,
    turns: failure.turns.length,
    outcome: repair.outcome,
    reason: leftOut.find((winner) => winner.failure === failure)?.reason ?? repair.reason,
  }));
  return { candidates, failures, out, beforePublishing, ...spendJson(spend) };
}
