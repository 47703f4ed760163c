import { groupedBy } from "@/lib/base/grouped-by";
import type { Failure } from "@/lib/engine/blame/failure";
import { sentencesOf } from "@/lib/engine/values/clauses";
import type { Case } from "./cases";
import type { Decision } from "./evidence";
import type { Entry } from "./plan";
/** `id` is the caller's own name for it. */
export type OpenFailure = { id: string; failure: Failure };

/** Its turns were replayed only to see that they get no worse. Those that all came out right are worth a closer look. */
function looksMended({ turns }: Failure, { failing }: Entry, { cells }: Decision): boolean {
  const byCall = groupedBy(turns, ({ callId }) => callId);
  // A turn that misrouted the call stands for a later one, and has that one's cause.
  const isItsOwn = ({ callId, findings, cause }: Case): boolean =>
    byCall.get(callId)?.some(({ turn }) => findings[turn]?.blame?.cause === cause) ?? false;
  const ids = new Set(failing.flatMap(({ subject }) => (isItsOwn(subject) ? subject.id : [])));
  const statuses = cells.flatMap(({ caseId, status }) => (ids.has(caseId) ? status : []));
  return statuses.includes("fixed") && !statuses.includes("still_wrong");
}

/**
 * Takes a survivor through the whole gate for each other failure that it seems to mend. The good turns' tries are
 * there already, so only that failure's own questions are paid for.
 */
export async function withAlsoMended(
  entry: Entry,
  decision: Decision,
  others: OpenFailure[],
  gateFor: (failure: Failure) => Promise<Decision>,
): Promise<Decision> {
  const alsoMends: NonNullable<Decision["alsoMends"]> = [];
  for (const { id, failure } of decision.outcome === "survived" ? others : []) {
    if (!looksMended(failure, entry, decision)) continue;
    const { outcome, reason, killedBy, coverage, cells } = await gateFor(failure);
    // Harm counts, whichever questions brought it to light.
    if (cells.some(({ status }) => status === "broke")) {
      const { coverage: _, ...rest } = decision;
      return { ...rest, outcome, reason, killedBy, confidence: 0, caveats: [] };
    }
    if (outcome === "survived" && coverage?.turnsNotFixed === 0)
      alsoMends.push({ failureId: id, reason: sentencesOf(reason)[0]?.text ?? reason });
  }
  return alsoMends.length > 0 ? { ...decision, alsoMends } : decision;
}
