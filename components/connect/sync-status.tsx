import type { ReactNode } from "react";
import { includeTestsAction, measureRoutesAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import { counted, formatNumber } from "@/lib/base/wording";
import type { LinkView } from "@/lib/features/sync/connections-view";
import { standInNote } from "./stand-in";

const NOT_IN = [
  ["awaiting_log", "with no log yet"],

  ["editor_test", "from tests in the editor"],
  ["no_log", "that never got a log"],
  ["unknown_version", "of an unknown version"],
  ["not_kept", "deleted or too old to keep"],
  ["unreadable", "that could not be read"],
] as const;

export const isImporting = ({ syncedAt, problem, runs }: LinkView): boolean =>
  problem === null && (syncedAt === null || (runs.waiting ?? 0) > 0);

function Progress({ runs }: { runs: LinkView["runs"] }): ReactNode {
  const total = Object.values(runs).reduce((sum, each) => sum + each, 0);
  const done = total - (runs.waiting ?? 0);
  return (
    <div className="space-y-1.5 text-[13px] text-muted">
      <p>
        {done > 0
          ? `Importing calls: ${formatNumber(done)} of ${counted(total, "run")}`
          : `Finding calls: ${counted(total, "run")} so far`}
      </p>
      <div aria-hidden className="h-1 overflow-hidden rounded-full bg-line">
        <div className="h-full bg-accent transition-[width]" style={{ width: `${(100 * done) / (total || 1)}%` }} />
      </div>
    </div>
  );
}

function Counts({ link: { agentId, runs, checksTests } }: { link: LinkView }): ReactNode {
  const include = useAction(includeTestsAction);
  const leftOut = NOT_IN.flatMap(([state, why]) => (runs[state] ? `${counted(runs[state], "run")} ${why}` : []));
  return (
    <>
      <p className="text-[13px] text-muted">
        {counted(runs.imported ?? 0, "call")} imported.{leftOut.length > 0 && ` Left out: ${leftOut.join(", ")}.`}
        {checksTests && " Tests in the editor come in as simulated calls."}{" "}
        {(checksTests || Boolean(runs.editor_test)) && (
          <button type="button" className="link" onClick={() => include.run({ agentId, included: !checksTests })}>
            {checksTests ? "Leave new tests out" : "Check the editor's tests too"}
          </button>
        )}
      </p>
      <Problem error={include.error} />
    </>
  );
}

function StandIn({ link: { agentId, ownModel, playedBy, routes } }: { link: LinkView }): ReactNode {
  const measure = useAction(measureRoutesAction);
  const note = ownModel && standInNote(ownModel, playedBy);
  if (!note) return null;
  const { measured, isMeasuring, problem } = routes;
  const button = ownModel.name !== playedBy && (
    <Button pending={measure.pending || isMeasuring} onClick={() => measure.run(agentId)}>
      {measured ? "Compare again" : "Compare routes"}
    </Button>
  );
  return (
    <>
      <Notice tone="warn" action={button}>
        This agent {note}
        {measured &&
          ` That model took the real call's route in ${measured.same} of ${counted(measured.turns, "turn")}.`}
        {measured && measured.unplayed > 0 && ` ${measured.unplayed} more could not be played.`}
      </Notice>
      <Problem error={measure.error ?? problem} />
    </>
  );
}

/** What has come in for one agent, what has not, and how far replay can be trusted. */
export function SyncStatus({ link }: { link: LinkView }): ReactNode {
  return (
    <>
      {isImporting(link) ? <Progress runs={link.runs} /> : <Counts link={link} />}
      <Problem error={link.problem} />
      <StandIn link={link} />
    </>
  );
}
