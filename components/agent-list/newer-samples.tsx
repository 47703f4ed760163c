import { type ReactNode, useState } from "react";
import { addExamplesAction } from "@/app/actions/examples";
import { SampleDialog } from "@/components/shell/sample-dialog";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function NewerSamples(): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Notice action={<Button onClick={() => setAsking(true)}>Get the new sample data</Button>}>
        There is new sample data: three agents with whole conversations, a promotion, a rollback and statistics. Your
        present sample agents stay until you replace them.
      </Notice>
      {asking && (
        <SampleDialog
          title="Replace the sample data"
          verb="Replace"
          act={addExamplesAction}
          onClose={() => setAsking(false)}
        >
          Your present sample agents go, with all their calls and repairs, also those that you added. Your own agents
          stay as they are.
        </SampleDialog>
      )}
    </>
  );
}
