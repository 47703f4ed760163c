import { assertNever } from "@/lib/base/invariant";
import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import { handsOver } from "@/lib/engine/blame/node-role";
import type { Brief } from "@/lib/engine/propose/brief";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { edgeOf, globalNodeOf, isEndNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Patch, Rewrite } from "@/lib/engine/workflow/patch";
import { additionOf } from "@/lib/engine/workflow/patch";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { clocksIn } from "@/lib/engine/workflow/template";
import type { Place } from "./rule";

/** `added` is the patch's new text, without what it keeps of the old. Null when the two cannot be told apart. */
type Anatomy = { place: Place; added: string | null };

export function anatomyOf(patch: Patch, brief: Brief): Anatomy {
  const { agent, cause, speaker } = brief;
  const added = additionOf(patch);
  switch (patch.operator) {
    case "append_constraint":
      if (clocksIn(patch.text).length > 0) return { place: "clock", added: null };
      if (patch.node === cause.node) return { place: "blamed_node", added };
      return { place: patch.node === globalNodeOf(agent.workflow)?.id ? "global_node" : "elsewhere", added };
    case "add_tool_requirement":
      return { place: patch.node === speaker ? "speaking_node" : "elsewhere", added };
    case "rewrite_instruction":
      return anatomyOfRewrite(patch, added, brief);
    case "change_transition": {
      if (patch.adds) return { place: patch.node === cause.node ? "new_edge" : "elsewhere", added: null };
      const edge = edgeOf(agent.workflow, patch.edge);
      // A patch that an earlier release wrote does not say what the condition was.
      return { place: placeOfEdge(edge, brief), added: additionOf({ was: edge.data.condition, ...patch }) };
    }
    default:
      return assertNever(patch);
  }
}

function anatomyOfRewrite({ node, before, after, field }: Rewrite, added: string | null, brief: Brief): Anatomy {
  const { agent, cause, verdict } = brief;
  if (!promptNodesOf(agent.workflow, cause.node).some(({ id }) => id === node))
    return { place: "elsewhere", added: null };
  if (field) return { place: "extraction", added };
  const holds = (text: string, value: string | null): boolean => mentionsOf(value ?? "", text).length > 0;
  if (cause.kind === "prompt" && holds(before, cause.staleText) && holds(after, verdict.truth))
    return { place: "stale_value", added: null };
  if (added) return { place: after.startsWith(before) ? "after_instruction" : "before_instruction", added };
  if (after.includes(before.replace(/[.!?]$/, ""))) return { place: "after_instruction", added: null };
  return { place: "faulty_sentence", added: after };
}

function placeOfEdge({ id, source, target }: WorkflowEdge, { agent, cause, speaker }: Brief): Place {
  if (cause.kind === "route" && id === cause.edge) return "intended_edge";
  if (source !== speaker && target !== speaker) return "elsewhere";
  if (handsOver(agent.workflow, target)) return "escalation_edge";
  if (target === speaker) return "taken_edge";
  if (isEndNode(agent.workflow, target)) return "end_edge";
  return lookupsOfferedOn(agent, target).length > 0 ? "lookup_edge" : "onward_edge";
}
