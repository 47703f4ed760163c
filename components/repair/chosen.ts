import { useState } from "react";
import { useAddress } from "@/components/data/use-address";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import type { RoundView } from "@/lib/features/review/repair-view";

export function recommendedIn(round: RoundView<CandidateView> | null | undefined): CandidateView | undefined {
  const best = round?.candidates[round.recommended ?? -1];
  return best?.rolledBackIn === null ? best : undefined;
}

/** The patch that the address names, or else the one that most deserves a look. */
export function chosenIn(
  round: RoundView<CandidateView> | null | undefined,
  letter: string | null,
): CandidateView | undefined {
  const candidates = round?.candidates ?? [];
  const open = candidates.filter(({ promotionBlocker }) => promotionBlocker === null);
  return (
    candidates.find((candidate) => candidate.letter === letter) ??
    candidates.find(({ isLive }) => isLive) ??
    open.find(({ review }) => review?.judgement === "approved") ??
    [recommendedIn(round), ...open].find((each) => each && open.includes(each) && each.rolledBackIn === null) ??
    recommendedIn(round) ??
    candidates.find(({ rolledBackIn }) => rolledBackIn !== null) ??
    candidates[0]
  );
}

/** The address follows a moment later, and a quick Y after 2 must not approve the patch chosen before. */
export function useChosenLetter(): [string | null, (letter: string) => void] {
  const address = useAddress();
  const [picked, setPicked] = useState<string | null>(null);
  if (picked !== null && picked === address.get("candidate")) setPicked(null);
  return [
    picked ?? address.get("candidate"),
    (candidate) => {
      setPicked(candidate);
      address.set({ candidate });
    },
  ];
}
