import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { resumeAction } from "@/app/actions/jobs";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { RepairView } from "@/lib/features/review/repair-view";
import type { JobView } from "@/lib/features/shared/job-view";
import { useReplayAgain } from "./use-replay-again";

const STEPS = {
  reproducing: "Reproducing the failure",
  fixing: "Trying patches on the failure",
  replaying: "Replaying past calls",
};

function Progress({ repair: { round }, job }: { repair: RepairView; job: JobView }): ReactNode {
  // Only locating counts its work on the job. The gate counts on each candidate.
  if (job.progress?.work)
    return <JobProgress job={job} stage="Finding the root cause, as the calls do not say which node spoke" />;
  const steps = round?.candidates.flatMap(({ step }) => step ?? []) ?? [];
  const step = steps.find((each) => each.step === "replaying") ?? steps.at(-1);
  const preparing = round?.candidates.length ? "Choosing turns to replay" : "Writing patches";
  const work = step?.step === "replaying" ? step : null;
  return <JobProgress job={job} stage={step ? STEPS[step.step] : preparing} work={work} />;
}

function Stopped({ repair, job }: { repair: RepairView; job: JobView }): ReactNode {
  const resume = useReplayAgain(resumeAction);
  const button = useCan("design") && !repair.replayBlocker && (
    <Button pending={resume.pending} onClick={() => resume.run(repair.id)}>
      <Play /> Resume
    </Button>
  );
  return (
    <>
      <Notice tone={job.status === "failed" ? "bad" : "neutral"} action={button}>
        {job.status === "failed"
          ? `The replay stopped, and the agent is unchanged. ${job.message}`
          : "This was cancelled."}{" "}
        {repair.replayBlocker ??
          (repair.otherModel
            ? "Resume keeps what was written, and replays it with today's model."
            : "Resume keeps what was written and replayed, and pays for none of it again.")}
      </Notice>
      <Problem error={resume.error} />
    </>
  );
}

/** A replay that is under way, was cut off, or is out of date. `children` stands for any other. */
export function RepairStatus({
  repair,
  live,
  settled,
  children,
}: {
  repair: RepairView;
  live: number;
  settled?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { job } = repair;
  if (job?.active) return <Progress repair={repair} job={job} />;
  if (settled) return null;
  if (repair.outdated) {
    return (
      <Notice tone="warn">
        This was replayed on v{repair.base}, and v{live} is live now. These results do not apply to v{live}.
      </Notice>
    );
  }
  if (job && job.status !== "done") return <Stopped repair={repair} job={job} />;
  return repair.stale ? <Notice tone="warn">{repair.stale} The results are out of date.</Notice> : children;
}

/** Why no patch of a finished repair passed. */
export function NonePassed({ repair: { round, job } }: { repair: RepairView }): ReactNode {
  if (round?.outcome === "fix_found") return null;
  const unreproduced = round?.candidates.flatMap(({ decision }) => decision?.unreproduced ?? []) ?? [];
  if (unreproduced.length === 0) {
    return (
      <Notice tone="warn">{round?.reason ?? job?.message ?? "This repair stopped before it was finished."}</Notice>
    );
  }
  return (
    <Notice tone="warn">
      The failure did not come back on the live version, so no patch can be shown to fix it.{" "}
      {unreproduced.includes("harmless")
        ? "You can still promote one that broke nothing, and its version is marked as not reproduced."
        : "To promote a patch anyway, first choose Replay more, to show that it breaks nothing."}
    </Notice>
  );
}
