import { type ReactNode, useState } from "react";
import { FieldDiff } from "@/components/diff/field-diff";
import { Tabs } from "@/components/ui/tabs";
import type { CandidateView } from "@/lib/features/review/candidate-view";

export function SplitDiff({ candidate: { letter, changes, patch } }: { candidate: CandidateView }): ReactNode {
  const [tab, setTab] = useState("text");
  return (
    <section aria-label={`Patch ${letter}, before and after`}>
      <Tabs
        label="Show the patch as"
        options={[
          ["text", "Before and after"],
          ["json", "JSON"],
        ]}
        value={tab}
        onChange={setTab}
      >
        {tab === "json" ? (
          <pre className="rounded-lg border bg-page p-3 text-xs whitespace-pre-wrap">
            {JSON.stringify(patch, null, 2)}
          </pre>
        ) : (
          <div className="space-y-3">
            {changes.map((change) => (
              <FieldDiff key={`${change.id} ${change.field}`} change={change} split brief />
            ))}
          </div>
        )}
      </Tabs>
    </section>
  );
}
