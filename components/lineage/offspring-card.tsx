import clsx from "clsx";
import { CircleCheck, CircleHelp, CircleX, Clock, Pencil, Radio, ThumbsUp, Undo2, UserX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, type Status } from "@/components/ui/badge";
import { FATES } from "@/lib/features/stats/fates";
import type { Offspring } from "@/lib/features/stats/lineage-view";

const STATUSES: Record<Offspring["fate"], Status> = {
  failed: { label: FATES.failed, tone: "bad", icon: CircleX },
  refused: { label: FATES.refused, tone: "bad", icon: UserX },
  inconclusive: { label: FATES.inconclusive, tone: "warn", icon: CircleHelp },
  undecided: { label: FATES.undecided, tone: "neutral", icon: Clock },
  passed: { label: "Passed replay", tone: "good", icon: CircleCheck },
  approved: { label: "Approved", tone: "info", icon: ThumbsUp },
  replaced: { label: "Replaced by an edit", tone: "neutral", icon: Pencil },
  removed: { label: "No longer live", tone: "accent", icon: Undo2 },
  live: { label: FATES.live, tone: "good", icon: Radio },
};

export function OffspringCard({
  of: { title, href, fate, reason, became, fromMemory, edited },
}: {
  of: Offspring;
}): ReactNode {
  const notes = [became !== null && `Became v${became}`, reason, fromMemory && "From memory", edited && "Edited"]
    .filter(Boolean)
    .join(" · ");
  return (
    <Link
      href={href}
      prefetch={false}
      className={clsx(
        "block h-full space-y-1 rounded-lg border px-3 py-2 text-[13px] hover:bg-raised/60",
        fate === "live" && "border-good/50",
      )}
    >
      <span className="block font-medium">{title}</span>
      <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        <Badge {...STATUSES[fate]} /> {notes}
      </span>
    </Link>
  );
}
