import { Archive, ArchiveRestore } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { retireAction } from "@/app/actions/memory";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { Problem } from "@/components/ui/notice";
import type { RuleEntry } from "@/lib/memory/list-rules";
import type { TrackRecord } from "@/lib/memory/track-record";
import type { RepairLinks } from "@/lib/store/views/repair-links";
import { OPERATOR_TITLES } from "@/lib/workflow/patch";

const FIGURES = [
  ["tried", "Tried"],
  ["survived", "Passed replay"],
  ["promoted", "Promoted"],
  ["rejected", "Rejected by a person"],
  ["worsened", "Made calls worse"],
  ["rolledBack", "Rolled back"],
] as const;

export function AgentLink({ name, href }: { name: string; href: string | null | undefined }): ReactNode {
  return href ? (
    <Link href={href} className="link text-ink">
      {name}
    </Link>
  ) : (
    name
  );
}

function outcomeOf({ rolledBack, worsened, promoted, rejected, survived, tried }: TrackRecord): string {
  if (promoted > 0) return "promoted";
  if (worsened > 0) return "made calls worse";
  if (rolledBack > 0) return "rolled back";
  if (rejected > 0) return "rejected by a person";
  if (survived > 0) return "passed replay";
  return tried > 0 ? "failed replay" : "undecided";
}

export function RuleCard({ rule, links }: { rule: RuleEntry; links: RepairLinks }): ReactNode {
  const { ruleId, operator, sentence, signature, origin, record, travelledTo, retired } = rule;
  const retire = useAction(retireAction);
  const reasons = Object.entries(record.reasons).map(([reason, times]) => `${reason} (${times})`);
  return (
    <article aria-label={OPERATOR_TITLES[operator]} className="panel">
      <div className="space-y-2 p-4">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="text-[15px] font-semibold">{OPERATOR_TITLES[operator]}</h2>
          {retired && <Badge icon={Archive} label="Retired" />}
          <span className="flex-1" />
          <Button pending={retire.pending} onClick={() => retire.run({ ruleId, retired: !retired })}>
            {retired ? <ArchiveRestore /> : <Archive />} {retired ? "Restore" : "Retire"}
          </Button>
        </div>
        <Problem error={retire.error} />
        <dl className="grid grid-cols-[6rem_minmax(0,1fr)] items-baseline gap-2 [&_dt]:text-xs [&_dt]:font-medium [&_dt]:text-muted">
          <dt>Failure</dt>
          <dd>{signature}</dd>
          <dt>Fix</dt>
          <dd>{sentence}</dd>
          <dt>Came from</dt>
          <dd>
            <AgentLink name={origin.agentName} href={links[origin.repairId]} />
          </dd>
          <dt>Travelled to</dt>
          <dd className="max-h-32 overflow-y-auto text-muted">
            {travelledTo.map((stop) => (
              <p key={stop.agentId}>
                <AgentLink name={stop.agentName} href={links[stop.repairId]} />, {outcomeOf(stop.record)}
              </p>
            ))}
            {travelledTo.length === 0 && "No other agent yet"}
          </dd>
          {reasons.length > 0 && (
            <>
              <dt>Rejected as</dt>
              <dd>{reasons.join(", ")}</dd>
            </>
          )}
        </dl>
      </div>
      <dl className="flex flex-wrap gap-x-6 gap-y-1 border-t px-4 py-2.5 text-[13px]">
        {FIGURES.map(([field, label]) => (
          <div key={field} className="flex gap-1.5">
            <dt className="text-muted">{label}</dt>
            <dd className="font-semibold">{formatNumber(record[field])}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
