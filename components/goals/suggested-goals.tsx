import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { saveGoalAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { GoalsView } from "@/lib/features/goals/goals-view";

type Props = { agentId: string; suggested: GoalsView["suggested"]; open: boolean };

export function SuggestedGoals({ agentId, suggested, open }: Props): ReactNode {
  const save = useAction(saveGoalAction);
  // Taking the first must not fold the others away.
  const [startsOpen] = useState(open);
  const designs = useCan("design");
  if (suggested.length === 0) return null;
  return (
    <details open={startsOpen} className="panel">
      <summary className="px-4 py-2.5 font-medium">
        {counted(suggested.length, "suggested goal")}{" "}
        <span className="text-[13px] font-normal text-muted">from the tools, End nodes and variables</span>
      </summary>
      <ul aria-label="Suggested goals" className="divide-y border-t">
        {suggested.map(({ goal, words }) => (
          <li key={goal.name} className="flex items-center gap-4 px-4 py-2">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p>{goal.name}</p>
              <p className="text-[13px] text-muted">{words}</p>
            </div>
            {designs && (
              <Button
                aria-label={`Add ${goal.name}`}
                pending={save.pending}
                onClick={() => save.run({ agentId, goal })}
              >
                <Plus /> Add
              </Button>
            )}
          </li>
        ))}
      </ul>
      <div className="p-3 empty:hidden">
        <Problem error={save.error} />
      </div>
    </details>
  );
}
