import type { Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Played } from "@/lib/engine/replay/play-turn";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { answerFault } from "./answer-faults";
import type { Case } from "./cases";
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
  if (verdict.outcome === "inconclusive" && statesWhatItDid(comparison.subject, turn, verdict)) {
    return {
      result: "pass",
      checked: false,
      reason: "Nothing can confirm its values, but they are the ones it gave before.",
      turn,
    };
  }
  if (verdict.outcome === "inconclusive") return { result: "inconclusive", reason: verdict.reasoning, turn };
  return { result: "pass", checked: verdict.checked, reason: verdict.reasoning, turn };
}

/** Many agents keep their facts in their prompts alone. A reply that states the same ones is no worse than it was. */
function statesWhatItDid({ kind, recorded, verdict: before }: Case, turn: Turn, now: Verdict): boolean {
  if (kind !== "passing" || before.outcome !== "inconclusive" || now.decidedBy !== "values") return false;
  const [was, is] = [findValues(recorded.reply), findValues(turn.reply)];
  return (
    was.length > 0 && was.length === is.length && was.every((value, index) => sameValue(value, is[index] ?? value))
  );
}
