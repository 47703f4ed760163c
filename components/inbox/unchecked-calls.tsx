import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { counted } from "@/lib/base/wording";
import type { UncheckedRow } from "@/lib/features/inbox/inbox-view";

const SHOWN_AT_FIRST = 5;

const KINDS = [
  ["inconclusive", "could not be checked"],
  ["pending", "waiting"],
] as const;

export function UncheckedCalls({ rows }: { rows: UncheckedRow[] }): ReactNode {
  const [all, setAll] = useState(false);
  if (rows.length === 0) return null;
  const more = !all && rows.length > SHOWN_AT_FIRST && (
    <Button look="quiet" onClick={() => setAll(true)}>
      Show all {rows.length} agents
    </Button>
  );
  return (
    <Section title="Calls without a verdict" aside={more} about="They count as neither right nor wrong.">
      <ul className="panel divide-y">
        {rows.slice(0, all ? undefined : SHOWN_AT_FIRST).map((agent) => (
          <li key={agent.id} className="flex flex-wrap items-center gap-x-5 gap-y-1 px-4 py-2.5">
            <span className="min-w-0 flex-1 basis-48">{agent.name}</span>
            {KINDS.filter(([status]) => agent[status] > 0).map(([status, words]) => (
              <Link
                key={status}
                href={`/agents/${agent.id}/calls?status=${status}`}
                prefetch={false}
                className="link py-0.5 text-[13px]"
              >
                {counted(agent[status], "call")} {words}
              </Link>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}
