import { contentWords } from "@/lib/engine/knowledge/words";
import { asOrder } from "@/lib/engine/propose/as-order";
import type { Brief, FixText } from "@/lib/engine/propose/brief";
import { sentenceAround } from "@/lib/engine/values/mentions";
import { promptNodesOf } from "@/lib/engine/workflow/graph";

/** Of a rule's words, the share that a sentence must hold to be where the prompt states it. */
const STATES_THE_RULE = 0.7;

const INVITES_GUESSING =
  /\b(?:give|offer|provide|make|quote|use|answer|can|may|should|just)\b.*\b(?:guess\w*|estimat\w+|ballpark|approximate\w*|rough(?:ly)?|from memory)\b|^(?:always )?(?:guess|estimate)\b/i;
const FORBIDS = /\b(never|not|don't|no|avoid|without|free)\b/i;

export const invitesAGuess = (sentence: string): boolean => INVITES_GUESSING.test(sentence) && !FORBIDS.test(sentence);

/** A prompt's sentences, byte for byte, without its headings. */
export function instructionsIn(prompt: string): string[] {
  const sentences: string[] = [];
  for (let rest = prompt.trim(); rest !== ""; ) {
    const { end } = sentenceAround(rest, 0);
    sentences.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return sentences.filter((sentence) => !sentence.startsWith("#") || sentences.length === 1);
}

/** The share of a text's words that another has too. */
export function shareIn(other: string, text: string): number {
  const [words, held] = [new Set(contentWords(text)), new Set(contentWords(other))];
  return [...words].filter((word) => held.has(word)).length / Math.max(words.size, 1);
}

export function states(text: string, rule: string): boolean {
  return shareIn(asOrder(text), asOrder(rule)) >= STATES_THE_RULE;
}

/** Where the node at fault is told the rule, if it is. */
export function statementOf({ agent, cause }: Brief, rule: string): FixText | undefined {
  return promptNodesOf(agent.workflow, cause.node)
    .toReversed()
    .flatMap(({ id, data }) => instructionsIn(data.prompt ?? "").map((text) => ({ node: id, text })))
    .filter(({ text }) => states(text, rule))
    .sort((a, b) => shareIn(b.text, rule) - shareIn(a.text, rule))[0];
}
