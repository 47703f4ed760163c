import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Badge } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useRowKeys } from "@/components/ui/use-row-keys";
import type { Match } from "@/lib/engine/calls/search-words";
import type { CallRow } from "@/lib/features/calls/calls-view";
import { CALL_STATUSES, versionLabel } from "./call-status";

/** A search shows the words that it found, and opens the call at their turn. */
type ShownCall = CallRow & { match?: Match | null };

export function CallsTable({ rows, heading }: { rows: ShownCall[]; heading: string }): ReactNode {
  const address = useAddress();
  useRowKeys("call", rows.length);
  return (
    <Table
      label="Calls"
      columns={[
        [heading, "w-full"],
        ["Call", "max-md:hidden"],
        ["Version", "max-md:hidden"],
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
              className="block max-w-full truncate after:absolute after:inset-0"
              onClick={() => address.set({ call: call.id, turn: call.match ? call.match.turn + 1 : null }, "push")}
            >
              {call.match?.text || call.opening || "(the caller said nothing)"}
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
          <td>
            <Badge {...CALL_STATUSES[call.status]} />
          </td>
          <td className="text-muted max-md:hidden">
            <Time iso={call.startedAt} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
