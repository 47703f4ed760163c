import Link from "next/link";
import type { ReactNode } from "react";
import { dismissDraftGapAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LackedRelease } from "@/lib/features/release/draft-gap-view";
import type { LiveView } from "@/lib/features/release/live-view";
import { comparisonPath } from "./live-version";

function whatOf({ adds, removes }: LackedRelease): string {
  const fixes = (failures: { title: string }[]): string =>
    failures.map(({ title }) => `the fix for “${title}”`).join(" and ");
  const parts = [adds.length > 0 && `lacks ${fixes(adds)}`, removes.length > 0 && `may bring back ${fixes(removes)}`];
  return `It ${parts.filter(Boolean).join(", and ") || "lacks a release"}`;
}

/** Stays until the draft has the changes, is published, or a person dismisses it. */
export function DraftGapNotice({ live: { agentId, number, draftGap } }: { live: LiveView }): ReactNode {
  const dismiss = useAction(dismissDraftGapAction);
  const button = useCan("release") && (
    <Button pending={dismiss.pending} onClick={() => dismiss.run({ agentId, seenLive: number })}>
      Dismiss
    </Button>
  );
  if (!draftGap) return null;
  return (
    <Notice tone="warn" action={button}>
      <strong className="font-semibold">
        Publishing Dograh's draft v{draftGap.draft} would undo{" "}
        {draftGap.lacks.map(({ version }) => `v${version}`).join(" and ")}.
      </strong>
      {draftGap.lacks.map((lack) => (
        <p key={lack.version} className="wrap-anywhere">
          {whatOf(lack)}. In the draft, make{" "}
          <Link href={comparisonPath(agentId, lack.previous, lack.version)} className="link">
            the change of v{lack.version}
          </Link>{" "}
          to {lack.places.join(" and ")}.
        </p>
      ))}
      {dismiss.error}
    </Notice>
  );
}
