import clsx from "clsx";
import dynamic from "next/dynamic";
import { type ReactNode, useRef, useState } from "react";
import { AutomaticHolds } from "@/components/automation/automatic-holds";
import { useAddress } from "@/components/data/use-address";
import { warningsOf } from "@/components/replay/caveats";
import { useCan } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import { letterOf } from "@/lib/base/wording";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import type { RepairView } from "@/lib/features/review/repair-view";
import { ActionBar } from "./action-bar";
import { Candidates } from "./candidates";
import { chosenIn, useChosenLetter } from "./chosen";
import { CompareButton, useComparing } from "./compare";
import { OtherRepair } from "./other-repair";
import { PatchEditor } from "./patch-editor";
import { RepairFacts } from "./repair-facts";
import { NonePassed, RepairStatus } from "./repair-status";
import { RunAgain } from "./run-again";

const ReplayMatrix = dynamic(async () => (await import("@/components/replay/replay-matrix")).ReplayMatrix, {
  ssr: false,
});
const AskDialog = dynamic(async () => (await import("@/components/ask/ask-dialog")).AskDialog, { ssr: false });

type Shown = RepairView<CandidateView>;

/** `children` stand between the patches and their replays. */
type Props = { view: FailureView; repair: Shown; children: ReactNode };

export function RepairReview({ view, repair: latest, children }: Props): ReactNode {
  const { failure, agent, evidence, names, repairs } = view;
  const address = useAddress();
  const [letter, choose] = useChosenLetter();
  const comparing = useComparing();
  // While a person types, what others do must not take their card away.
  const [editing, setEditing] = useState<{ repair: Shown; letter: string } | null>(null);
  const bar = useRef<HTMLElement>(null);
  const repair = editing?.repair ?? latest;
  const { round, hint } = repair;
  const chosen = chosenIn(round, editing?.letter ?? letter);
  const canRun =
    useCan("design") &&
    !["resolved", "repairing", "cleared"].includes(failure.status) &&
    !latest.job?.active &&
    !editing;
  function stopEditing(): void {
    setEditing(null);
    bar.current?.focus();
  }
  const editor = editing && chosen && (
    <PatchEditor
      candidate={chosen}
      onCancel={stopEditing}
      onSaved={({ repairId, position }) => {
        address.set({ repair: repairId, round: null, candidate: letterOf(position) });
        stopEditing();
      }}
    />
  );
  const question = evidence?.caller ? { callId: evidence.callId, text: evidence.caller } : undefined;
  const aside = (
    <div className="flex flex-wrap items-center gap-2">
      {round && round.candidates.length > 1 && <CompareButton />}
      {canRun && <RunAgain repair={repair} failureId={failure.id} live={agent.live} />}
    </div>
  );
  return (
    <>
      <div className={clsx("min-w-0 grow basis-full", !comparing && "lg:basis-1/2")}>
        <Section title="Patches" aside={aside}>
          <RepairStatus repair={repair} live={agent.live} settled={failure.status === "resolved"}>
            {round?.number === repair.rounds.at(-1) && <NonePassed repair={repair} />}
          </RepairStatus>
          <OtherRepair shown={repair.id} repairs={repairs} />
          {chosen && (
            <Candidates
              repair={repair}
              chosen={chosen}
              comparing={comparing}
              editor={editor}
              onChoose={(next) => !editing && choose(next)}
            />
          )}
          <AutomaticHolds repairId={repair.id} />
          {hint && <Notice>The hint for these patches: “{hint}”</Notice>}
          {round?.memoryNotice && <Notice>{round.memoryNotice}</Notice>}
          {!editing && (
            <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2 *:first:mr-auto">
              <RepairFacts repair={repair} repairs={repairs} />
            </div>
          )}
        </Section>
      </div>
      {round && chosen && (
        <ActionBar
          ref={bar}
          view={view}
          candidate={chosen}
          warnings={chosen.promotionBlocker === null ? warningsOf(chosen, round) : []}
          editing={editing !== null}
          onEdit={canRun && chosen.replacedBy === null ? () => setEditing({ repair, letter: chosen.letter }) : null}
        />
      )}
      <div className="flex min-w-0 basis-full flex-col gap-4 empty:hidden">
        {children}
        {round && round.cases.length > 0 && <ReplayMatrix repair={repair} round={round} names={names} />}
      </div>
      {chosen && address.get("ask") && <AskDialog agentId={agent.id} candidate={chosen} question={question} />}
    </>
  );
}
