import clsx from "clsx";
import type { ReactNode } from "react";
import { useSplit } from "@/components/diff/use-split";
import { warningsOf } from "@/components/replay/caveats";
import { useShortcut } from "@/components/ui/shortcuts";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import type { RepairView } from "@/lib/features/review/repair-view";
import { CandidateBody } from "./candidate-body";
import { CandidateCard } from "./candidate-card";
import { recommendedIn } from "./chosen";

type Props = {
  repair: RepairView<CandidateView>;
  chosen: CandidateView;
  comparing: boolean;
  /** Shown in the chosen patch's card. */
  editor: ReactNode;
  onChoose(letter: string): void;
};

/** A row for each patch, of which the chosen one is open. To compare them, three open columns. */
export function Candidates({ repair: { round, job, hint }, chosen, comparing, editor, onChoose }: Props): ReactNode {
  const [split, setSplit] = useSplit();
  useShortcut("s", "Show before and after, or one text", () => setSplit(!split), !comparing);
  useShortcut("1, 2, 3", "Choose a patch", ({ key }) => {
    const candidate = round?.candidates[Number(key) - 1];
    if (candidate) onChoose(candidate.letter);
  });
  return (
    <div className={clsx("grid grid-cols-1 gap-y-2", comparing && "lg:grid-cols-3 lg:gap-x-4 lg:gap-y-0")}>
      {round?.candidates.map((candidate) => {
        const isChosen = candidate === chosen;
        const recommended = candidate === recommendedIn(round) && !candidate.promotionBlocker;
        const warnings = warningsOf(candidate, round);
        // Those of the patch that can be promoted stand beside that button.
        const ownWarnings = comparing || candidate.promotionBlocker !== null ? warnings : [];
        return (
          <CandidateCard
            key={candidate.id}
            candidate={candidate}
            running={job?.active ?? false}
            recommended={recommended}
            passedOver={round.candidates.some(({ isLive }) => isLive)}
            warnings={warnings.length}
            isColumn={comparing}
            chosen={isChosen}
            onChoose={() => onChoose(candidate.letter)}
          >
            {(isChosen && editor) ||
              ((isChosen || comparing) && (
                <CandidateBody
                  candidate={candidate}
                  whyRecommended={recommended ? round.reason : null}
                  warnings={ownWarnings}
                  hinted={Boolean(hint)}
                  layout={comparing ? null : { split, setSplit }}
                />
              ))}
          </CandidateCard>
        );
      })}
    </div>
  );
}
