import { CircleCheck, Hourglass, RotateCcw, TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Status } from "@/components/ui/badge";
import { describeWatch } from "@/lib/features/automation/watch/wording";
import type { WatchView } from "@/lib/features/release/watch-view";

const STATUSES: Record<WatchView["state"], Status> = {
  too_early: { label: "Too early to tell", tone: "neutral", icon: Hourglass },
  holding: { label: "Holding", tone: "good", icon: CircleCheck },
  failure_back: { label: "The failure is back", tone: "warn", icon: RotateCcw },
  worse: { label: "Worse", tone: "bad", icon: TrendingUp },
};

/** How a version fares on real calls, against the one before it. */
export function WatchStatus({ watch }: { watch: WatchView | null | undefined }): ReactNode {
  if (!watch) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-[13px] text-muted">
      <Badge {...STATUSES[watch.state]} />
      <span>{describeWatch(watch)}</span>
      {watch.problem && (
        <p className="basis-full text-bad">Regraft has not been able to roll it back. {watch.problem}</p>
      )}
    </div>
  );
}
