import type { ReactNode } from "react";
import { readPromptsAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import { describeSpend } from "@/lib/engine/models/spend";

/** Offers to have a model read the prompts for rules, with what that would take. */
export function ModelReading({ agentId }: { agentId: string }): ReactNode {
  const loaded = useView("promptReading", { agentId }, { busy: ({ job }) => job?.active ?? false });
  const start = useAction(readPromptsAction);
  const designs = useCan("design");
  if (!loaded.data) return <LoadProblem of={loaded} />;
  const { prompts, spend, fits, job } = loaded.data;
  if (job?.active) return <JobProgress job={job} stage="Reading the prompts for rules" />;
  if (!spend || !designs) return null;
  const read = (
    <Button pending={start.pending} onClick={() => start.run({ agentId })}>
      Read {counted(prompts, "prompt")}
    </Button>
  );
  return (
    <>
      <Notice tone={job?.message ? "warn" : "neutral"} action={read}>
        {job?.message ?? "A model can find rules that have no “must” or “never” in them, in any language."} Estimate:{" "}
        {describeSpend(spend)}.{!fits && " That is more than the spending limits leave."}
      </Notice>
      <Problem error={start.error} />
    </>
  );
}
