import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ValueKind } from "@/lib/engine/values/value";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { placeholdersIn } from "@/lib/engine/workflow/template";

/** A statement in a prompt that could be knowledge. It may be stale, so it counts only once a person confirms it. */
export type PromptFact = { node: string; heading: string | null; text: string };

/** Bare numbers and counts in a prompt are mostly about the prompt itself: "step 2", "at most 3 sentences". */
const FACTUAL_KINDS: ValueKind[] = ["amount", "time", "date", "duration", "measure", "percentage", "phone", "address"];
/** Sample dialogue, orders to the agent and lists of choices hold values, and state nothing. */
const NO_STATEMENT = /^(?:"|(?:if|ask|explain|open with|say|never|do not)\b)|\?| \/ | = |\be\.g\.|\bexamples?\b|->|→/i;

export async function factsInPrompts(workflow: Workflow): Promise<PromptFact[]> {
  const found = new Map<string, PromptFact>();
  for (const { id, data } of workflow.nodes) {
    if (!data.prompt || !/\d/.test(data.prompt)) continue;
    // The last line keeps a prompt that is all markup from being refused as an empty document.
    const bytes = new TextEncoder().encode(`${data.prompt}\n\nThat is the prompt.`);
    const { facts } = await readKnowledge([{ name: `${id}.md`, bytes }]);
    for (const { value, citation, section, subject, qualifier } of facts) {
      const isRow = citation.text.includes("|");
      const text = isRow
        ? `${subject}${qualifier ? ` (${qualifier})` : ""}: ${value.text}`
        : citation.text.replace(/^\s*[-*•]\s+/, "");
      if (!FACTUAL_KINDS.includes(value.kind) || placeholdersIn(text).length > 0 || NO_STATEMENT.test(text)) continue;
      if (!found.has(text)) found.set(text, { node: id, heading: section.at(-1) ?? null, text });
    }
  }
  return [...found.values()];
}

/** A Markdown document of the facts, to use as knowledge. */
export function documentOf(workflow: Workflow, facts: PromptFact[]): string {
  const titleOf = (fact: PromptFact | undefined): string | undefined =>
    fact && (fact.heading ?? nodeName(workflow, fact.node));
  const lines = facts.map((fact, index) => {
    const heading = titleOf(fact) === titleOf(facts[index - 1]) ? "" : `\n## ${titleOf(fact)}\n\n`;
    return `${heading}- ${fact.text.replace(/\s+/g, " ")}\n`;
  });
  return lines.join("").trimStart();
}
