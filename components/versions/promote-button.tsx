import type { ReactNode } from "react";
import { replayOnLiveAction } from "@/app/actions/jobs";
import { promoteAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { PromoteControl } from "./promote-control";
import { READ_ONLY } from "./roll-back";
import { useRelease } from "./use-release";

/** What promoting would do, or why it cannot be done. */
export function PromotionNote({ candidate }: { candidate: CandidateView }): ReactNode {
  const { agentId, promotionBlocker, awaitedUploads, decision, rolledBackIn } = candidate;
  const live = useView("live", { agentId }).data;
  if (promotionBlocker || !live) return promotionBlocker;
  if (live.readOnly) return READ_ONLY;
  const effect = live.connected
    ? "Promoting publishes it in Dograh, and the next caller hears it."
    : "Promoting gives you a file to import in Dograh.";
  const files = awaitedUploads.join(", ");
  const withFiles = live.connected
    ? `Promoting first shows what it uploads of ${files}, if Dograh lacks that.`
    : `Upload ${files} to Dograh first.`;
  return (
    <>
      {rolledBackIn !== null && `It was live before, and was rolled back in v${rolledBackIn}. `}
      {decision?.unreproduced &&
        "The failure did not come back in replay: this patch broke nothing, but is not known to fix anything. "}
      {files ? withFiles : effect}
    </>
  );
}

function ReplayOnLive({ repairId, live, onDone }: { repairId: string; live: number; onDone(): void }): ReactNode {
  const address = useAddress();
  const replay = useAction(replayOnLiveAction, () => {
    address.set({ repair: null, round: null });
    onDone();
  });
  return (
    <>
      <Button look="primary" pending={replay.pending} onClick={() => replay.run(repairId)}>
        Replay on v{live}
      </Button>
      <div className="basis-full empty:hidden">
        <Problem error={replay.error} />
      </div>
    </>
  );
}

export function PromoteButton({ candidate, live }: { candidate: CandidateView; live: number }): ReactNode {
  const { id: candidateId, agentId, repairId, promotionBlocker, awaitedUploads } = candidate;
  const agent = useView("live", { agentId }).data;
  const connected = agent?.connected ?? false;
  const release = useRelease(agentId, promoteAction, () => {
    // The release's file is offered at the top of the page.
    if (!connected) window.scrollTo({ top: 0 });
  });
  if (!useCan("release")) return null;
  return (
    <PromoteControl
      release={release}
      live={live}
      isLive={candidate.isLive}
      disabled={promotionBlocker !== null || !agent || agent.readOnly}
      byHand={connected ? [] : awaitedUploads}
      onPromote={(documentIds) => release.run({ candidateId, seenLive: live, documentIds })}
      whenMoved={(number) => <ReplayOnLive repairId={repairId} live={number} onDone={release.close} />}
    />
  );
}
