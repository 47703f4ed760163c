import { Archive, ArchiveRestore } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { retireAction } from "@/app/actions/memory";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { counted, formatNumber } from "@/lib/base/wording";
import type { RuleEntry } from "@/lib/engine/memory/list-rules";
import type { TrackRecord } from "@/lib/engine/memory/track-record";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { RepairLinks } from "@/lib/features/repair/repair-links";

const FIGURES = [
  ["tried", "Tried"],
  ["survived", "Passed replay"],
  ["promoted", "Promoted and kept"],
  ["rejected", "Rejected by a person"],
  ["worsened", "Made calls worse"],
  ["rolledBack", "Rolled back"],
] as const;

export function AgentLink({ name, href }: { name: string; href: string | null | undefined }): ReactNode {
  return href ? (
    <Link href={href} prefetch={false} className="link text-ink">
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
  return tried > 0 ? "rejected by replay" : "not enough evidence";
}

function RetireButton({ rule: { ruleId, retired } }: { rule: RuleEntry }): ReactNode {
  const toast = useToast();
  const retire = useAction(retireAction, (isRetired) => {
    const message = isRetired ? "Retired. It is no longer tried." : "Restored. It can be tried again.";
    toast(message, () => retireAction({ ruleId, retired: !isRetired }));
  });
  return (
    <>
      <Button
        look="quiet"
        className="ml-auto"
        pending={retire.pending}
        onClick={() => retire.run({ ruleId, retired: !retired })}
      >
        {retired ? <ArchiveRestore /> : <Archive />} {retired ? "Restore" : "Retire"}
      </Button>
      <div className="basis-full empty:hidden">
        <Problem error={retire.error} />
      </div>
    </>
  );
}

function Rule({ rule, links }: { rule: RuleEntry; links: RepairLinks }): ReactNode {
  const { operator, sentence, origin, record, travelledTo, moreStops, retired } = rule;
  const reasons = Object.entries(record.reasons).map(([reason, times]) => `${reason} (${times})`);
  return (
    <article aria-label={OPERATOR_TITLES[operator]} className="space-y-2 px-4 pt-2.5 pb-4">
      <div className="flex min-h-8 flex-wrap items-center gap-2">
        <h3 className="font-semibold">{OPERATOR_TITLES[operator]}</h3>
        {retired && <Badge icon={Archive} label="Retired" />}
        {useCan("design", "everything") && <RetireButton rule={rule} />}
      </div>
      <p className="max-w-3xl">{sentence}</p>
      <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-x-2 gap-y-1.5 text-[13px] [&_dt]:text-muted">
        <dt>Came from</dt>
        <dd>
          <AgentLink name={origin.agentName} href={links[origin.repairId]} />
        </dd>
        <dt>Reused in</dt>
        <dd className="space-y-1.5 text-muted">
          {travelledTo.map((stop, place) => (
            <p key={stop.agentId || place}>
              <AgentLink name={stop.agentName} href={links[stop.repairId]} />, {outcomeOf(stop.record)}
            </p>
          ))}
          {moreStops > 0 && <p>and {counted(moreStops, "more agent")}</p>}
          {travelledTo.length === 0 && "No other agent yet"}
        </dd>
        {reasons.length > 0 && (
          <>
            <dt>Rejected as</dt>
            <dd>{reasons.join(", ")}</dd>
          </>
        )}
      </dl>
      <dl className="flex flex-wrap gap-1.5 pt-1 text-xs">
        {FIGURES.map(([field, label]) => (
          <div key={field} className="flex gap-1.5 rounded-md bg-raised px-2 py-1">
            <dt className="text-muted">{label}</dt>
            <dd className={record[field] > 0 ? "font-semibold" : "text-muted"}>{formatNumber(record[field])}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}

/** One way of failing, with the fixes that have worked for it. */
export function SignatureCard({
  signature,
  rules,
  links,
}: {
  signature: string;
  rules: RuleEntry[];
  links: RepairLinks;
}): ReactNode {
  return (
    <section className="panel divide-y overflow-hidden">
      <h2 className="bg-raised/60 px-4 py-3 font-medium">{signature}</h2>
      {rules.map((rule) => (
        <Rule key={rule.ruleId} rule={rule} links={links} />
      ))}
    </section>
  );
}
