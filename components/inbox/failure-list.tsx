import Link from "next/link";
import type { ReactNode } from "react";
import { Sparkline } from "@/components/ui/sparkline";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import { FAULT_KINDS } from "@/lib/features/calls/fault-kinds";
import type { FailureRow } from "@/lib/features/inbox/failure-rows";
import { DISMISS_REASONS } from "@/lib/features/inbox/wording";
import { DismissButton } from "./dismiss";
import { FailureBadge } from "./failure-status";

function exampleLine({ failureType, example: { caller, said, truth, rule, byPerson } }: FailureRow): string {
  if (rule) return said === null ? `Broke the rule “${rule}”` : `Said “${said}”, against the rule “${rule}”`;
  if (said === null)
    return caller
      ? `${FAULT_KINDS[failureType].asks.includes("truth") ? "Asked" : "After"} “${caller}”`
      : "In the opening";
  if (truth === null && !FAULT_KINDS[failureType].asks.includes("truth")) return `Said “${said}”`;
  if (byPerson) return `Said “${said}”, a person says ${truth === null ? "it should not have" : `“${truth}”`}`;
  return truth === null ? `Said “${said}”, not found in the source` : `Said “${said}”, the source says “${truth}”`;
}

/** Simulated calls are never added to the real ones. */
export function callsOf({ callCount, simulatedCalls }: FailureRow): string {
  const real = callCount - simulatedCalls;
  return [real > 0 && counted(real, "call"), simulatedCalls > 0 && counted(simulatedCalls, "simulated call")]
    .filter(Boolean)
    .join(" and ");
}

function Row({ failure, showAgent }: { failure: FailureRow; showAgent?: boolean }): ReactNode {
  const { href, title, agentName, trend, failedFix, dismissed, reopened, returnedIn, simulatedCalls } = failure;
  const real = failure.callCount - simulatedCalls;
  const recent = trend.reduce((sum, calls) => sum + calls, 0);
  const example = exampleLine(failure);
  return (
    <li className="relative flex flex-wrap items-center gap-x-3 gap-y-1.5 @4xl:gap-x-5 py-3 pr-2 pl-4 text-[13px] text-muted hover:bg-raised/60 has-[[data-row]:focus]:bg-raised/60 @4xl:flex-nowrap">
      <div className="min-w-0 grow basis-full pr-2 @4xl:basis-0">
        <Link
          href={href}
          prefetch={false}
          data-row
          title={showAgent ? `${agentName} · ${example}` : example}
          className="scroll-my-24 text-sm font-medium text-ink outline-none after:absolute after:inset-0 after:rounded-xl after:-outline-offset-2 after:outline-info focus-visible:after:outline-2"
        >
          {title}
        </Link>
        <p className="line-clamp-2 @4xl:line-clamp-1">
          {showAgent && (
            <>
              <span className="inline-block max-w-48 truncate align-bottom">{agentName}</span>
              {" · "}
            </>
          )}
          {example}
        </p>
        {failedFix && (
          <Link href={failedFix} prefetch={false} className="link relative inline-block py-0.5 text-ink">
            The fix in v{failure.resolvedIn} did not hold
          </Link>
        )}
        {failure.undoneIn !== null && failure.status !== "undone" && <p>Its fix was undone by v{failure.undoneIn}</p>}
        {returnedIn !== null && <p>v{returnedIn} brought back a patch that was rolled back</p>}
        {reopened && failure.status !== "resolved" && <p>Reopened by an answer that {reopened.by} had not dismissed</p>}
        {dismissed && failure.status === "dismissed" && (
          <p>
            Dismissed by {dismissed.by}: {DISMISS_REASONS[dismissed.why].toLowerCase()}
          </p>
        )}
      </div>
      <div className="flex shrink-0 @4xl:order-4 @4xl:w-34">
        <FailureBadge failure={failure} />
      </div>
      <Sparkline
        values={trend}
        label={`${counted(recent, "real call")} in the last ${trend.length} days`}
        className={`@max-lg:hidden ${failure.status === "regressed" ? "text-bad" : "text-muted"}`}
      />
      <div className="shrink-0 @4xl:mr-3 @4xl:w-24 @4xl:text-right">
        {real > 0 && <p className="text-ink">{counted(real, "call")}</p>}
        {simulatedCalls > 0 && (
          <p className={real > 0 ? "text-xs @max-4xl:hidden" : ""}>{formatNumber(simulatedCalls)} simulated</p>
        )}
      </div>
      <div className="shrink-0 text-xs leading-5 @4xl:w-36">
        <p>
          <span className="@max-4xl:sr-only">Last seen </span>
          <Time iso={failure.lastSeen} />
        </p>
        <p className="@max-4xl:hidden">
          First seen <Time iso={failure.firstSeen} />
        </p>
      </div>
      <div className="order-5 ml-auto flex w-8 shrink-0 @max-4xl:-my-1">
        <DismissButton failure={failure} compact />
      </div>
    </li>
  );
}

export function FailureList({ rows, showAgent }: { rows: FailureRow[]; showAgent?: boolean }): ReactNode {
  return (
    <ul aria-label="Failures" className="panel @container divide-y overflow-hidden">
      {rows.map((failure) => (
        <Row key={failure.id} failure={failure} showAgent={showAgent} />
      ))}
    </ul>
  );
}
