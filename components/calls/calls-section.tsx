import { ListFilter, Pin } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Choices } from "@/components/ui/choices";
import { Empty } from "@/components/ui/empty";
import { formatNumber } from "@/components/ui/format";
import { Section } from "@/components/ui/headings";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Pager } from "@/components/ui/pager";
import { Time } from "@/components/ui/time";
import type { CallCounts } from "@/lib/store/views/agents-view";
import type { CallRow } from "@/lib/store/views/calls-view";
import { CALL_STATUSES } from "./call-status";

function CallsTable({ rows, onOpen }: { rows: CallRow[]; onOpen(id: number): void }): ReactNode {
  if (rows.length === 0) return <Empty icon={ListFilter} title="No call matches this filter" />;
  return (
    <div className="panel overflow-x-auto">
      <table className="rows">
        <thead>
          <tr>
            <th className="w-full">The caller opened with</th>
            <th>Call</th>
            <th>Verdict</th>
            <th>When</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((call) => (
            <tr key={call.id} className="relative hover:bg-raised/60">
              <td className="max-w-0 min-w-56">
                <button
                  type="button"
                  className="block max-w-full truncate after:absolute after:inset-0"
                  onClick={() => onOpen(call.id)}
                >
                  {call.opening || "(the caller said nothing)"}
                </button>
              </td>
              <td>
                <span className="flex items-center gap-2 text-muted">
                  <span className="max-w-44 truncate">{call.name}</span>
                  {call.simulated && <Badge label="Simulated" />}
                  {call.pinned && <Badge icon={Pin} label="Pinned" />}
                </span>
              </td>
              <td>
                <Badge {...CALL_STATUSES[call.status]} />
              </td>
              <td className="text-muted">
                <Time iso={call.startedAt} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function CallsSection({ agentId, counts }: { agentId: string; counts: CallCounts }): ReactNode {
  const address = useAddress();
  const status = address.get("status");
  const view = useView("calls", { agentId, status, page: address.get("page") });
  const options = Object.entries(CALL_STATUSES).flatMap(([value, { label }]): [string | null, string][] => {
    const total = counts[value as CallRow["status"]];
    return total > 0 || value === status ? [[value, `${label} ${formatNumber(total)}`]] : [];
  });
  const filter = (
    <Choices
      label="Verdict"
      options={[[null, `All ${formatNumber(counts.total)}`], ...options]}
      value={status}
      onChange={(value) => address.set({ status: value, page: null })}
    />
  );
  return (
    <Section title="Calls" aside={filter}>
      <LoadingPanel of={view}>
        {({ rows, paging }) => (
          <>
            <CallsTable rows={rows} onOpen={(call) => address.set({ call }, "push")} />
            <Pager paging={paging} onPage={(page) => address.set({ page })} />
          </>
        )}
      </LoadingPanel>
    </Section>
  );
}
