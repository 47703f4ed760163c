"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { AutomationView } from "@/lib/features/automation/automation-view";
import { PauseSwitch } from "./pause-switch";
import { PolicyForm } from "./policy-form";
import { WatchStatus } from "./watch-status";

export function AutomationScreen({ initial }: { initial: AutomationView }): ReactNode {
  const view = useView("automation", { id: initial.agentId }, { initial });
  const { agentId, pause, watched, lately } = view.data;
  const log = (
    <Link href={`/audit?agentId=${agentId}`} className="link text-[13px]">
      Audit log
    </Link>
  );
  return (
    <div className="max-w-4xl space-y-6">
      <LoadProblem of={view} />
      <PauseSwitch pause={pause} />
      <Section title="Watch" aside={log}>
        <div className="panel space-y-2 p-4">
          {watched && <p className="font-medium">v{watched.number}, the live version</p>}
          <WatchStatus watch={watched?.watch} />
          <p className="text-[13px] text-muted">
            Regraft compares the real calls on every new version with those before it. When they are clearly worse, it
            rolls back its own promotion, and sends an alert about any other version.
          </p>
        </div>
        {lately.length > 0 && (
          <ul aria-label="What Regraft did by itself" className="panel divide-y text-[13px]">
            {lately.map(({ id, at, summary, why, path }) => (
              <li key={id} className="flex items-start justify-between gap-4 px-4 py-2.5">
                <p className="min-w-0">
                  <Link href={path ?? `/audit?agentId=${agentId}`} className="hover:underline">
                    {summary}
                  </Link>{" "}
                  <span className="text-muted">{why}</span>
                </p>
                <span className="text-muted">
                  <Time iso={at} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Section>
      <PolicyForm view={view.data} />
    </div>
  );
}
