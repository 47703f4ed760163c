import type { WorkflowEdge } from "./schema";

export const LOOKUP_FUNCTION = "retrieve_from_knowledge_base";

/** One underscore for each other character, with no collapsing or trimming. */
export function edgeFunctionName(edge: WorkflowEdge): string {
  return edge.data.label.toLowerCase().replace(/[^a-z0-9]/gu, "_");
}

/** Unlike an edge's name, runs are collapsed and the ends trimmed. */
export function toolFunctionName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** `bookAppointment`, `book-appointment` and `book_appointment` as "book appointment". */
export function wordsOfName(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]+/g, " ")
    .toLowerCase();
}

/** Going by its name, the function reads something and changes nothing. */
export function soundsLikeLookup(functionName: string): boolean {
  const reads = /(^|_)(look|lookup|get|check|search|find|fetch|list|query|retrieve|status|prices?|calculator)(_|$)/;
  const writes = /(^|_)(book|create|update|set|cancel|delete|send|pay|place|submit|refund|in|out)(_|$)/;
  return reads.test(functionName) && !writes.test(functionName);
}
