import type { Failure } from "@/lib/engine/blame/failure";
import type { Decision } from "./evidence";
/** `id` is the caller's own name for it. */
export type OpenFailure = { id: string; failure: Failure };

/** Its turns were replayed only to see that they get no worse. Those that all came out right are worth a closer look. */
function looksMended({ turns }: Failure, { cells }: Decision): boolean {
  const ids = new Set(
    turns.flatMap(({ callId, turn }) => [turn, "extraction", "scenario"].map((part) => `${callId}#${part}`)),
  );
  const statuses = cells.flatMap(({ caseId, status }) => (ids.has(caseId) ? status : []));
  return statuses.includes("fixed") && !statuses.includes("still_wrong");
}

/**
 * Takes a survivor through the whole gate for each other failure that it seems to mend. The good turns' tries are
 * there already, so only that failure's own questions are paid for.
 */
export async function withAlsoMended(
  decision: Decision,
  others: OpenFailure[],
  gateFor: (failure: Failure) => Promise<Decision>,
): Promise<Decision> {
  const alsoMends: NonNullable<Decision["alsoMends"]> = [];
  for (const { id, failure } of decision.outcome === "survived" ? others : []) {
    if (!looksMended(failure, decision)) continue;
    const { outcome, reason, killedBy, coverage, cells } = await gateFor(failure);
    // Harm counts, whichever questions brought it to light.
    if (cells.some(({ status }) => status === "broke")) {
      const { coverage: _, ...rest } = decision;
      return { ...rest, outcome, reason, killedBy, confidence: 0, caveats: [] };
    }
    if (outcome === "survived" && coverage?.turnsNotFixed === 0) alsoMends.push({ failureId: id, reason });
  }
  return alsoMends.length > 0 ? { ...decision, alsoMends } : decision;
}
