import type { ReactNode } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { Notice } from "@/components/ui/notice";
import type { JobView } from "@/lib/store/views/job-view";
import type { RepairView } from "@/lib/store/views/repair-view";

const STEPS = {
  reproducing: "Reproducing the failure",
  fixing: "Trying patches on the failure",
  replaying: "Replaying past calls",
};

function Progress({ repair: { round, requests }, job }: { repair: RepairView; job: JobView }): ReactNode {
  const steps = round?.candidates.flatMap(({ step }) => step ?? []) ?? [];
  const step = steps.find((each) => each.step === "replaying") ?? steps.at(-1);
  const preparing = round?.candidates.length ? "Choosing turns to replay" : "Writing patches";
  const work = step?.step === "replaying" ? step : null;
  return <JobProgress job={job} stage={step ? STEPS[step.step] : preparing} work={work} requests={requests} />;
}

/** How the repair is going, or why it ended without a patch to promote. */
export function RepairStatus({
  repair,
  live,
  resolved,
}: {
  repair: RepairView;
  live: number;
  resolved: boolean;
}): ReactNode {
  const { job, round } = repair;
  if (job?.active) return <Progress repair={repair} job={job} />;
  if (job?.status === "failed")
    return <Notice tone="bad">The repair stopped, and the agent is unchanged. {job.message}</Notice>;
  if (job?.status === "cancelled")
    return <Notice>This repair was cancelled. What it had replayed is kept here.</Notice>;
  if (repair.outdated && !resolved) {
    return (
      <Notice tone="warn">
        These patches were replayed on v{repair.base}, and v{live} is live now. None can be promoted without a new
        repair.
      </Notice>
    );
  }
  if (round?.outcome === "fix_found") return null;
  return <Notice tone="warn">{round?.reason ?? job?.message ?? "This repair stopped before it was finished."}</Notice>;
}
