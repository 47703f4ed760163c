import Link from "next/link";
import type { ReactNode } from "react";
import { count } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { FailureRow } from "@/lib/store/views/inbox-view";
import { FailureBadge } from "./failure-status";

function exampleLine({ example: { caller, said, truth, rule, byPerson } }: FailureRow): string {
  if (rule && !byPerson)
    return said === null ? `Broke the rule “${rule}”` : `Said “${said}”, against the rule “${rule}”`;
  if (said === null) return caller ? `Asked “${caller}”` : "In the opening";
  if (byPerson) return `Said “${said}”, a person says ${truth === null ? "it should not have" : `“${truth}”`}`;
  return truth === null ? `Said “${said}”, not found in the source` : `Said “${said}”, the source says “${truth}”`;
}

/** Simulated calls are never added to the real ones. */
export function callsOf({ callCount, simulatedCalls }: FailureRow): string {
  const real = callCount - simulatedCalls;
  return [real > 0 && count(real, "call"), simulatedCalls > 0 && count(simulatedCalls, "simulated call")]
    .filter(Boolean)
    .join(" and ");
}

export function FailureList({ rows, showAgent }: { rows: FailureRow[]; showAgent?: boolean }): ReactNode {
  return (
    <ul className="panel divide-y overflow-hidden">
      {rows.map((failure) => (
        <li key={failure.id}>
          <Link
            href={`/failures/${failure.id}`}
            className="flex flex-wrap items-center gap-x-5 gap-y-2 px-4 py-3 -outline-offset-2 hover:bg-raised/60"
          >
            <span className="min-w-0 flex-1 basis-72">
              <span className="block font-medium">{failure.title}</span>
              <span className="block truncate text-[13px] text-muted">
                {showAgent && `${failure.agentName} · `}
                {exampleLine(failure)}
              </span>
            </span>
            <span className="text-[13px] text-muted">
              {callsOf(failure)} · <Time iso={failure.lastSeen} />
            </span>
            <span className="ml-auto flex w-32 justify-end">
              <FailureBadge failure={failure} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
