import { v5 as uuidV5 } from "uuid";
import type { Operator } from "@/lib/engine/workflow/patch";

/** Where a patch goes, in terms that any agent has. A patch made `elsewhere` is kept, and cannot be recalled. */
export type Place = keyof typeof PLACES;

/**
 * A patch with nothing of its agent left in it. `wording` has slots such as `{function}`. It is null when the words
 * could not be made general, and the operator then writes its own for the agent that recalls the rule.
 */
export type Rule = { operator: Operator; place: Place; wording: string | null };

export const PLACES = {
  blamed_node: "Add an instruction to the node that caused it",
  global_node: "Add an instruction to the Global Node",
  clock: "Tell the node today's date, from Dograh's own clock",
  speaking_node: "Make the node call a tool, and attach it if it is missing",
  stale_value: "Correct the stale value in the prompt to what the source says",
  faulty_sentence: "Replace the sentence of the prompt that led to the failure",
  after_instruction: "Put an instruction after the one that it limits",
  before_instruction: "Put an instruction ahead of the one that it limits",
  extraction: "Add an instruction to the extraction prompt",
  new_edge: "Add the route that the node lacks, like the one that another node has",
  intended_edge: "Change the condition of the route that should have been taken",
  escalation_edge: "Change the condition of the route to a person",
  taken_edge: "Change the condition of the route that was taken",
  lookup_edge: "Change the condition of the route to a node with a lookup",
  end_edge: "Change the condition of the route that ends the call",
  onward_edge: "Change the condition of a route onward",
  elsewhere: "Edit another part of the workflow",
};

const SLOT_NAMES = {
  function: "the tool",
  route: "the right route",
  thing: "such a value",
  topic: "this topic",
  occasion: "the caller raises this topic",
  rule: "the rule that was broken",
  variable: "the variable",
};

export type Slot = keyof typeof SLOT_NAMES;

export const SLOT = new RegExp(`\\{(${Object.keys(SLOT_NAMES).join("|")})\\}`, "g");

/** Changing it would change the id of every stored point and rule. */
const NAMESPACE = "6f1d5c0e-8a43-4b7e-9d52-3c7a1e90b4f6";

export function stableId(name: string): string {
  return uuidV5(Buffer.from(name), NAMESPACE);
}

export function ruleIdOf({ operator, place, wording }: Rule): string {
  return stableId(JSON.stringify([operator, place, wording]));
}

export function describeRule({ place, wording }: Rule): string {
  if (place === "stale_value" || place === "clock" || place === "new_edge") return `${PLACES[place]}.`;
  if (wording === null) return `${PLACES[place]}, in words written for the agent.`;
  return `${PLACES[place]}: “${wording.replace(SLOT, (_, slot: Slot) => `[${SLOT_NAMES[slot]}]`)}”`;
}
