"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import type { ViewData } from "@/lib/server/features";
import { RecipientList } from "./recipients";
import { RetentionForm } from "./retention-form";

export function PrivacyScreen({ initial }: { initial: ViewData<"privacy"> }): ReactNode {
  const view = useView("privacy", {}, { initial });
  const { days, agents } = view.data;
  return (
    <>
      <LoadProblem of={view} />
      <RetentionForm days={days} />
      <Section
        title="Who may receive transcripts"
        about="A service outside this machine gets an agent's transcripts only once you allow it for that agent. Card numbers are never stored."
      >
        <div className="panel divide-y">
          {agents.length === 0 && <p className="p-4 text-muted">Each agent that you add is listed here.</p>}
          {agents.map((agent) => (
            <section key={agent.id} aria-label={agent.name} className="grid gap-x-6 gap-y-2 p-4 sm:grid-cols-[1fr_2fr]">
              <h3 className="min-w-0 font-medium">{agent.name}</h3>
              <RecipientList agent={agent} />
            </section>
          ))}
        </div>
      </Section>
    </>
  );
}
