import Link from "next/link";
import type { ReactNode } from "react";
import { capitalized, formatNumber } from "@/lib/base/wording";
import { OPERATOR_TITLES, type Operator } from "@/lib/engine/workflow/patch";
import type { AuditRow } from "@/lib/features/automation/audit-view";

const VERSIONS = ["version", "replaces", "restores", "undoneIn"];

function labelOf(name: string): string {
  if (name === "operator") return "Patch type";
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return capitalized(words);
}

function shown(name: string, value: string | number | boolean): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return name === "operator" ? (OPERATOR_TITLES[value as Operator] ?? value) : value;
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
