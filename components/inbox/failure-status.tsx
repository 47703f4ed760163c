import {
  Archive,
  CircleCheck,
  CircleDot,
  CircleHelp,
  CircleSlash,
  Eraser,
  Eye,
  FileWarning,
  History,
  LoaderCircle,
  Redo2,
  ThumbsUp,
  TrendingDown,
  Undo2,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Status } from "@/components/ui/badge";
import type { FailureRow } from "@/lib/features/inbox/failure-rows";
import type { FailureStatus } from "@/lib/store/queries/failure-statuses";

const STATUSES: Record<FailureStatus, Status> = {
  new: { label: "New", tone: "info", icon: CircleDot },
  fix_source: { label: "Fix the source", tone: "warn", icon: FileWarning },
  repairing: { label: "Repairing", tone: "neutral", icon: LoaderCircle },
  needs_review: { label: "Needs review", tone: "accent", icon: Eye },
  approved: { label: "Ready to promote", tone: "accent", icon: ThumbsUp },
  rolled_back: { label: "Rolled back", tone: "warn", icon: Undo2 },
  returned: { label: "Live again", tone: "bad", icon: Redo2 },
  undone: { label: "Undone", tone: "bad", icon: Eraser },
  outdated: { label: "Out of date", tone: "warn", icon: History },
  no_fix: { label: "No fix found", tone: "neutral", icon: CircleSlash },
  inconclusive: { label: "Repair undecided", tone: "warn", icon: CircleHelp },
  resolved: { label: "Resolved", tone: "good", icon: CircleCheck },
  cleared: { label: "No calls left", tone: "neutral", icon: CircleCheck },
  dismissed: { label: "Dismissed", tone: "neutral", icon: Archive },
  regressed: { label: "Regressed", tone: "bad", icon: TrendingDown },
};

export const undoneBy = (number: number): Status => ({ ...STATUSES.undone, label: `Undone by v${number}` });

export function FailureBadge({ failure: { status, resolvedIn, undoneIn } }: { failure: FailureRow }): ReactNode {
  if (status === "undone" && undoneIn !== null) return <Badge {...undoneBy(undoneIn)} />;
  return <Badge {...STATUSES[status]} {...(status === "resolved" && { label: `Resolved in v${resolvedIn}` })} />;
}
