import { contentWords } from "@/lib/knowledge/words";
import { nodeOf } from "./graph";
import type { Workflow, WorkflowEdge, WorkflowNode } from "./schema";

/** Callers and designers use different words for these, so each group counts as its first word. */
const INTENTS: [string, RegExp][] = [
  ["price", /\b(how much|pric\w+|costs?|fees?|charges?|rates?|quotes?|estimates?|co-?pays?|billing)\b/gi],
  ["hours", /\b(what time|hours|opens?|opening|closes?|closing)\b/gi],
  ["address", /\b(where are you|address|locat\w+|directions)\b/gi],
  ["book", /\b(book\w*|appointments?|schedul\w+|reserv\w+)\b/gi],
];

const FILLER = new Set(contentWords("caller customer user ask want need question help call know tell like please"));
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

/**
 * How many of the words belong to a node. Its name and the edges into it (all of them, unless `ways` names some)
 * say what it is for, and count in full. A word that only its prompt has counts less.
 */
export function topicFit(workflow: Workflow, id: string, words: Set<string>, ways?: WorkflowEdge[]): number {
  const node = nodeOf(workflow, id);
  const purposes = [
    topicWords(node.data.name),
    ...(ways ?? workflow.edges.filter((edge) => edge.target === id)).map((edge) =>
      wordsOf(edge, () => `${edge.data.label}. ${edge.data.condition}`),
    ),
  ];
  const prompt = wordsOf(node, () => node.data.prompt ?? "");
  let fit = 0;
  for (const word of words) {
    if (purposes.some((purpose) => purpose.has(word))) fit += 1;
    else if (prompt.has(word)) fit += PROMPT_WEIGHT;
  }
  return fit;
}

export function bestFit(
  workflow: Workflow,
  edges: WorkflowEdge[],
  words: Set<string>,
): { edge: WorkflowEdge; fit: number } | undefined {
  return edges
    .map((edge) => ({ edge, fit: topicFit(workflow, edge.target, words, [edge]) }))
    .sort((a, b) => b.fit - a.fit)[0];
}
