import { MessageCircleQuestion, PhoneOff, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { startProbeAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Problem } from "@/components/ui/notice";
import type { AgentActivity } from "@/lib/features/calls/agent-activity";

const AddCallsDialog = dynamic(async () => (await import("./add-calls-dialog")).AddCallsDialog, { ssr: false });

type GetCalls = { buttons: ReactNode; noCalls: ReactNode; overlays: ReactNode };

/** The two ways to get calls. The dialog stands apart from the buttons, which move once the first call is in. */
export function useGetCalls(agentId: string, { documents, jobs, calls }: AgentActivity): GetCalls {
  const [adding, setAdding] = useState(false);
  const probe = useAction(startProbeAction);
  const cannotProbe = documents.length === 0 || jobs.some((job) => job.kind === "probe" && job.active);
  const buttons = useCan("design") && (
    <>
      <Button
        look={calls.total === 0 && !cannotProbe ? "primary" : "plain"}
        disabled={cannotProbe}
        pending={probe.pending}
        onClick={() => probe.run(agentId)}
      >
        <MessageCircleQuestion /> Probe the agent
      </Button>
      <Button onClick={() => setAdding(true)}>
        <Plus /> Add calls
      </Button>
    </>
  );
  const noCalls = (
    <Empty icon={PhoneOff} title="No calls yet" action={buttons}>
      {documents.length > 0 ? (
        "A probe asks the agent about its knowledge, and checks the answers. No real call is placed and no tool is run."
      ) : (
        <>
          Add past calls to check them. For Regraft to question the agent itself, first{" "}
          <Link href={`/agents/${agentId}/knowledge`} className="link">
            add documents or confirm the facts in its prompts
          </Link>
          .
        </>
      )}
    </Empty>
  );
  const overlays = (
    <>
      <Problem error={probe.error} />
      {adding && <AddCallsDialog agentId={agentId} onClose={() => setAdding(false)} />}
    </>
  );
  return { buttons, noCalls, overlays };
}
