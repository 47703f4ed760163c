import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { AskDialog } from "@/components/ask/ask-dialog";
import { AutomaticHolds } from "@/components/automation/automatic-holds";
import { useAddress } from "@/components/data/use-address";
import { useSplit } from "@/components/diff/use-split";
import { ReplayMatrix } from "@/components/replay/replay-matrix";
import { useCan } from "@/components/shell/person";
import { Choices } from "@/components/ui/choices";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import { useShortcut } from "@/components/ui/shortcuts";
import { letterOf } from "@/lib/base/wording";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import type { RepairView } from "@/lib/features/review/repair-view";
import { ActionBar } from "./action-bar";
import { Candidates } from "./candidates";
import { chosenIn, useChosenLetter } from "./chosen";
import { OtherRepair } from "./other-repair";
import { PatchEditor } from "./patch-editor";
import { RepairFacts } from "./repair-facts";
import { NonePassed, RepairStatus } from "./repair-status";
import { RunAgain } from "./run-again";
import { SPLIT_DIFF } from "./split-diff";

const LAYOUTS: [boolean, string][] = [
  [false, "Unified"],
  [true, "Split"],
];

type Shown = RepairView<CandidateView>;

export function RepairReview({ view, repair: latest }: { view: FailureView; repair: Shown }): ReactNode {
  const { failure, agent, evidence, names, repairs } = view;
  const address = useAddress();
  const [letter, choose] = useChosenLetter();
  const [split, setSplit] = useSplit();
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
  useShortcut("s", "Split or unified diff", () => showSplit(!split));

  function showSplit(next: boolean): void {
    flushSync(() => setSplit(next));
    // It opens below the cards, which may be out of sight.
    document.getElementById(SPLIT_DIFF)?.scrollIntoView({ block: "nearest" });
  }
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
      {chosen && <Choices label="Diff" options={LAYOUTS} value={split} onChange={showSplit} />}
      {canRun && <RunAgain repair={repair} failureId={failure.id} live={agent.live} />}
    </div>
  );
  return (
    <>
      <Section title="Patches" aside={aside}>
        <RepairStatus repair={repair} live={agent.live} settled={failure.status === "resolved"}>
          {round?.number === repair.rounds.at(-1) && <NonePassed repair={repair} />}
        </RepairStatus>
        <OtherRepair shown={repair.id} repairs={repairs} />
        {chosen && (
          <Candidates
            repair={repair}
            chosen={chosen}
            split={split}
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
      {round && round.cases.length > 0 && <ReplayMatrix repair={repair} round={round} names={names} />}
      {chosen && (
        <ActionBar
          ref={bar}
          view={view}
          candidate={chosen}
          editing={editing !== null}
          onEdit={canRun && chosen.replacedBy === null ? () => setEditing({ repair, letter: chosen.letter }) : null}
        />
      )}
      {chosen && <AskDialog agentId={agent.id} candidate={chosen} question={question} />}
    </>
  );
}
