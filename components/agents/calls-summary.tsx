import Link from "next/link";
import type { ReactNode } from "react";
import { CALL_STATUSES, statusesIn } from "@/components/calls/call-status";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { counted, formatNumber } from "@/lib/base/wording";
import type { CallCounts } from "@/lib/features/calls/agent-activity";
import { AgentRateTile } from "./agent-rate";

export function CallsSummary({ agentId, calls }: { agentId: string; calls: CallCounts }): ReactNode {
  return (
    <Section title="Verdicts" aside={<ButtonLink href={`/statistics?agentId=${agentId}`}>See statistics</ButtonLink>}>
      {calls.real.total > 0 && <AgentRateTile agentId={agentId} />}
      <ul className="panel divide-y overflow-hidden">
        <li className="caption px-4 py-2">All calls so far</li>
        {statusesIn(calls).map((status) => (
          <li key={status}>
            <Link
              href={`/agents/${agentId}/calls?status=${status}`}
              className="flex items-center justify-between px-4 py-2 -outline-offset-2 hover:bg-raised/60"
            >
              <Badge {...CALL_STATUSES[status]} /> {counted(calls[status], "call")}
            </Link>
          </li>
        ))}
        {calls.simulated > 0 && (
          <li className="px-4 py-2 text-xs text-muted">
            Simulated: {formatNumber(calls.simulated)} of {formatNumber(calls.total)}. Only real calls count in rates.
          </li>
        )}
      </ul>
    </Section>
  );
}
