import { ABOUT_HANDING_OVER, endsInHandOver, namesAHandOver } from "@/lib/engine/check/declining";
import { nodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";
import type { NodeRole } from "./failure";

const CUES: [NodeRole, RegExp][] = [
  ["escalation", ABOUT_HANDING_OVER],
  ["information_retrieval", /\b(answer|faq|info\w*|pric\w+|quotes?|look ?up|questions?|hours|recommend\w*)\b/i],
  ["confirmation", /\b(confirm\w*|book\w*|schedul\w+|read back|verify|check-?out|reserv\w+)\b/i],
  ["clarification", /\b(clarif\w+|qualif\w+|triage|probe|collect|find out|screen\w*|intake|ask)\b/i],
  ["closing", /\b(goodbye|wrap[ -]?up|farewell)\b/i],
];

/** A long prompt mentions everything, so only its opening says what the node is for. */
const OPENING_CHARACTERS = 200;

export function roleOf({ type, data }: WorkflowNode): NodeRole {
  if (type === "endCall") return namesAHandOver(data.name) ? "escalation" : "closing";
  if (type === "startCall" && !data.document_uuids?.length) return "greeting";
  for (const text of [data.name, data.prompt?.slice(0, OPENING_CHARACTERS) ?? ""]) {
    const [first] = CUES.map(([role, cue]) => ({ role, at: text.search(cue) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at);
    if (first) return first.role;
  }
  return "information_retrieval";
}

/** The node passes the caller to a person. For an End node, the edges to it may be all that says so. */
export function handsOver(workflow: Workflow, id: string): boolean {
  return endsInHandOver(workflow, id) || roleOf(nodeOf(workflow, id)) === "escalation";
}
