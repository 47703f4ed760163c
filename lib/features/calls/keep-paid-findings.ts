import { inSamePlace, isAboutTheAnswer } from "@/lib/engine/blame/correction";
import { type Fault, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";

/** The free checks' verdict `now`, with what a model or an outside source said earlier, which they cannot find again. */
export function keepPaidFindings(earlier: Verdict, now: Verdict, { documents }: Knowledge): Verdict {
  const isPaid = ({ foundBy, citation }: Pick<Fault, "foundBy" | "citation">): boolean =>
    foundBy === "model" || (citation?.source === "knowledge" && !documents.some(({ name }) => name === citation.name));
  const kept = earlier.findings.filter(isPaid);
  const wasDecided = isPaid({ foundBy: earlier.decidedBy, citation: earlier.citation });
  if (wasDecided && earlier.outcome === "pass" && earlier.checked) {
    // It had the last word on what the reply claims, and may never have looked at the agent's conduct.
    const conduct = now.findings.filter(
      ({ level, failureType }) => level === "serious" && !isAboutTheAnswer(failureType),
    );
    return withFindings(earlier, [...kept, ...conduct]);
  }
  if (kept.length === 0) return now;
  const isTold = (finding: Fault): boolean =>
    kept.some(
      (other) =>
        inSamePlace(other, finding) && (finding.level === "doubt" || other.failureType === finding.failureType),
    );
  const { declined, escalation } = earlier;
  return withFindings({ ...now, declined, escalation }, [...kept, ...now.findings.filter((each) => !isTold(each))]);
}
