import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { ReplayMatrix } from "@/components/replay/replay-matrix";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/store/views/candidate-view";
import type { FailureView } from "@/lib/store/views/failure-view";
import type { RepairView } from "@/lib/store/views/repair-view";
import { ActionBar } from "./action-bar";
import { CandidateCard } from "./candidate-card";
import { RepairFacts } from "./repair-facts";
import { NoSurvivor, RepairStatus } from "./repair-status";
import { RunAgain } from "./run-again";

type Props = { view: FailureView; repair: RepairView<CandidateView> };

export function RepairReview({ view: { failure, agent, workflow, repairs }, repair }: Props): ReactNode {
  const address = useAddress();
  const { round } = repair;
  const candidates = round?.candidates ?? [];
  const recommended = candidates[round?.recommended ?? -1];
  const chosen =
    candidates.find(({ letter }) => letter === address.get("candidate")) ??
    candidates.find(({ isLive }) => isLive) ??
    recommended ??
    candidates[0];
  const names = Object.fromEntries(workflow.nodes.map(({ id, data }) => [id, data.name]));
  const aside = (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <RepairFacts repair={repair} repairs={repairs} />
      {!["resolved", "repairing", "cleared"].includes(failure.status) && (
        <RunAgain repair={repair} failureId={failure.id} live={agent.live} />
      )}
    </div>
  );
  return (
    <>
      <Section title="Patches" aside={aside}>
        <RepairStatus repair={repair} live={agent.live} settled={failure.status === "resolved"}>
          <NoSurvivor repair={repair} />
        </RepairStatus>
        {round?.memoryNotice && <Notice>{round.memoryNotice}</Notice>}
        <div className="grid gap-4 lg:grid-cols-3">
          {candidates.map((candidate) => (
            <CandidateCard
              key={candidate.id}
              candidate={candidate}
              running={repair.job?.active ?? false}
              recommended={round && candidate === recommended && !candidate.promotionBlocker ? round.reason : null}
              chosen={candidate === chosen}
              onChoose={() => address.set({ candidate: candidate.letter })}
            />
          ))}
        </div>
      </Section>
      {round && round.cases.length > 0 && <ReplayMatrix repair={repair} round={round} names={names} />}
      {chosen && <ActionBar key={chosen.id} candidate={chosen} live={agent.live} />}
    </>
  );
}
