import clsx from "clsx";
import { Download, Radio } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { WatchStatus } from "@/components/automation/watch-status";
import { decidedIn, GoalCounts, GoalShare } from "@/components/goals/goal-counts";
import { NOT_REPRODUCED } from "@/components/replay/findings";
import { PromotedFixes, UndidFixes } from "@/components/together/version-fixes";
import { Badge } from "@/components/ui/badge";
import { Button, buttonClass } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import type { TimelineRow } from "@/lib/features/release/timeline-view";
import { percent } from "@/lib/features/stats/wording";
import { downloadPath } from "./release-notice";
import { RollBackButton, type RollingBack } from "./roll-back";

const PLACES_NAMED = 3;

function Origin({ version: { promoted, release, isFile } }: { version: TimelineRow }): ReactNode {
  if (release?.editId) {
    return (
      <Link href={`/edits/${release.editId}`} className="link">
        {promoted.length > 0 ? "The replay before this release" : "One fix taken out"}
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
  if (promoted.length > 0) return null;
  if (release) return "Rollback";
  return isFile ? "Imported from a file" : "Published in Dograh";
}

function placesOf(places: string[]): string {
  if (places.length === 0) return "No prompt or route changed";
  const more = places.length - PLACES_NAMED;
  return `Changed ${places
    .slice(0, PLACES_NAMED)
    .map((place) => `“${place}”`)
    .join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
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
        {release?.reproduced === false && <Badge {...NOT_REPRODUCED} />}
        <span className="text-[13px] text-muted max-sm:basis-full sm:ml-auto">{rateOf(version.calls)}</span>
      </div>
      {promoted.length > 0 && <PromotedFixes fixes={promoted} agentId={agentId} isLive={isLive} />}
      <p className="mt-1 text-[13px] empty:hidden">
        <Origin version={version} />
        {release?.why && (
          <span className="text-muted">
            {(release.editId || promoted.length === 0) && " · "}
            {release.why}
          </span>
        )}
      </p>
      <UndidFixes fixes={version.undid} />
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
    </li>
  );
}
