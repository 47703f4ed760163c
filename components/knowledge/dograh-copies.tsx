import { type ReactNode, useState } from "react";
import { declineCopyAction, takeCopyAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { OfferedCopy } from "@/lib/features/sync/dograh-copies";
import { ReasonDialog } from "./reason-dialog";

function Offer({ agentId, copy: { name, version, replaces } }: { agentId: string; copy: OfferedCopy }): ReactNode {
  const [taking, setTaking] = useState(false);
  const decline = useAction(declineCopyAction);
  const buttons = useCan("design") && (
    <div className="flex flex-wrap gap-2">
      <Button onClick={() => setTaking(true)}>Use Dograh's copy</Button>
      <Button pending={decline.pending} onClick={() => decline.run({ agentId, version })}>
        {replaces ? "Keep ours" : "Leave it out"}
      </Button>
    </div>
  );
  return (
    <>
      <Notice tone="warn" action={buttons}>
        {replaces
          ? `Dograh has another copy of ${name}. Calls are still checked against the version here.`
          : `The agent has ${name} in Dograh, and calls are not checked against it.`}
      </Notice>
      <Problem error={decline.error} />
      {taking && (
        <ReasonDialog
          title={`Use Dograh's copy of ${name}`}
          kind={replaces ? "replace" : "add"}
          save={(since) => takeCopyAction({ agentId, version, since })}
          onClose={() => setTaking(false)}
        />
      )}
    </>
  );
}

/** The documents that have changed in Dograh. None becomes the truth until a person says so. */
export function DograhCopies({ agentId }: { agentId: string }): ReactNode {
  return useView("dograhCopies", { agentId }).data?.map((copy) => (
    <Offer key={copy.version} agentId={agentId} copy={copy} />
  ));
}
