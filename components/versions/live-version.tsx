"use client";

import { Radio, Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { count } from "@/components/ui/format";
import type { LiveView } from "@/lib/store/views/live-view";
import { READ_ONLY, RollBackButton } from "./roll-back";

export function comparisonPath(agentId: string, from: number, to: number): string {
  return `/agents/${agentId}/versions?from=${from}&to=${to}`;
}

function Target({ live: { agentId, number, rollback, readOnly } }: { live: LiveView }): ReactNode {
  if (readOnly) return READ_ONLY;
  if (!rollback) return "Nothing earlier to go back to";
  const { to, places } = rollback;
  const [only] = places;
  return (
    <Link href={comparisonPath(agentId, number, to)} className="link" title={places.join(", ")}>
      {places.length > 1 ? `Changes ${count(places.length, "place")}` : only ? `Changes ${only}` : "What changes"}
    </Link>
  );
}

/** The live version, and Roll back with what it would change. */
export function LiveVersion({ agentId }: { agentId: string }): ReactNode {
  const live = useView("live", { agentId }).data;
  const mayRelease = useCan("release");
  if (!live) return <div className="h-8" />;
  const { number, release, rollback } = live;
  return (
    <div className="flex min-h-8 min-w-0 flex-wrap items-center gap-2 md:justify-end">
      <Badge
        tone="good"
        icon={Radio}
        label={`Live: v${number}${release?.restores ? `, restores v${release.restores}` : ""}`}
      />
      {mayRelease && (
        <>
          <span className="max-w-60 truncate text-[13px] text-muted max-sm:max-w-32">
            <Target live={live} />
          </span>
          <RollBackButton live={live} to={rollback?.to}>
            <Undo2 /> Roll back{rollback && ` to v${rollback.to}`}
          </RollBackButton>
        </>
      )}
    </div>
  );
}
