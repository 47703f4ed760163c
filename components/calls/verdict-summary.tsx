import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { TurnNote } from "@/lib/features/calls/turn-notes";
import { statusOfVerdicts } from "@/lib/store/queries/call-status";
import { CALL_STATUSES } from "./call-status";
import { CitationQuote } from "./citation-quote";
import { FindingList, numbered } from "./finding-list";

/** A turn's findings. Where none counts against it, its status and the reason come first. */
export function VerdictSummary({ verdict, note }: { verdict: Verdict; note?: TurnNote }): ReactNode {
  const { outcome, checked, findings, reasoning, citation } = verdict;
  return (
    <>
      {(checked || outcome !== "pass") && findings.every(({ level }) => level === "minor") && (
        <>
          <p className="flex items-start gap-2 text-[13px] text-muted">
            <Badge {...CALL_STATUSES[statusOfVerdicts([verdict])]} />
            <span className="min-w-0 pt-0.5">{reasoning}</span>
          </p>
          {citation && <CitationQuote citation={citation} cited={note?.cited} />}
        </>
      )}
      <FindingList findings={numbered(verdict)} cited={note?.citedByFindings} />
    </>
  );
}
