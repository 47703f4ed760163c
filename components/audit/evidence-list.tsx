import Link from "next/link";
import type { ReactNode } from "react";
import { capitalized, formatNumber } from "@/lib/base/wording";
import { OUTCOME_WORDS } from "@/lib/engine/gate/outcome-words";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { AuditRow } from "@/lib/features/automation/audit-view";

const VERSIONS = ["version", "replaces", "restores", "undoneIn"];

/** Where a stored name or value is not the word on screen. */
const LABELS: Record<string, string> = {
  operator: "Kind of patch",
  acceptsSample: "Accepts a partial replay",
};
const WORDS: Record<string, Record<string, string>> = {
  operator: OPERATOR_TITLES,
  replay: OUTCOME_WORDS,
  judged: { pass: "right", fail: "wrong" },
};

function labelOf(name: string): string {
  return LABELS[name] ?? capitalized(name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

function shown(name: string, value: string | number | boolean): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return WORDS[name]?.[value] ?? value;
  if (name === "confidence") return `${formatNumber(100 * value)}%`;
  return VERSIONS.includes(name) ? `v${value}` : formatNumber(value);
}

/** Ids are left out, but for the repair's, which leads to its replay. */
export function EvidenceList({ evidence }: Pick<AuditRow, "evidence">): ReactNode {
  const { failureId, repairId, editId } = evidence;
  const replay = editId ? `/edits/${editId}` : failureId && repairId && `/failures/${failureId}?repair=${repairId}`;
  const facts = Object.entries(evidence).flatMap(([name, value]) =>
    value === null || name.endsWith("Id") ? [] : [{ label: labelOf(name), text: shown(name, value) }],
  );
  if (facts.length === 0) return null;
  return (
    <details className="text-[13px]">
      <summary className="w-fit cursor-pointer rounded-sm text-muted hover:text-ink">Evidence</summary>
      <dl className="mt-2 grid gap-x-6 gap-y-2 rounded-lg border bg-raised p-3 sm:grid-cols-3 lg:grid-cols-4">
        {facts.map(({ label, text }) => (
          <div key={label} className="min-w-0">
            <dt className="text-muted">{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {replay && (
        <Link href={replay} className="link mt-2 inline-block">
          See the replay
        </Link>
      )}
    </details>
  );
}
