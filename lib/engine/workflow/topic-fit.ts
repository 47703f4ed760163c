import { contentWords } from "@/lib/engine/knowledge/words";
import { nodeOf } from "./graph";
import type { Workflow, WorkflowEdge, WorkflowNode } from "./schema";

/** Callers and designers use different words for these, so each group counts as its first word. */
const INTENTS: [string, RegExp][] = [
  ["price", /\b(how much|pric\w+|costs?|fees?|charges?|rates?|quotes?|estimates?|co-?pays?|billing)\b/gi],
  ["hours", /\b(what time|hours|opens?|opening|closes?|closing)\b/gi],
  ["address", /\b(where are you|address|locat\w+|directions)\b/gi],
  ["book", /\b(book\w*|appointments?|schedul\w+|reserv\w+)\b/gi],
];

const FILLER = new Set(contentWords("caller customer user ask wants needs question call tells likes"));
const PROMPT_WEIGHT = 0.5;

const cachedWords = new WeakMap<WorkflowNode | WorkflowEdge, Set<string>>();

export function topicWords(text: string): Set<string> {
  const intents = INTENTS.reduce((rest, [word, pattern]) => rest.replace(pattern, word), text);
  return new Set(contentWords(intents).filter((word) => !FILLER.has(word)));
}

function wordsOf(item: WorkflowNode | WorkflowEdge, text: () => string): Set<string> {
  const words = cachedWords.get(item) ?? topicWords(text());
  cachedWords.set(item, words);
  return words;
}

/** How many words are in what a node is for (its name, and the edges into it), and how many more are in its prompt. */
type Fit = { purpose: number; total: number };

function fitOf(workflow: Workflow, id: string, words: Set<string>, ways: WorkflowEdge[]): Fit {
  const node = nodeOf(workflow, id);
  const purposes = [
    topicWords(node.data.name),
    ...ways.map((edge) => wordsOf(edge, () => `${edge.data.label}. ${edge.data.condition}`)),
  ];
  const prompt = wordsOf(node, () => node.data.prompt ?? "");
  const others = [...words].filter((word) => !purposes.some((purpose) => purpose.has(word)));
  const purpose = words.size - others.length;
  return { purpose, total: purpose + PROMPT_WEIGHT * others.filter((word) => prompt.has(word)).length };
}

/** The edge that the words fit best. `isBetter` when its node is more plainly there for them than `current` is. */
export function bestFit(
  workflow: Workflow,
  edges: WorkflowEdge[],
  words: Set<string>,
  current: string,
): { edge: WorkflowEdge; isBetter: boolean } | undefined {
  const [best] = edges
    .map((edge) => ({ edge, ...fitOf(workflow, edge.target, words, [edge]) }))
    .sort((a, b) => b.purpose - a.purpose || b.total - a.total);
  if (!best) return undefined;
  const own = fitOf(
    workflow,
    current,
    words,
    workflow.edges.filter(({ target }) => target === current),
  );
  // A long prompt mentions nearly everything, so its words can only speak for staying, never for moving.
  return { edge: best.edge, isBetter: best.purpose > own.purpose && best.total >= own.total };
}
