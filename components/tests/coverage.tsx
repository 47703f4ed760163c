import type { ReactNode } from "react";
import { VersionGraph } from "@/components/graph/version-graph";
import { Section } from "@/components/ui/headings";
import { counted, formatNumber } from "@/lib/base/wording";
import type { TestsView } from "@/lib/features/tests/tests-view";

export function Coverage({ view: { agentId, live, coverage } }: { view: TestsView }): ReactNode {
  const { covered, uncovered, edges } = coverage;
  const unlisted = edges - covered.length - uncovered.length;
  const about = `${formatNumber(covered.length)} of ${counted(edges, "edge")} in v${live}. An edge is covered when a scenario expects it, or took it in its last run.`;
  return (
    <Section title="What the scenarios cover" about={about}>
      <VersionGraph agentId={agentId} version={live} covered={covered} className="h-96 sm:h-[30rem]" />
      {uncovered.length > 0 && (
        <details className="panel px-4 py-2.5 text-[13px]">
          <summary className="font-medium">{counted(edges - covered.length, "edge")} that no scenario covers</summary>
          <ul className="mt-2 list-disc space-y-1 pl-4 wrap-anywhere text-muted">
            {uncovered.map(({ id, text }) => (
              <li key={id}>{text}</li>
            ))}
            {unlisted > 0 && <li>and {counted(unlisted, "other")}</li>}
          </ul>
        </details>
      )}
    </Section>
  );
}
