"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { letterOf } from "@/lib/base/wording";
import type { Hold } from "@/lib/features/automation/holds";

function outlookOf(holds: Hold[]): string {
  if (holds.length === 0) return "meets every requirement, and is about to go live";
  return holds.some(({ until }) => until === "reviewed") ? "needs a person" : "cannot go live by itself yet";
}

/** Why each survivor of a repair has not gone live by itself. It shows only where auto-promotion is on. */
export function AutomaticHolds({ repairId }: { repairId: string }): ReactNode {
  const view = useView("holds", { repairId });
  if (!view.data?.survivors.length) return null;
  return (
    <Section title="Auto-promotion">
      <LoadProblem of={view} />
      <div className="panel divide-y">
        {view.data.survivors.map(({ id, position, holds }) => (
          <div key={id} className="space-y-1 px-4 py-3">
            <h3 className="font-medium">
              Patch {letterOf(position)} {outlookOf(holds)}
            </h3>
            <ul className="list-disc pl-5 text-[13px] text-muted empty:hidden">
              {holds.map(({ reason }) => (
                <li key={reason}>{reason}</li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Section>
  );
}
