import type { ReactNode } from "react";
import { cancelJobAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button, Spinner } from "@/components/ui/button";
import { duration } from "@/components/ui/format";
import { Problem } from "@/components/ui/notice";
import { formatNumber } from "@/lib/base/wording";
import type { ModelProgress } from "@/lib/engine/models/chat-model";
import { describeSpend } from "@/lib/engine/models/spend";
import type { JobView } from "@/lib/features/shared/job-view";

const MODEL_STAGES = {
  downloading: "Downloading the built-in model",
  converting: "Preparing the built-in model",
  loading: "Loading the built-in model",
};

function modelAmount({ stage, done, total }: ModelProgress): string {
  if (stage === "downloading")
    return `${formatNumber(Math.floor(done / 1e6))} of ${formatNumber(Math.ceil(total / 1e6))} MB`;
  return `${Math.floor((100 * done) / total)}%`;
}

type Props = { job: JobView; stage: string; work?: { done: number; total: number } | null };

export function JobProgress({ job, stage, work = job.progress?.work }: Props): ReactNode {
  const cancel = useAction(cancelJobAction);
  const mayCancel = useCan("design");
  const model = job.progress?.model;
  const bar = model ?? work;
  const facts = [
    model ? modelAmount(model) : work && `${formatNumber(work.done)} of ${formatNumber(work.total)}`,
    duration(job.seconds),
    job.spend.requests > 0 && describeSpend(job.spend),
  ];
  const running = model ? MODEL_STAGES[model.stage] : stage;
  return (
    <>
      <div className="panel relative flex min-h-11 flex-wrap items-center gap-x-3 overflow-hidden py-1.5 pr-1.5 pl-4">
        <span role="status" className="flex items-center gap-2 font-medium">
          <Spinner />
          {job.status === "queued" ? "Waiting for its turn" : running}
        </span>
        <span className="flex-1 basis-48 text-[13px] text-muted">
          {job.status === "queued" ? `Next: ${stage}` : facts.filter(Boolean).join(" · ")}
        </span>
        {mayCancel && (
          <Button look="quiet" pending={cancel.pending} onClick={() => cancel.run(job.id)}>
            Cancel
          </Button>
        )}
        {bar && bar.total > 0 && (
          <div
            className="absolute bottom-0 left-0 h-0.5 bg-accent transition-[width]"
            style={{ width: `${(100 * bar.done) / bar.total}%` }}
          />
        )}
      </div>
      <Problem error={cancel.error} />
    </>
  );
}
