import { Scissors } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { replayWithoutFixAction, takeFixOutAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { ReleaseOutcome } from "@/components/versions/release-outcome";
import { READ_ONLY } from "@/components/versions/roll-back";
import { useRelease } from "@/components/versions/use-release";
import type { Removal } from "@/lib/features/repair/edits";

type Props = { repairId: string; removal: Removal; seenLive: number; outdated: boolean };

/** Releases the live version without one fix, once that has passed replay. */
export function RemovalBar({ repairId, removal, seenLive, outdated }: Props): ReactNode {
  const { agentId, candidateId, blocker, isHeld } = removal;
  const router = useRouter();
  const live = useView("live", { agentId }).data;
  const toVersions = (): void => router.push(`/agents/${agentId}/versions`);
  const release = useRelease(agentId, takeFixOutAction, toVersions);
  const again = useAction(replayWithoutFixAction, (id) => router.push(`/edits/${id}`));
  const obstacle = blocker ?? (live?.readOnly ? READ_ONLY : null);
  const replayOn = (number: number): ReactNode => (
    <Button pending={again.pending} onClick={() => again.run({ agentId, candidateId })}>
      Replay on v{number}
    </Button>
  );
  if (!useCan("release")) return null;
  return (
    <section aria-label="Release" className="panel flex flex-wrap items-center gap-2 px-4 py-3">
      <p className="min-w-0 flex-1 basis-72 text-[13px] text-muted">
        {obstacle ??
          "Later changes stay. The failures that this fix resolved reopen, and their wrong answers may come back."}
      </p>
      {outdated && isHeld && replayOn(seenLive)}
      <Button
        look="primary"
        disabled={obstacle !== null || !live}
        pending={release.pending}
        onClick={() => release.run({ repairId, seenLive })}
      >
        <Scissors /> Take it out{isHeld && ` as v${seenLive + 1}`}
      </Button>
      <ReleaseOutcome release={release} failure="Not taken out" whenMoved={replayOn} />
      <div className="basis-full empty:hidden">
        <Problem error={again.error} />
      </div>
    </section>
  );
}
