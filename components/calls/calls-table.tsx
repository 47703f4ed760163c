import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { OutcomeBadge } from "@/components/goals/outcome-badge";
import { Badge } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useRowKeys } from "@/components/ui/use-row-keys";
import type { Match } from "@/lib/engine/calls/search-words";
import type { CallGoal } from "@/lib/features/calls/call-goals";
import type { CallRow } from "@/lib/features/calls/calls-view";
import { CALL_STATUSES, versionLabel } from "./call-status";

/** A search shows the words that it found, and opens the call at their turn. */
type ShownCall = CallRow & { match?: Match | null; goals?: CallGoal[] };

/** `goal` is the place of the goal to show, among each row's. */
export function CallsTable({
  rows,
  heading,
  goal = 0,
}: {
  rows: ShownCall[];
  heading: string;
  goal?: number;
}): ReactNode {
  const goalName = rows[0]?.goals?.[goal]?.name;
  const outcomeOf = ({ goals }: ShownCall): ReactNode =>
    goals?.[goal] && <OutcomeBadge outcome={goals[goal].outcome} />;
  const address = useAddress();
  useRowKeys("call", rows.length);
  return (
    <Table
      label="Calls"
      columns={[
        [heading, "w-full"],
        ["Call", "max-md:hidden"],
        ["Version", "max-md:hidden"],
        ...(goalName ? [[`Goal: ${goalName}`, "max-w-48 truncate max-md:hidden"] as [string, string]] : []),
        "Verdict",
        ["When", "max-md:hidden"],
      ]}
    >
      {rows.map((call) => (
        <tr key={call.id} className="relative hover:bg-raised/60">
          <td className="max-w-0 md:min-w-56">
            <button
              type="button"
              data-row
              title={call.match?.text || call.opening || undefined}
              className="block max-w-full text-left after:absolute after:inset-0"
              onClick={() => address.set({ call: call.id, turn: call.match ? call.match.turn + 1 : null }, "push")}
            >
              <span className="line-clamp-2 whitespace-normal wrap-anywhere md:line-clamp-1">
                {call.match?.text || call.opening || "(the caller said nothing)"}
              </span>
            </button>
            {call.caller && <p className="truncate text-xs text-muted">{call.caller}</p>}
            <p className="text-xs text-muted md:hidden">
              {call.simulated && "Simulated · "}
              {versionLabel(call.version, call.onDraft)} · <Time iso={call.startedAt} />
            </p>
          </td>
          <td className="max-md:hidden">
            <span className="flex items-center gap-2 text-muted">
              <span className="max-w-44 truncate">{call.name}</span>
              {call.simulated && <Badge label="Simulated" />}
              {call.pinned && <Badge icon={Pin} label="Pinned" />}
            </span>
          </td>
          <td className="whitespace-nowrap text-muted max-md:hidden">{versionLabel(call.version, call.onDraft)}</td>
          {goalName && <td className="max-md:hidden">{outcomeOf(call)}</td>}
          <td>
            <Badge {...CALL_STATUSES[call.status]} />
            {goalName && (
              <p className="mt-1 flex items-center gap-1 text-xs text-muted md:hidden">Goal {outcomeOf(call)}</p>
            )}
          </td>
          <td className="text-muted max-md:hidden">
            <Time iso={call.startedAt} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
