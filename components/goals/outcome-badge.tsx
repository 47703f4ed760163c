import { CircleHelp, CircleMinus, CircleSlash, Target } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/components/ui/badge";
import { Badge } from "@/components/ui/badge";
import type { GoalOutcome } from "@/lib/engine/workflow/goals";
import type { CallGoal } from "@/lib/features/calls/call-goals";
import { OUTCOME_TITLES } from "@/lib/features/calls/outcome-words";

const LOOKS: Record<GoalOutcome, Omit<Status, "label">> = {
  met: { tone: "good", icon: Target },
  missed: { tone: "warn", icon: CircleSlash },
  not_applicable: { tone: "neutral", icon: CircleMinus },
  inconclusive: { tone: "neutral", icon: CircleHelp },
};

export function OutcomeBadge({ outcome }: { outcome: GoalOutcome }): ReactNode {
  return <Badge label={OUTCOME_TITLES[outcome]} {...LOOKS[outcome]} />;
}

/** How one call did on each of the agent's goals. */
export function CallGoals({ goals }: { goals: CallGoal[] }): ReactNode {
  if (goals.length === 0) return null;
  return (
    <ul aria-label="Goals" className="flex flex-wrap gap-x-5 gap-y-1.5 text-[13px]">
      {goals.map(({ name, outcome }) => (
        <li key={name} className="flex min-w-0 items-center gap-1.5 wrap-anywhere">
          <OutcomeBadge outcome={outcome} /> {name}
        </li>
      ))}
    </ul>
  );
}
