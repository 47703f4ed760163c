import type { Outcome } from "./evidence";

export const OUTCOME_WORDS: Record<Outcome, string> = {
  survived: "passed replay",
  rejected: "rejected by replay",
  inconclusive: "not enough evidence",
};
