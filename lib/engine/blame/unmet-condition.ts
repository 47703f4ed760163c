import { capitalized, nodeCalled } from "@/lib/base/wording";
import { pathOf } from "@/lib/engine/calls/call";
import { demandsOf, isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import { describeCondition, nodesFor } from "@/lib/engine/workflow/conditions";
import { edgeOf, isEndNode, routeBetween, startNodeOf, theNode } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import type { RootCause } from "./failure";
import type { Statement } from "./statement";
/** Where a call parted from what its scenario asks: on the node that had the means, or on the last that could lead there. */
export function unmetCondition({ agent: { workflow, tools }, call, verdict }: Statement): RootCause | undefined {
  const demands = call.scenario && isUnmetCondition(verdict) ? demandsOf(call.scenario, workflow) : [];
  const { condition, isWanted } = demands.find(({ text }) => text === verdict.subject) ?? {};
  if (!condition) return undefined;
  const path = call.turns.flatMap(pathOf).filter((id) => !isEndNode(workflow, id));
  const places = nodesFor(condition, workflow, tools).map(({ id }) => id);
  const what = describeCondition(condition, workflow, nodeCalled);
  const because = (node: string, did: string): RootCause => ({
    kind: "speaker",
    node,
    evidence: capitalized(`${theNode(workflow, node)} ${did} ${what}.`),
  });
  const untaken = ({ id, source, target }: WorkflowEdge): RootCause => {
    const evidence = capitalized(
      `${theNode(workflow, source)} has an edge to ${theNode(workflow, target)}, and did not take it.`,
    );
    return { kind: "route", node: source, edge: id, shouldReach: target, evidence };
  };
  const reached = path.findLast((id) => places.includes(id));
  if (!isWanted) {
    const steps = call.turns.flatMap((turn) => turn.steps);
    const sender =
      "node" in condition &&
      steps.find(({ calls }) => calls.some(({ transition }) => places.includes(transition?.to ?? "")));
    return because((sender ? sender.node : reached) ?? path.at(-1) ?? startNodeOf(workflow).id, "chose to");
  }
  if (reached)
    return "edge" in condition
      ? untaken(edgeOf(workflow, condition.edge))
      : because(reached, "had the call, and did not");
  const [first] = path
    .toReversed()
    .flatMap((from) => places.flatMap((to) => routeBetween(workflow, from, to).slice(0, 1)));
  return first ? untaken(first) : because(path.at(-1) ?? startNodeOf(workflow).id, "had the call last, and did not");
}
