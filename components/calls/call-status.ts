import { CircleCheck, CircleDashed, CircleHelp, CircleMinus, CircleX, Clock } from "lucide-react";
import type { Status } from "@/components/ui/badge";
import type { CallRow } from "@/lib/features/calls/calls-view";

export const CALL_STATUSES: Record<CallRow["status"], Status> = {
  wrong: { label: "Wrong answer", tone: "bad", icon: CircleX },
  correct: { label: "Correct", tone: "good", icon: CircleCheck },
  partly_checked: { label: "Partly checked", tone: "neutral", icon: CircleDashed },
  inconclusive: { label: "Could not be checked", tone: "warn", icon: CircleHelp },
  nothing_to_check: { label: "Nothing checked", tone: "neutral", icon: CircleMinus },
  pending: { label: "Not checked yet", tone: "neutral", icon: Clock },
};

/** The verdicts that some call has, and the one that is `chosen` even if none does. */
export function statusesIn(counts: Record<CallRow["status"], number>, chosen?: string | null): CallRow["status"][] {
  return (Object.keys(CALL_STATUSES) as CallRow["status"][]).filter(
    (status) => counts[status] > 0 || status === chosen,
  );
}

export const versionLabel = (number: number, isDraft: boolean): string => `${isDraft ? "Draft " : ""}v${number}`;
