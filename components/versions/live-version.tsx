"use client";

import { Radio } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { counted } from "@/lib/base/wording";
import type { LiveView } from "@/lib/features/release/live-view";
import { READ_ONLY, RollBackButton, RollBackOutcome, useRollBack } from "./roll-back";

export function comparisonPath(agentId: string, from: number, to: number): string {
  return `/agents/${agentId}/versions?from=${from}&to=${to}`;
}

function Target({ live: { agentId, number, rollback, readOnly, hasDraft } }: { live: LiveView }): ReactNode {
  if (readOnly) return READ_ONLY;
  if (!rollback) return "Nothing to go back to";
  const { to, places } = rollback;
  return (
    <Link href={comparisonPath(agentId, number, to)} className="link" title={places.join(", ")}>
      <span className="sm:hidden">{hasDraft ? "Changes the draft too" : "What changes"}</span>
      <span className="max-sm:hidden">
        Rolling back changes {hasDraft && "the draft and "}
        {places.length > 1 ? counted(places.length, "place") : places.map((place) => `“${place}”`)}
      </span>
    </Link>
  );
}

function Loaded({ live }: { live: LiveView }): ReactNode {
  const rollingBack = useRollBack(live);
  const { number, release, rollback } = live;
  const restores = release?.restores ? `, restores v${release.restores}` : "";
  return (
    <div className="flex min-h-8 min-w-0 items-center gap-1.5 max-sm:w-full sm:gap-2">
      <Badge tone="good" icon={restores ? undefined : Radio} label={`Live: v${number}${restores}`} />
      {useCan("release") && (
        <span className="min-w-0 flex-1 truncate text-right text-[13px] text-muted sm:ml-2 sm:max-w-72">
          <Target live={live} />
        </span>
      )}
      <RollBackButton of={rollingBack} to={rollback?.to}>
        Roll back{rollback && ` to v${rollback.to}`}
      </RollBackButton>
      <RollBackOutcome of={rollingBack} />
    </div>
  );
}

/** The live version, and Roll back with what it would change. */
export function LiveVersion({ agentId, initial }: { agentId: string; initial?: LiveView }): ReactNode {
  const live = useView("live", { agentId }, { initial }).data;
  return live?.agentId === agentId ? <Loaded live={live} /> : <div className="h-8 max-sm:w-full" />;
}
