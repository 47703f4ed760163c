import Link from "next/link";
import type { ReactNode } from "react";
import { Spinner } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Time } from "@/components/ui/time";
import { counted } from "@/lib/base/wording";
import type { RunRow } from "@/lib/features/tests/run-rows";
import { CountBadges, totalOf } from "./standings";

const UNFINISHED = {
  queued: "Waiting for its turn",
  running: "Running",
  failed: "Stopped early",
  cancelled: "Cancelled",
  done: null,
};

export function RunList({ agentId, runs }: { agentId: string; runs: RunRow[] }): ReactNode {
  return (
    <Section title="Runs" about="The newest first. Older ones make way for new ones.">
      <ul className="panel max-h-[30rem] divide-y overflow-y-auto">
        {runs.map(({ id, title, by, at, status, active, counts }) => (
          <li key={id} className="relative space-y-1.5 px-4 py-2.5 hover:bg-raised/60">
            <Link
              href={`/agents/${agentId}/tests/${id}`}
              prefetch={false}
              className="block truncate font-medium after:absolute after:inset-0"
            >
              {counted(totalOf(counts), "scenario")} on {title}
            </Link>
            <div className="flex flex-wrap gap-1.5">
              <CountBadges counts={counts} />
            </div>
            <p className="flex flex-wrap items-center gap-x-1 text-xs text-muted">
              {active && <Spinner />}
              {UNFINISHED[status] && `${UNFINISHED[status]} · `}
              {by} · <Time iso={at} />
            </p>
          </li>
        ))}
        {runs.length === 0 && <li className="px-4 py-6 text-center text-muted">Nothing has been run yet.</li>}
      </ul>
    </Section>
  );
}
