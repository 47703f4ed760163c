import { RefreshCw, ScanSearch } from "lucide-react";
import { type ReactNode, useState } from "react";
import { replayMoreAction, replayOnLiveAction, startRepairAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { RepairView } from "@/lib/features/review/repair-view";
import type { ActionResult } from "@/lib/server/request";
import { Estimate } from "./estimate";
import { ThreeMore } from "./three-more";

type RunProps = {
  label: string;
  about: string;
  failureId: string;
  thorough?: boolean;
  primary?: boolean;
  start(): Promise<ActionResult<unknown>>;
  stayOn?: string;
};

/** Shows what a run does and takes before it starts. Afterwards the page shows the newest repair, or `stayOn`. */
function RunButton({ label, about, failureId, thorough, primary, start, stayOn }: RunProps): ReactNode {
  const address = useAddress();
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const run = useAction(async () => {
    const result = await start();
    if (!("error" in result)) address.set({ repair: stayOn ?? null, round: null, candidate: null });
    return result;
  }, close);
  return (
    <>
      <Button look={primary ? "primary" : "plain"} onClick={() => setAsking(true)}>
        {thorough ? <ScanSearch /> : <RefreshCw />} {label}
      </Button>
      {asking && (
        <Dialog title={label} onClose={close}>
          <p>{about}</p>
          <Estimate failureId={failureId} thorough={thorough} />
          <Problem error={run.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={close}>Cancel</Button>
            <Button look="primary" pending={run.pending} onClick={() => run.run(undefined)}>
              Start
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function RunAgain({
  repair,
  failureId,
  live,
}: {
  repair: RepairView;
  failureId: string;
  live: number;
}): ReactNode {
  const { id, outdated, stale, thorough, otherModel, replayBlocker, round, rounds } = repair;
  const hasPatches = round?.number === rounds.at(-1) && Boolean(round?.candidates.length);
  return (
    <>
      {hasPatches && outdated && (
        <RunButton
          primary
          thorough={thorough}
          label={`Replay on v${live}`}
          failureId={failureId}
          start={() => replayOnLiveAction(id)}
          about={`Replays the same patches on v${live}, together with the fixes that are in it. A patch whose text v${live} has changed is left out. Earlier tries are reused where they still apply, so it may cost less than the estimate.`}
        />
      )}
      {hasPatches && !outdated && stale && (
        <RunButton
          primary
          thorough={thorough}
          label="Replay again"
          failureId={failureId}
          start={() => replayOnLiveAction(id)}
          about="Replays the same patches as things stand today, as a new repair. Earlier tries are reused where they still apply. This repair is kept."
        />
      )}
      {hasPatches && !replayBlocker && (!thorough || otherModel) && (
        <RunButton
          thorough
          label="Replay more"
          failureId={failureId}
          stayOn={otherModel ? undefined : id}
          start={() => replayMoreAction(id)}
          about={
            otherModel
              ? "Gives the same patches a thorough replay, with more tries, on today's model. That makes a new repair, and this one is kept."
              : "Gives the same patches a thorough replay, with more tries. Its results replace these. Earlier tries are reused, so it may cost less than the estimate."
          }
        />
      )}
      <RunButton
        label="Repair again"
        failureId={failureId}
        start={() => startRepairAction(failureId)}
        about={`Writes new patches for v${live} and replays them. This repair is kept.`}
      />
      <ThreeMore failureId={failureId} />
    </>
  );
}
