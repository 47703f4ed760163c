import type { ClaimModel, ClaimOdds, ClaimQuestion } from "./claim-model";
import { ModelError } from "./errors";

/** What a model made of one claim, kept so that its calls can be shown with no download. */
export type Weighed = ClaimQuestion & { odds: ClaimOdds };

export function recordedClaims(name: string, record: Weighed[]): ClaimModel {
  return {
    name,
    concurrency: 1,
    async weigh({ passage, claim }) {
      const found = record.find((each) => each.passage === passage && each.claim === claim);
      if (found) return found.odds;
      throw new ModelError("request", "The recording does not hold this claim.");
    },
  };
}
