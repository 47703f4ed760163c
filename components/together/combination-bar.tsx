import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { promoteTogetherAction, replayTogetherAction } from "@/app/actions/together";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { PromoteControl } from "@/components/versions/promote-control";
import { READ_ONLY } from "@/components/versions/roll-back";
import { useRelease } from "@/components/versions/use-release";
import type { Combination } from "@/lib/features/release/combination";

type Props = { repairId: string; combination: Combination; seenLive: number };

/** Releases patches as one version, once they have passed replay together. */
export function CombinationBar({ repairId, combination, seenLive }: Props): ReactNode {
  const { agentId, members, awaitedUploads, blocker, isLive, isOutdated, releasesItself, releaseProblem } = combination;
  const router = useRouter();
  const live = useView("live", { agentId }).data;
  const connected = live?.connected ?? false;
  const release = useRelease(agentId, promoteTogetherAction, () => router.push(`/agents/${agentId}/versions`));
  const again = useAction(replayTogetherAction, (id) => router.push(`/edits/${id}`));
  const candidateIds = members.map(({ candidateId }) => candidateId);
  const replayOn = (number: number): ReactNode => (
    <Button pending={again.pending} onClick={() => again.run({ agentId, candidateIds })}>
      Replay on v{number}
    </Button>
  );
  const waits =
    releasesItself && !isLive ? "It goes live by itself if it passes. Cancel the replay to stop that." : null;
  const obstacle = waits ?? blocker ?? (live?.readOnly ? READ_ONLY : null);
  const effect = connected
    ? "Promoting publishes one version in Dograh, and the next caller hears it."
    : "Promoting gives you one file to import in Dograh.";
  if (!useCan("release")) return null;
  return (
    <section aria-label="Release" className="panel flex flex-wrap items-center gap-2 px-4 py-3">
      <p className="min-w-0 flex-1 basis-72 text-[13px] text-muted">
        {releaseProblem && !isLive && <span className="text-warn">Not put back. {releaseProblem} </span>}
        {obstacle ?? effect}
      </p>
      {isOutdated && !isLive && replayOn(seenLive)}
      <PromoteControl
        release={release}
        live={seenLive}
        isLive={isLive}
        disabled={obstacle !== null || !live}
        byHand={connected ? [] : awaitedUploads}
        onPromote={(documentIds) => release.run({ repairId, seenLive, documentIds })}
        whenMoved={replayOn}
      />
      <div className="basis-full empty:hidden">
        <Problem error={again.error} />
      </div>
    </section>
  );
}
