"use client";

import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { rollBackAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { AgentHead } from "@/lib/store/views/agent-view";

export function RollBackButton({
  agent,
  to,
  label,
}: {
  agent: Pick<AgentHead, "id" | "live">;
  to: number;
  label: string;
}): ReactNode {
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

export function LiveVersion({ agentId }: { agentId: string }): ReactNode {
  const live = useView("live", { agentId }).data;
  if (!live) return null;
  const { number, restores, rollbackTo: to } = live;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <Badge tone="good" label={`Live: v${number}${restores ? `, restores v${restores}` : ""}`} />
      {to !== null && <RollBackButton agent={{ id: agentId, live: number }} to={to} label={`Roll back to v${to}`} />}
    </div>
  );
}
