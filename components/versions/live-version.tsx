import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { rollBackAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { AgentHead } from "@/lib/store/views/agent-view";

export function RollBackButton({ agent, to, label }: { agent: AgentHead; to: number; label: string }): ReactNode {
  const rollBack = useAction(rollBackAction);
  return (
    <>
      <Button pending={rollBack.pending} onClick={() => rollBack.run({ agentId: agent.id, to, seenLive: agent.live })}>
        <Undo2 /> {label}
      </Button>
      {rollBack.error && (
        <p role="alert" className="basis-full text-right text-[13px] text-bad">
          {rollBack.error}
        </p>
      )}
    </>
  );
}

/** After a rollback the button goes away, so that a second click cannot bring the patch back. */
export function LiveVersion({ agent }: { agent: AgentHead }): ReactNode {
  const [live] = agent.versions;
  const previous = agent.live - 1;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <Badge tone="good" label={`Live: v${agent.live}${live?.restores ? `, restores v${live.restores}` : ""}`} />
      {live?.promoted && <RollBackButton agent={agent} to={previous} label={`Roll back to v${previous}`} />}
    </div>
  );
}
