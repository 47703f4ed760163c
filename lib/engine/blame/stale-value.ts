import type { Verdict } from "@/lib/engine/check/verdict";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Agent } from "@/lib/engine/replay/agent";
import { mentionsOf, sentenceAround } from "@/lib/engine/values/mentions";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";

export type StaleValue = { value: FoundValue; sentence: string; offsetInSentence: number; shared: number };

/** Where a node's prompt or greeting gives the wrong value. `shared` counts the subject's words there; most come first. */
export function staleValuesIn({ knowledge }: Agent, node: WorkflowNode, verdict: Verdict): StaleValue[] {
  const subject = new Set(contentWords(verdict.citation?.text ?? "").filter((word) => !/^\d/.test(word)));
  const mentions = [node.data.prompt ?? "", node.data.greeting ?? ""].flatMap((text) =>
    mentionsOf(verdict.wrongSpan?.text ?? "", text).map((value) => {
      const { start, end } = sentenceAround(text, value.start);
      const sentence = text.slice(start, end);
      const words = new Set(contentWords(sentence));
      const shared = [...subject].filter((word) => words.has(word)).length;
      return { value, sentence, offsetInSentence: value.start - start, words, shared };
    }),
  );
  // The same number can stand in the prompt for something else, and be right there.
  const isRightThere = ({ value, words, shared }: (typeof mentions)[number]): boolean =>
    knowledge.facts.some((fact) => {
      if (!sameValue(fact.value, value)) return false;
      const own = contentWords(`${fact.subject} ${fact.qualifier ?? ""}`).filter((word) => words.has(word));
      return own.length > shared || (own.length === shared && own.some((word) => !subject.has(word)));
    });
  return mentions
    .filter((mention) => mention.value.kind !== "number" || mention.shared > 0)
    .filter((mention) => !isRightThere(mention))
    .sort((a, b) => b.shared - a.shared);
}
