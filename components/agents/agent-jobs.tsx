import type { ReactNode } from "react";
import { startCheckAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { AgentActivity } from "@/lib/features/calls/agent-activity";

/** Probes and checks that are under way, and what the last ones left undone. */
export function AgentJobs({
  view: { agent, jobs, calls, staleCalls },
}: {
  view: Omit<AgentActivity, "documents">;
}): ReactNode {
  const startCheck = useAction(startCheckAction);
  const [probe, check] = ["probe", "check"].map((kind) => jobs.find((job) => job.kind === kind));
  const checkNow = useCan("design") && (
    <Button pending={startCheck.pending} onClick={() => startCheck.run(agent.id)}>
      Check now
    </Button>
  );
  return (
    <>
      {probe?.active && <JobProgress job={probe} stage="Asking the agent about its knowledge" />}
      {probe?.message && (
        <Notice tone={probe.status === "failed" ? "bad" : "warn"}>
          {probe.status === "failed" && "The last probe added no calls. "}
          {probe.message}
        </Notice>
      )}
      {check?.active && <JobProgress job={check} stage="Checking calls" />}
      {!check?.active && calls.pending + staleCalls > 0 && (
        <Notice tone="warn" action={checkNow}>
          {calls.pending > 0 && `${counted(calls.pending, "call is", "calls are")} not checked yet. `}
          {staleCalls > 0 &&
            `${counted(staleCalls, "call still shows", "calls still show")} the verdicts of an earlier check. `}
          {check?.message}
          {check?.status === "failed" && " Regraft tries again by itself."}
        </Notice>
      )}
      <Problem error={startCheck.error} />
    </>
  );
}
