import { FilePen, TrendingDown, Unplug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ExampleBadge } from "@/components/agents/example-badge";
import { Badge } from "@/components/ui/badge";
import { Sparkline } from "@/components/ui/sparkline";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import type { AgentRow } from "@/lib/features/agents/agents-view";
import { percent } from "@/lib/features/stats/wording";

const NOTHING = <span className="text-muted">–</span>;

function Figure({ href, label, children }: { href: string; label: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      aria-label={label}
      className="link relative -m-2 inline-block p-2 whitespace-nowrap"
    >
      {children}
    </Link>
  );
}

function WrongAnswers({ agent: { id, calls } }: { agent: AgentRow }): ReactNode {
  const { checked, wrong, trend } = calls;
  if (checked === 0) return NOTHING;
  const rate = percent(wrong, checked) ?? `${wrong} of ${checked}`;
  const daily = trend.map((share) => (share === null ? "no calls" : `${Math.round(100 * share)}%`)).join(", ");
  return (
    <span className="flex items-center justify-end gap-3">
      <Figure href={`/agents/${id}/calls?status=wrong`} label={`${rate} with a wrong answer`}>
        {rate}
      </Figure>
      <Sparkline values={trend} label={`Each of the last ${trend.length} days: ${daily}`} />
    </span>
  );
}

export function AgentListRow({ agent }: { agent: AgentRow }): ReactNode {
  const { id, name, client, example, live, calls, link, regressed, openFailures, waiting } = agent;
  const inbox = `/inbox?agentId=${id}`;
  return (
    <tr className="relative hover:bg-raised/60">
      <td className="max-w-0 min-w-44">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Link
            href={`/agents/${id}`}
            prefetch={false}
            title={name}
            data-row
            className="scroll-my-24 truncate font-medium after:absolute after:inset-0"
          >
            {name}
          </Link>
          {client && <span className="truncate text-[13px] text-muted">{client}</span>}
          {example && <ExampleBadge />}
          {link?.problem && <Badge tone="bad" icon={Unplug} label="Sync is failing" />}
          {regressed > 0 && <Badge tone="bad" icon={TrendingDown} label={`${formatNumber(regressed)} regressed`} />}
          {link?.hasDraft && <Badge tone="warn" icon={FilePen} label="Unpublished draft" />}
        </div>
        {link?.problem && <p className="mt-1 text-[13px] text-muted">{link.problem}</p>}
      </td>
      <td className="max-lg:hidden">v{live}</td>
      <td className="text-right whitespace-nowrap max-lg:hidden">
        {calls.checked === 0 && calls.simulated > 0 ? (
          <span className="text-[13px] text-muted">{formatNumber(calls.simulated)} simulated</span>
        ) : (
          formatNumber(calls.checked)
        )}
      </td>
      <td className="text-right max-sm:hidden">
        <WrongAnswers agent={agent} />
      </td>
      <td className="text-right">
        {openFailures > 0 ? (
          <Figure href={inbox} label={counted(openFailures, "open failure")}>
            {formatNumber(openFailures)}
          </Figure>
        ) : calls.checked + calls.simulated > 0 ? (
          <span className="text-muted">0</span>
        ) : (
          NOTHING
        )}
      </td>
      <td className="text-right">
        {waiting > 0 ? (
          <Figure href={`${inbox}&show=needs_review`} label={`${counted(waiting, "repair")} to review`}>
            <span className="font-semibold text-accent">{formatNumber(waiting)}</span>
          </Figure>
        ) : (
          <span className="text-muted">0</span>
        )}
      </td>
      <td className="text-right text-[13px] whitespace-nowrap text-muted max-lg:hidden">
        {link?.syncedAt ? <Time iso={link.syncedAt} /> : link ? "Not yet" : "From files"}
      </td>
    </tr>
  );
}
