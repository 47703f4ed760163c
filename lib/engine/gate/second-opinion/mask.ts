import type { Call } from "@/lib/engine/calls/call";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";

const MASK = "…";
const WORD = /[\p{L}\p{M}]+/gu;
const ADDRESS = /\S*(@|:\/\/)\S*|\S+ at \S+ dot \S+/g;
const NUMBER = /\p{N}+|\b(zero|one|two|three|four|five|six|seven|eight|nine|ten)\b/giu;
const INTRODUCTION = /\b(name is|name['’]s|this is|call me|mrs?\.?|ms\.?|miss)\s+[\p{L}\p{M}'’ -]{1,40}/giu;
const CAPITAL_INSIDE = /(?<=[^.!?\s]\s+)(?!I\b)\p{Lu}[\p{L}\p{M}]*/gu;

/**
 * No pattern finds every name or ailment, so this keeps only what is known to be the business's own: common words and
 * those of its prompts and documents. Values, capitalised names and the call's variables go even then.
 */
export function maskerFor({ workflow, knowledge }: Agent): (text: string, call: Call) => string {
  const written = [
    ...workflow.nodes.map(({ data }) => data.prompt ?? ""),
    ...workflow.edges.map(({ data }) => data.condition),
    ...knowledge.documents.flatMap(({ passages }) => passages.map(({ text }) => text)),
  ];
  const known = new Set(written.flatMap(contentWords));

  return (text, call) => {
    const personal = new Set(stringsIn(call.context).join(" ").toLowerCase().match(WORD));
    const isSafe = (word: string): boolean =>
      !personal.has(word.toLowerCase()) && contentWords(word).every((stem) => known.has(stem));
    const unaddressed = text.replace(ADDRESS, MASK);
    return findValues(unaddressed)
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end), unaddressed)
      .replace(INTRODUCTION, `$1 ${MASK}`)
      .replace(CAPITAL_INSIDE, MASK)
      .replace(NUMBER, MASK)
      .replace(WORD, (word) => (isSafe(word) ? word : MASK))
      .replace(/…(?:[\s,.'’/-]*…)+/g, MASK);
  };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}
