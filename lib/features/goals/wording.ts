import { nodeCalled } from "@/lib/base/wording";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { describeCondition, nodesNamed } from "@/lib/engine/workflow/conditions";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Workflow } from "@/lib/engine/workflow/schema";

function happens(condition: Condition, workflow: Workflow): string {
  if ("tool" in condition) return `${condition.tool} succeeds`;
  if ("variable" in condition) return `${condition.variable} is collected`;
  if ("question" in condition) return `the judge says yes to “${condition.question}”`;
  if ("node" in condition)
    return `the call reaches ${nodeCalled(nodesNamed(workflow, condition.node)[0]?.data.name ?? condition.node)}`;
  return `the agent does ${describeCondition(condition, workflow, nodeCalled)}`;
}

export function describeGoal({ after, met }: Goal, workflow: Workflow): string {
  const counts = after ? `Applies when ${happens(after, workflow)}.` : "Applies to every call.";
  return `Met when ${happens(met, workflow)}. ${counts}`;
}
