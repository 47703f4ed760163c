import { Layers } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useState } from "react";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { groupedBy } from "@/lib/base/grouped-by";
import type { FailureRow } from "@/lib/features/inbox/failure-rows";
import type { FailureStatus } from "@/lib/store/queries/failure-statuses";

const TogetherDialog = dynamic(async () => (await import("./together-dialog")).TogetherDialog);

const MAY_HAVE_PASSED: FailureStatus[] = ["needs_review", "approved", "outdated", "undone", "rolled_back"];

/** A button for each agent of which several listed failures have been repaired. */
export function TogetherButtons({ rows }: { rows: FailureRow[] }): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const repaired = rows.filter(({ status }) => MAY_HAVE_PASSED.includes(status));
  const agents = [...groupedBy(repaired, ({ agentId }) => agentId)].filter(([, own]) => own.length > 1);
  const isMixed = rows.some(({ agentId }) => agentId !== rows[0]?.agentId);
  if (!useCan("design")) return null;
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {agents.map(([agentId, [first]]) => (
        <Button key={agentId} onClick={() => setChosen(agentId)}>
          <Layers /> Release several together
          {isMixed && <span className="max-w-44 truncate text-muted">for {first?.agentName}</span>}
        </Button>
      ))}
      {chosen && <TogetherDialog agentId={chosen} onClose={() => setChosen(null)} />}
    </div>
  );
}
