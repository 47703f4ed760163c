import type { ReactNode } from "react";
import { Choices } from "@/components/ui/choices";
import { useShortcut } from "@/components/ui/shortcuts";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import type { RepairView } from "@/lib/features/review/repair-view";
import { CandidateCard } from "./candidate-card";
import { recommendedIn } from "./chosen";
import { SplitDiff } from "./split-diff";

type Props = {
  repair: RepairView<CandidateView>;
  chosen: CandidateView;
  split: boolean;
  /** Shown in the chosen patch's card. */
  editor: ReactNode;
  onChoose(letter: string): void;
};

/** Three columns, or on a narrow screen one at a time. */
export function Candidates({ repair: { round, job, hint }, chosen, split, editor, onChoose }: Props): ReactNode {
  const candidates = round?.candidates ?? [];
  const isRecommended = (candidate: CandidateView): boolean =>
    candidate === recommendedIn(round) && !candidate.promotionBlocker;
  useShortcut("1, 2, 3", "Choose a patch", ({ key }) => {
    const candidate = candidates[Number(key) - 1];
    if (candidate) onChoose(candidate.letter);
  });
  return (
    <>
      <div className="lg:hidden">
        <Choices
          label="Patch"
          options={candidates.map(({ letter }) => [letter, `Patch ${letter}`])}
          value={chosen.letter}
          onChange={onChoose}
        />
      </div>
      <div className="grid grid-cols-1 gap-x-4 lg:grid-cols-3">
        {candidates.map((candidate) => (
          <CandidateCard
            key={candidate.id}
            candidate={candidate}
            running={job?.active ?? false}
            recommended={isRecommended(candidate) ? (round?.reason ?? null) : null}
            passedOver={candidates.some(({ isLive }) => isLive)}
            hinted={Boolean(hint)}
            split={split}
            chosen={candidate === chosen}
            onChoose={() => onChoose(candidate.letter)}
            editor={candidate === chosen && editor}
          />
        ))}
      </div>
      {split && !editor && <SplitDiff candidate={chosen} />}
    </>
  );
}
