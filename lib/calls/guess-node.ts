import { edgesFrom, isEndNode, nodeOf } from "@/lib/workflow/graph";
import type { Workflow } from "@/lib/workflow/schema";
import { bestFit, topicWords } from "@/lib/workflow/topic-fit";

/** The node most likely to have answered, among `from` and those one edge away, for a turn that names none. */
export function guessNode(workflow: Workflow, from: string, caller: string): string {
  const words = topicWords(caller);
  const onward = edgesFrom(workflow, from).filter((edge) => !isEndNode(workflow, edge.target));
  // A start node with a single way on is only there to greet.
  if (nodeOf(workflow, from).type === "startCall" && onward.length === 1) return onward[0]?.target ?? from;
  const best = bestFit(workflow, onward, words, from);
  return best?.isBetter ? best.edge.target : from;
}
