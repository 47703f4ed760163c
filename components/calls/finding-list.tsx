import { CircleHelp, CircleX, Info } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Status } from "@/components/ui/badge";
import type { Fault, Verdict } from "@/lib/engine/check/verdict";
import { FAULT_KINDS } from "@/lib/features/calls/fault-kinds";
import type { Cited } from "@/lib/features/calls/turn-notes";
import { CitationQuote } from "./citation-quote";

export const JUDGE_NAMES = { values: "Regraft's own checks", model: "a model", person: "a person" };

const LEVELS: Record<Fault["level"], Status> = {
  serious: { label: "Wrong", tone: "bad", icon: CircleX },
  doubt: { label: "In doubt", tone: "warn", icon: CircleHelp },
  minor: { label: "Minor", tone: "info", icon: Info },
};

/** Where a turn has several findings, a number ties each to its words or its tool call. */
export type Numbered = Fault & { position: number; number: number | null };

export function numbered({ findings }: Verdict): Numbered[] {
  return findings.map((finding, position) => ({
    ...finding,
    position,
    number: findings.length > 1 ? position + 1 : null,
  }));
}

export function kindOf({
  failureType,
  truth,
  foundBy,
}: Pick<Fault, "failureType" | "truth" | "foundBy">): string | null {
  if (failureType !== "ungrounded_fabrication") return failureType && FAULT_KINDS[failureType].title;
  if (foundBy === "person") return "Marked as wrong";
  return truth === null ? "Not found in the source" : "Contradicts the source";
}

export function FindingBadge({ finding: { level, number } }: { finding: Numbered }): ReactNode {
  const status = LEVELS[level];
  return <Badge {...status} label={number ? `${number} · ${status.label}` : status.label} />;
}

function Item({ finding, cited }: { finding: Numbered; cited?: Cited }): ReactNode {
  const { reasoning, truth, citation, foundBy } = finding;
  return (
    <li className="space-y-1">
      <p className="flex flex-wrap items-center gap-x-2">
        <FindingBadge finding={finding} />
        <span className="font-medium text-ink">{kindOf(finding)}</span>
        {foundBy === "model" && <span className="text-xs">Found by {JUDGE_NAMES.model}</span>}
      </p>
      <p>
        {reasoning}
        {truth !== null && !reasoning.includes(truth) && (
          <>
            {" "}
            Truth: <span className="text-good">{truth}</span>
          </>
        )}
      </p>
      {citation && <CitationQuote citation={citation} cited={cited} />}
    </li>
  );
}

export function FindingList({ findings, cited }: { findings: Numbered[]; cited?: Cited[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <ul aria-label="Findings" className="space-y-3 text-[13px] wrap-anywhere text-muted [&_blockquote]:text-ink">
      {findings.map((finding) => (
        <Item key={finding.position} finding={finding} cited={cited?.[finding.position]} />
      ))}
    </ul>
  );
}
