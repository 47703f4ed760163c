/** A verdict from when a turn had one finding at most, in the verdict's own fields. */
type OldVerdict = Record<
  "outcome" | "failureType" | "wrongSpan" | "truth" | "citation" | "reasoning" | "decidedBy",
  unknown
>;

/** It gets no subject, so that its failure keeps its key, and with it its repairs and its dismissal. */
export function verdictWithFindings(old: OldVerdict): object {
  const { outcome, failureType, wrongSpan: span, truth, citation, reasoning, decidedBy: foundBy } = old;
  const level = outcome === "fail" ? "serious" : "doubt";
  const only = { level, failureType, span, toolCall: null, subject: null, truth, citation, reasoning, foundBy };
  return { ...old, unchecked: [], findings: outcome === "pass" ? [] : [only], subject: null };
}

export function findingWithFindings(old: { verdict: OldVerdict }): object {
  return { ...old, verdict: verdictWithFindings(old.verdict) };
}

export function answersWithFindings(old: Record<string, { verdicts: OldVerdict[] }>): object {
  return Object.fromEntries(
    Object.entries(old).map(([name, side]) => [name, { ...side, verdicts: side.verdicts.map(verdictWithFindings) }]),
  );
}
