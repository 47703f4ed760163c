import clsx from "clsx";
import { Download, Radio, Scissors } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { replayWithoutFixAction } from "@/app/actions/release";
import { WatchStatus } from "@/components/automation/watch-status";
import { useAction } from "@/components/data/use-action";
import { decidedIn, GoalCounts, GoalShare } from "@/components/goals/goal-counts";
import { NOT_REPRODUCED } from "@/components/replay/findings";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button, buttonClass } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import type { TimelineRow } from "@/lib/features/release/timeline-view";
import { percent } from "@/lib/features/stats/wording";
import { downloadPath } from "./release-notice";
import { RollBackButton, type RollingBack } from "./roll-back";

const PLACES_NAMED = 3;

function Origin({ version: { promoted, release, isFile } }: { version: TimelineRow }): ReactNode {
  if (promoted) {
    return (
      <Link href={promoted.href} className="link">
        {promoted.title}: {promoted.failureTitle}
      </Link>
    );
  }
  if (release?.editId) {
    return (
      <Link href={`/edits/${release.editId}`} className="link">
        One fix taken out
      </Link>
    );
  }
  if (release?.replacedFor) {
    return (
      <Link href={`/failures/${release.replacedFor}`} className="link">
        Stale document replaced
      </Link>
    );
  }
  if (release) return "Rollback";
  return isFile ? "Imported from a file" : "Published in Dograh";
}

function placesOf(places: string[]): string {
  if (places.length === 0) return "No prompt or route changed";
  const more = places.length - PLACES_NAMED;
  return `Changed ${places.slice(0, PLACES_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

function rateOf({ wrong, checked }: TimelineRow["calls"]): string {
  if (checked === 0) return "No real call checked";
  const counts = `${formatNumber(wrong)} of ${counted(checked, "call")} wrong`;
  const rate = percent(wrong, checked);
  return rate ? `${rate} · ${counts}` : counts;
}

type RowProps = { version: TimelineRow; rollingBack: RollingBack; compared: boolean; onCompare(from: number): void };

export function VersionRow({ version, rollingBack, compared, onCompare }: RowProps): ReactNode {
  const { live } = rollingBack;
  const { number, release, promoted, previous } = version;
  const { agentId } = live;
  const router = useRouter();
  const takeOut = useAction(replayWithoutFixAction, (id) => router.push(`/edits/${id}`));
  const mayRelease = useCan("release");
  const isLive = number === live.number;
  return (
    <li aria-label={`v${number}`} className={clsx("relative py-3 pr-3 pl-10", compared && "bg-raised/50")}>
      <span className="absolute inset-y-0 left-5 w-px bg-line-strong" />
      <span className={clsx("absolute top-4.5 left-4 size-[9px] rounded-full", isLive ? "bg-good" : "bg-muted")} />
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="font-semibold">
          v{number}
          {release?.restores && `, restores v${release.restores}`}
        </h3>
        {isLive && <Badge tone="good" icon={Radio} label="Live" />}
        {promoted?.reproduced === false && <Badge {...NOT_REPRODUCED} />}
        <span className="text-[13px] text-muted max-sm:basis-full sm:ml-auto">{rateOf(version.calls)}</span>
      </div>
      <p className="mt-1 text-[13px]">
        <Origin version={version} />
        {release?.why && <span className="text-muted"> · {release.why}</span>}
      </p>
      <p className="text-[13px] text-muted">
        {release && `${release.by}${release.automatic ? ", automatically" : ""} · `}
        <Time iso={version.createdAt} />
        {previous && ` · ${placesOf(previous.places)}`}
      </p>
      {version.goal && decidedIn(version.goal) > 0 && (
        <p className="text-[13px] wrap-anywhere text-muted">
          {version.goal.name}:{" "}
          <span className="font-medium text-ink">
            <GoalShare of={version.goal} />
          </span>{" "}
          · <GoalCounts of={version.goal} />
        </p>
      )}
      {version.watch && (
        <div className="mt-1.5">
          <WatchStatus watch={version.watch} />
        </div>
      )}
      <div className="mt-1.5 -ml-3 flex flex-wrap items-center gap-y-1 empty:hidden">
        {previous && (
          <Button look="quiet" aria-label={`Show the changes of v${number}`} onClick={() => onCompare(previous.number)}>
            Show the changes
          </Button>
        )}
        {isLive && release && previous && (
          <RollBackButton look="quiet" of={rollingBack} to={previous.number} why="Undo">
            Undo
          </RollBackButton>
        )}
        {!version.equalsLive && (
          <RollBackButton look="quiet" of={rollingBack} to={number}>
            Restore v{number}
          </RollBackButton>
        )}
        {mayRelease && promoted && version.fixIsLive && !isLive && (
          <Button
            look="quiet"
            pending={takeOut.pending}
            onClick={() => takeOut.run({ agentId, candidateId: promoted.candidateId })}
          >
            <Scissors /> Take this fix out
          </Button>
        )}
        {!live.connected && (
          <a
            href={downloadPath(agentId, number)}
            download
            aria-label={`File of v${number}`}
            className={buttonClass("quiet")}
          >
            <Download /> File
          </a>
        )}
      </div>
      <Problem error={takeOut.error} />
    </li>
  );
}
