import type { ClaimOdds, ClaimQuestion } from "@/lib/engine/models/claim-model";
import type { Prompt } from "./chat-ml";
import type { Sampler } from "./sampler";

const TASK = "You compare a claim with a passage. Reply with one word: agrees, contradicts or unrelated.";

/** The verdict is read from the odds of the reply's first word, so nothing has to be written. */
export async function weighClaim({ passage, claim }: ClaimQuestion, sampler: Sampler): Promise<ClaimOdds> {
  const prompt: Prompt = {
    turns: [
      { role: "system", text: TASK },
      { role: "user", text: `Passage:\n${passage}\n\nClaim: ${claim}` },
    ],
    opening: "Verdict:",
  };
  const chanceOf = await sampler.chances(prompt);
  return {
    agrees: chanceOf(" agrees", " Agrees"),
    contradicts: chanceOf(" contradicts", " Contradicts", " disagrees"),
    unrelated: chanceOf(" unrelated", " Unrelated"),
  };
}
