export const OPERATORS = [
  "append_constraint",
  "add_tool_requirement",
  "rewrite_instruction",
  "change_transition",
] as const;

export type Operator = (typeof OPERATORS)[number];

/** What people read in place of an operator's name. */
export const OPERATOR_TITLES: Record<Operator, string> = {
  append_constraint: "Add an instruction",
  add_tool_requirement: "Require a tool",
  rewrite_instruction: "Rewrite the prompt",
  change_transition: "Change routing",
};

/** Of the prompt or the greeting, unless it names another `field`. With no `before`, it goes at the end. */
export type Rewrite = { node: string; before: string; after: string; field?: "extraction_prompt" };

/** A paragraph at the end of a prompt, or in the place of the earlier fix's words that it `replaces`. */
export type Addition = { node: string; text: string; replaces?: string };

/** The condition of an edge that leaves `node`: in place of what it `was`, or on an edge that this `adds`. */
export type Route = {
  node: string;
  edge: string;
  condition: string;
  was?: string;
  adds?: { target: string; label: string };
};

export type Edit = Rewrite | Addition | Route;

/** One edit, and others of the same kind `elsewhere`, so that allowing an operator allows nothing else. */
type Edits<Kind> = Kind & { elsewhere?: Kind[] };

export type Patch =
  | ({ operator: "append_constraint" } & Edits<Addition>)
  | ({
      operator: "add_tool_requirement";
      /** Ids to attach, all known to exist in Dograh. */
      documents: string[];
      tools: string[];
      /** Knowledge files that the patch needs and Dograh is not known to have. Its release waits for them. */
      awaitsUpload: string[];
    } & Addition)
  | ({ operator: "rewrite_instruction" } & Edits<Rewrite>)
  | ({ operator: "change_transition" } & Edits<Route>);

export function editsOf(patch: Patch): Edit[] {
  return [patch, ...(("elsewhere" in patch && patch.elsewhere) || [])];
}

/** The text that an edit writes into the workflow. A patch's words are those of its first edit. */
export function wordsOf(edit: Edit): string {
  if ("after" in edit) return edit.after;
  return "condition" in edit ? edit.condition : edit.text;
}

export function withWords<Kind extends Edit>(edit: Kind, text: string): Kind {
  if ("after" in edit) return { ...edit, after: text };
  return "condition" in edit ? { ...edit, condition: text } : { ...edit, text };
}

/** The text that an edit takes the place of. */
export function replacedBy(edit: Edit): string {
  if ("after" in edit) return edit.before;
  return ("condition" in edit ? edit.was : edit.replaces) ?? "";
}

/** The whole sentences that an edit puts beside what was there. Null when it rewords that too. */
export function additionOf(edit: Edit): string | null {
  const [kept, words] = [replacedBy(edit).trimEnd(), wordsOf(edit)];
  if ("text" in edit || kept === "") return words;
  // Half a sentence, such as ", unless they insist", cannot stand alone.
  if (words.startsWith(kept)) return /^\.?\s+(\P{Ll}.*)$/su.exec(words.slice(kept.length))?.[1] ?? null;
  return words.endsWith(kept) ? words.slice(0, -kept.length).trim() : null;
}

/** In characters. Negative for a patch that shortens the workflow's text. */
export function growthOf(patch: Patch): number {
  return editsOf(patch).reduce((sum, edit) => sum + wordsOf(edit).length - replacedBy(edit).length, 0);
}
