import type { Verdict } from "@/lib/oracle/verdict";
import type { Played } from "@/lib/replay/play-turn";
import { answerFault } from "./answer-faults";
import { type Comparison, routeFaults, toolFaults } from "./conduct-faults";
import type { Try } from "./evidence";

/** Whether a replayed turn did what its case needs. A change of wording alone is no miss. */
export function assess(comparison: Comparison, played: Played, verdict: Verdict): Try {
  const { turn } = played;
  const answer = answerFault(comparison.subject, turn, verdict);
  const faults = [...(answer ? [answer] : []), ...toolFaults(comparison, turn), ...routeFaults(comparison, played)];
  if (faults.length > 0) {
    const reason = faults.map((fault) => fault.reason).join(" ");
    return { result: "miss", misses: faults.map(({ miss }) => miss), reason, turn };
  }
  if (verdict.outcome === "inconclusive") return { result: "inconclusive", reason: verdict.reasoning, turn };
  return { result: "pass", checked: verdict.checked, reason: verdict.reasoning, turn };
}
