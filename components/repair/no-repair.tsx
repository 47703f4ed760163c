import { FileWarning, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { startRepairAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Problem } from "@/components/ui/notice";
import { StaleCopyOffer } from "@/components/versions/stale-copy-offer";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import { Estimate } from "./estimate";

export function NoRepair({ view: { failure, evidence, agent } }: { view: FailureView }): ReactNode {
  const repair = useAction(startRepairAction);
  const designs = useCan("design");
  if (failure.status === "cleared") return null;
  const cause = evidence?.blame?.cause;
  if (cause?.kind === "source") {
    const knowledge = <ButtonLink href={`/agents/${agent.id}/knowledge`}>Open the knowledge</ButtonLink>;
    return (
      <StaleCopyOffer agentId={agent.id} failureId={failure.id}>
        {failure.status !== "resolved" && (
          <Empty icon={FileWarning} title={`Fix ${cause.source} in Dograh`} action={knowledge}>
            {cause.evidence}
          </Empty>
        )}
      </StaleCopyOffer>
    );
  }
  if (failure.status === "resolved") return null;
  const start = designs && (
    <Button look="primary" pending={repair.pending} onClick={() => repair.run(failure.id)}>
      Start a repair
    </Button>
  );
  return (
    <Empty icon={Wrench} title="Not repaired yet" action={start}>
      Regraft writes three patches and replays past calls on each. Nothing changes until one is promoted.
      <Estimate failureId={failure.id} />
      <Problem error={repair.error} />
    </Empty>
  );
}
