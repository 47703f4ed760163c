import { isRight, type Verdict } from "@/lib/engine/check/verdict";
import type { CallStatus } from "@/lib/store/generated/enums";

/** Of a call, or of one turn. It is correct only when something in it was checked, and nothing was left out. */
export function statusOfVerdicts(verdicts: Verdict[]): CallStatus {
  if (verdicts.some(({ outcome }) => outcome === "fail")) return "wrong";
  if (verdicts.some(({ outcome }) => outcome === "inconclusive")) return "inconclusive";
  if (!verdicts.some(({ checked }) => checked)) return "nothing_to_check";
  const claiming = verdicts.filter(({ checked, unchecked }) => checked || unchecked.length > 0);
  return claiming.every(isRight) ? "correct" : "partly_checked";
}
