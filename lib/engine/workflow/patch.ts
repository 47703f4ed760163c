export const OPERATORS = [
  "append_constraint",
  "add_tool_requirement",
  "rewrite_instruction",
  "change_transition",
] as const;

export type Operator = (typeof OPERATORS)[number];

/** What people read in place of an operator's name. */
export const OPERATOR_TITLES: Record<Operator, string> = {
  append_constraint: "Add a rule",
  add_tool_requirement: "Require a tool",
  rewrite_instruction: "Rewrite the prompt",
  change_transition: "Change routing",
};

/** Of the prompt or the greeting, unless it names another `field`. */
export type Rewrite = { node: string; before: string; after: string; field?: "extraction_prompt" };

/** A bounded edit of one node, or of one edge that leaves it. */
export type Patch = { node: string } & (
  | { operator: "append_constraint"; text: string }
  | {
      operator: "add_tool_requirement";
      text: string;
      /** Ids to attach, all known to exist in Dograh. */
      documents: string[];
      tools: string[];
      /** Knowledge files that the patch needs and Dograh is not known to have. Its release waits for them. */
      awaitsUpload: string[];
    }
  /** `elsewhere` corrects the other places that hold the same stale value. */
  | ({ operator: "rewrite_instruction"; elsewhere?: Rewrite[] } & Rewrite)
  | { operator: "change_transition"; edge: string; condition: string }
);

/** The text that a patch writes into the workflow. */
export function wordsOf(patch: Patch): string {
  if (patch.operator === "rewrite_instruction") return patch.after;
  return patch.operator === "change_transition" ? patch.condition : patch.text;
}

export function withWords(patch: Patch, text: string): Patch {
  if (patch.operator === "rewrite_instruction") return { ...patch, after: text };
  return patch.operator === "change_transition" ? { ...patch, condition: text } : { ...patch, text };
}
