import type { Outcome } from "@/lib/engine/gate/evidence";
import { OUTCOME_WORDS } from "@/lib/engine/gate/outcome-words";
import { describeSpend, type Spend } from "@/lib/engine/models/spend";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { describeOpinion, type Reviewed } from "../second-opinion";
import { formatChange } from "./format-change";
import { colors, indented, plain } from "./terminal";

const OUTCOMES: Record<Outcome, string> = {
  survived: colors.green(`✓ ${OUTCOME_WORDS.survived}`),
  rejected: colors.red(`✗ ${OUTCOME_WORDS.rejected}`),
  inconclusive: colors.yellow(`? ${OUTCOME_WORDS.inconclusive}`),
};

const forAShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export function formatCandidate(heading: string, decision: Reviewed, before: Workflow, after: Workflow): string {
  const notes = decision.caveats.map(({ text }) => colors.yellow(`Note: ${plain(text)}`));
  const accept = (decision.toAccept ?? []).map((name) => plain(`To accept it: --accept ${forAShell(name)}`));
  const changes = diffWorkflows(before, after).map(formatChange);
  const { secondOpinion } = decision;
  const opinion = secondOpinion ? [...describeOpinion(secondOpinion), secondOpinion.link ?? []].flat().map(plain) : [];
  const body = [plain(decision.reason), ...accept, ...notes, ...opinion, ...changes].join("\n");
  return `${colors.bold(plain(heading))}  ${OUTCOMES[decision.outcome]}\n${indented(body, 3)}\n`;
}

export function formatCost(spend: Spend): string {
  return colors.dim(`${describeSpend(spend)}, ${process.uptime().toFixed(1)} s`);
}

/** `cost` is null unless all of it is known, so that no reader takes a part for the whole. */
export function spendJson(spend: Spend): object {
  const knownCost = Number(spend.cost.toFixed(8));
  return {
    requests: spend.requests,
    spend: { ...spend, cost: spend.unpricedRequests > 0 ? null : knownCost, knownCost },
  };
}

/** The fields that `validate` and `evolve` both print for a candidate. */
export function decisionJson({
  outcome,
  reason,
  caveats,
  toAccept = [],
  confidence,
  killedBy,
  cells,
  secondOpinion,
}: Reviewed): object {
  const turns = cells.map(({ caseId, ...cell }) => ({ id: caseId, ...cell }));
  const texts = caveats.map(({ text }) => text);
  return { outcome, reason, caveats: texts, warnings: caveats, toAccept, confidence, killedBy, secondOpinion, turns };
}
