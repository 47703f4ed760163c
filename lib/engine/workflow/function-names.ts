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

const READS_FIRST =
  /^(?:get|check|search|find|list|look|fetch|retrieve|query|verify|read|track|calculate|think)|^\w+ (?:status|info|details|history)$/;
const READS_LATER =
  /\b(?:look|lookup|get|check|search|find|fetch|list|query|retrieve|status|prices?|calculator|availab\w+)\b/;
/** These write, though they may begin like a read. */
const WRITES_FIRST =
  /^(?:check ?(?:in|out)|book|create|update|change|set|save|cancel|delete|send|place|submit)\b| and /;
const WRITES_LATER = /\b(?:book|create|update|set|cancel|delete|send|pay|place|submit|refund|in|out)\b/;

/** Going by its name, the function reads something and changes nothing. `get_refund` reads, and `price_refund` may not. */
export function soundsLikeLookup(functionName: string): boolean {
  const words = wordsOfName(functionName);
  return (
    !WRITES_FIRST.test(words) && (READS_FIRST.test(words) || (READS_LATER.test(words) && !WRITES_LATER.test(words)))
  );
}
