import type { ReactNode } from "react";
import { probeSameShapeAction } from "@/app/actions/memory";
import { useAction } from "@/components/data/use-action";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { SameShapeRow } from "@/lib/features/repair/same-shape-view";
import { AgentLink } from "./rule-card";

type Place = { on: "fix" | "agent" };

function Row({ job, agent, fixedIn, on }: SameShapeRow & Place): ReactNode {
  const probe = useAction(probeSameShapeAction);
  const canProbe = useCan("design");
  if (job.active)
    return <JobProgress job={job} stage={`Looking in ${agent.name} for the failure fixed in ${fixedIn}`} />;
  const button = canProbe && (
    <Button pending={probe.pending} onClick={() => probe.run(job.id)}>
      Probe now
    </Button>
  );
  return (
    <>
      <Notice action={job.status !== "done" && button}>
        {on === "fix" ? (
          <>
            <AgentLink name={agent.name} href={`/agents/${agent.id}`} />:
          </>
        ) : (
          `A fix was promoted in ${fixedIn}.`
        )}{" "}
        {job.message ?? "The probe for the same failure was cancelled."}
      </Notice>
      <Problem error={probe.error} />
    </>
  );
}

/** What came of looking for a fixed failure elsewhere, on the page of that fix or of the agent looked at. */
export function SameShapeNotices({ rows, on }: { rows: SameShapeRow[] } & Place): ReactNode {
  return rows.map((row) => <Row key={row.job.id} {...row} on={on} />);
}
