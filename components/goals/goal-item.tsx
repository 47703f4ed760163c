import { ArrowUp, Ellipsis, Pencil, Star, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { moveGoalAction, removeGoalAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice, Problem } from "@/components/ui/notice";
import type { GoalRow } from "@/lib/features/goals/goal-rows";
import { GoalCounts, GoalShare } from "./goal-counts";

type Props = { agentId: string; row: GoalRow; place: number; onEdit(): void };

export function GoalItem({ agentId, row: { goal, words, problem, calls }, place, onEdit }: Props): ReactNode {
  const { name } = goal;
  const [move, remove] = [useAction(moveGoalAction), useAction(removeGoalAction)];
  const designs = useCan("design");
  const trigger = (
    <Button look="quiet" aria-label={`Change ${name}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <li aria-label={name} className="space-y-2 py-3 pr-2 pl-4">
      <div className="flex items-start gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap justify-between gap-x-6 gap-y-1">
          <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
            <h3 className="flex flex-wrap items-center gap-x-2 font-medium">
              {name} {place === 0 && <Badge tone="accent" icon={Star} label="Main goal" />}
            </h3>
            <p className="text-[13px] text-muted">{words}</p>
          </div>
          <div className="md:text-right">
            <p className="font-semibold">
              <GoalShare of={calls} />
            </p>
            <p className="text-[13px] text-muted">
              <GoalCounts of={calls} />
            </p>
          </div>
        </div>
        {designs && (
          <Menu trigger={trigger}>
            <MenuItem icon={Pencil} onSelect={onEdit}>
              Edit
            </MenuItem>
            <MenuItem icon={Star} disabled={place === 0} onSelect={() => move.run({ agentId, name, place: 0 })}>
              Make it the main goal
            </MenuItem>
            <MenuItem
              icon={ArrowUp}
              disabled={place === 0}
              onSelect={() => move.run({ agentId, name, place: place - 1 })}
            >
              Move up
            </MenuItem>
            <MenuItem icon={Trash2} onSelect={() => remove.run({ agentId, name })}>
              Remove
            </MenuItem>
          </Menu>
        )}
      </div>
      {problem && <Notice tone="warn">Calls on the live version count as neither met nor missed: {problem}</Notice>}
      <Problem error={move.error ?? remove.error} />
    </li>
  );
}
