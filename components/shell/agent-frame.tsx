"use client";

import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { ModelsNotAllowed } from "@/components/privacy/models-not-allowed";
import { buttonClass } from "@/components/ui/button";
import { LinkTabs } from "@/components/ui/link-tabs";
import { LiveVersion } from "@/components/versions/live-version";
import { ReleaseProblems } from "@/components/versions/release-problems";
import type { AgentFrameView } from "@/lib/features/agents/agent-view";
import type { LiveView } from "@/lib/features/release/live-view";
import { useCan } from "./person";
import { SampleBanner } from "./sample-banner";

/** Stays in view above each of an agent's pages. */
export function AgentFrame({ initial, live }: { initial: AgentFrameView; live: LiveView }): ReactNode {
  const { id, name, recordedWith, dograhUrl } = useView("agentFrame", { id: initial.id }, { initial }).data;
  const tabs: [string, string, boolean][] = [
    ["", "Overview", true],
    ["calls", "Calls", true],
    ["goals", "Goals", true],
    ["knowledge", "Knowledge", true],
    ["tests", "Tests", true],
    ["repairs", "Repairs", true],
    ["versions", "Versions", true],
    ["ask", "Ask", useCan("design")],
    ["automation", "Automation", useCan("administer")],
    ["settings", "Settings", useCan("design")],
  ];
  return (
    <>
      <header className="sticky top-0 z-20 -mx-4 -mt-5 bg-page px-4 pt-4 md:-mx-6 md:px-6">
        <div className="mb-1.5 flex min-h-8 flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <div className="flex min-w-0 flex-1 basis-56 items-center gap-2">
            <h1 title={name} className="truncate text-xl font-semibold tracking-tight">
              {name}
            </h1>
            {dograhUrl && (
              <a href={dograhUrl} target="_blank" rel="noreferrer" className={buttonClass("quiet")}>
                Open in Dograh <ArrowUpRight />
              </a>
            )}
          </div>
          <LiveVersion agentId={id} initial={live} />
        </div>
        <LinkTabs
          label="Agent"
          base={`/agents/${id}`}
          tabs={tabs.flatMap(([path, text, allowed]) => (allowed ? [[path, text]] : []))}
        />
      </header>
      <ReleaseProblems agentId={id} />
      <ModelsNotAllowed agentId={id} />
      {recordedWith && <SampleBanner recordedWith={recordedWith} />}
    </>
  );
}
