import { assertNever } from "@/lib/base/invariant";
import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import { roleOf } from "@/lib/engine/blame/node-role";
import type { Brief } from "@/lib/engine/propose/brief";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { edgeOf, isEndNode, nodeOf } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import type { Place } from "./rule";

/** `added` is the patch's new text, without what it keeps of the old. Null when the two cannot be told apart. */
type Anatomy = { place: Place; added: string | null };

export function anatomyOf(patch: Patch, brief: Brief): Anatomy {
  const { agent, cause, speaker, verdict } = brief;
  switch (patch.operator) {
    case "append_constraint":
      return { place: patch.node === cause.node ? "blamed_node" : "elsewhere", added: patch.text };
    case "add_tool_requirement":
      return { place: patch.node === speaker ? "speaking_node" : "elsewhere", added: patch.text };
    case "rewrite_instruction": {
      const { node, before, after } = patch;
      if (node !== cause.node || patch.field) return { place: "elsewhere", added: null };
      const holds = (text: string, value: string | null): boolean => mentionsOf(value ?? "", text).length > 0;
      if (cause.kind === "prompt" && holds(before, cause.staleText) && holds(after, verdict.truth)) {
        return { place: "stale_value", added: null };
      }
      const following = textAfter(before, after);
      if (following) return { place: "after_instruction", added: following };
      if (after.endsWith(before)) return { place: "before_instruction", added: after.slice(0, -before.length).trim() };
      if (after.includes(before.replace(/[.!?]$/, ""))) return { place: "after_instruction", added: null };
      return { place: "faulty_sentence", added: after };
    }
    case "change_transition": {
      const edge = edgeOf(agent.workflow, patch.edge);
      return { place: placeOfEdge(edge, brief), added: textAfter(edge.data.condition.trimEnd(), patch.condition) };
    }
    default:
      return assertNever(patch);
  }
}

/** The whole sentences that follow `kept`. Half a sentence, such as ", unless they insist", cannot stand alone. */
function textAfter(kept: string, text: string): string | null {
  if (!text.startsWith(kept)) return null;
  return /^\.?\s+(\p{Lu}.*)$/su.exec(text.slice(kept.length))?.[1] ?? null;
}

function placeOfEdge({ id, source, target }: WorkflowEdge, { agent, cause, speaker }: Brief): Place {
  if (cause.kind === "route" && id === cause.edge) return "intended_edge";
  if (source !== speaker && target !== speaker) return "elsewhere";
  if (roleOf(nodeOf(agent.workflow, target)) === "escalation") return "escalation_edge";
  if (target === speaker) return "taken_edge";
  if (isEndNode(agent.workflow, target)) return "end_edge";
  return lookupsOfferedOn(agent, target).length > 0 ? "lookup_edge" : "onward_edge";
}
