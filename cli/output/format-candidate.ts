import type { Decision, Outcome } from "@/lib/gate/evidence";
import { type DiffPart, diffWorkflows, foldedWordDiff } from "@/lib/workflow/diff";
import type { Workflow } from "@/lib/workflow/schema";
import { colors, indented, plain } from "./terminal";

const OUTCOMES: Record<Outcome, string> = {
  survived: colors.green("✓ survived"),
  rejected: colors.red("✗ rejected"),
  inconclusive: colors.yellow("? inconclusive"),
};

export function formatCandidate(heading: string, decision: Decision, before: Workflow, after: Workflow): string {
  const notes = decision.caveats.map((caveat) => colors.yellow(`Note: ${plain(caveat)}`));
  const changes = diffWorkflows(before, after).map((change) => {
    const words = foldedWordDiff(change.before, change.after).map(formatPart).join("");
    return `${colors.cyan(plain(`${change.title} · ${change.field}`))}\n${indented(words, 2)}`;
  });
  const body = [plain(decision.reason), ...notes, ...changes].join("\n");
  return `${colors.bold(plain(heading))}  ${OUTCOMES[decision.outcome]}\n${indented(body, 3)}\n`;
}

// The brackets are git's, and carry the meaning where there is no colour.
function formatPart({ kind, text }: DiffPart): string {
  const [, lead = "", words = ""] = /^(\n*)(.*)$/s.exec(plain(text)) ?? [];
  if (kind === "added") return lead + colors.green(`{+${words}+}`);
  if (kind === "removed") return lead + colors.red(`[-${words}-]`);
  return colors.dim(kind === "folded" ? " […] " : lead + words);
}

export function formatCost(requests: number): string {
  return colors.dim(`${requests} model request${requests === 1 ? "" : "s"}, ${process.uptime().toFixed(1)} s`);
}

/** The fields that `validate` and `evolve` both print for a candidate. */
export function decisionJson({ outcome, reason, caveats, confidence, killedBy, cells }: Decision): object {
  const turns = cells.map(({ caseId, ...cell }) => ({ id: caseId, ...cell }));
  return { outcome, reason, caveats, confidence, killedBy, turns };
}
