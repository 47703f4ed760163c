import type { ReactNode } from "react";
import { checkAgainAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { AgentActivity } from "@/lib/features/calls/agent-activity";
export function CheckAgain({
  view: { agent, calls, jobs },
}: {
  view: Pick<AgentActivity, "agent" | "calls" | "jobs">;
}): ReactNode {
  const again = useAction(checkAgainAction);

  return (
    <>
      <Button
        disabled={jobs.some(({ kind, active }) => kind === "check" && active)}
        pending={again.pending}
        onClick={() => again.run(agent.id)}
      >
        Check {counted(calls.total, "call")} again
      </Button>
      <Problem error={again.error} />
    </>
  );
}
