import { type StaleValue, staleValuesIn } from "@/lib/engine/blame/stale-value";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { findValues } from "@/lib/engine/values/find-values";
import { sentenceAround } from "@/lib/engine/values/mentions";
import { nodeOf, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Rewrite } from "@/lib/engine/workflow/patch";
import { placeholdersIn } from "@/lib/engine/workflow/template";
import { topicWords } from "@/lib/engine/workflow/topic-fit";
import { ruleFor } from "./append-constraint";

const INVITES_GUESSING =
  /\b(?:give|offer|provide|make|quote|use|answer|can|may|should|just)\b.*\b(?:guess\w*|estimat\w+|ballpark|approximate\w*|rough(?:ly)?|from memory)\b|^(?:always )?(?:guess|estimate)\b/i;
const FORBIDS = /\b(never|not|don't|no|avoid|without|free)\b/i;

/** Replaces one sentence. Every other byte of the prompt stays. */
export function rewriteInstruction(brief: Brief): Draft[] {
  const { agent, cause, verdict, topic } = brief;
  const node = nodeOf(agent.workflow, cause.node);
  const prompt = node.data.prompt ?? "";
  const rule = ruleFor(brief);
  const draft = (before: string, after: string, rationale: string): Draft => ({
    patch: { operator: "rewrite_instruction", node: node.id, before, after },
    rationale,
  });

  const [stale] = cause.kind === "prompt" ? staleValuesIn(agent, node, verdict) : [];
  if (stale) {
    const removal = draft(stale.sentence, rule, "Takes the unsupported value out of the prompt.");
    const [first, ...elsewhere] = verdict.truth ? corrections(brief, verdict.truth, stale) : [];
    if (!first) return [removal];
    const patch = { operator: "rewrite_instruction" as const, ...first, ...(elsewhere.length > 0 && { elsewhere }) };
    return [{ patch, rationale: `Corrects ${stale.value.text} in the prompt to what the source says.` }, removal];
  }

  const sentences = sentencesOf(prompt);
  const words = topicWords(topic);
  const relevance = (sentence: string): number => [...topicWords(sentence)].filter((word) => words.has(word)).length;
  // A sentence with a value or a variable may be what other answers rest on, so it is never taken out.
  const isExpendable = (sentence: string): boolean =>
    findValues(sentence).length + placeholdersIn(sentence).length === 0;
  const inviting = sentences.filter((each) => INVITES_GUESSING.test(each) && !FORBIDS.test(each) && isExpendable(each));
  const byRelevance = (a: string, b: string): number => relevance(b) - relevance(a);
  const replacements = (cause.kind === "speaker" ? inviting.sort(byRelevance).slice(0, 1) : []).map((sentence) =>
    draft(sentence, rule, "Replaces the sentence that invites a guess."),
  );
  const extensions = sentences
    .sort(byRelevance)
    .slice(0, 1)
    .flatMap((sentence) => [
      draft(
        sentence,
        `${sentence.replace(/(?<=[\p{L}\d])$/u, ".")} ${rule}`,
        "Puts the rule beside the instruction that it limits.",
      ),
      draft(sentence, `${rule} ${sentence}`, "Puts the rule ahead of the instruction that it limits."),
    ]);
  return [...replacements, ...extensions];
}

/** One correction is not enough while the speaker can still read the stale value somewhere else. */
function corrections({ agent, cause, speaker, verdict }: Brief, truth: string, first: StaleValue): Rewrite[] {
  const seen = new Set([nodeOf(agent.workflow, cause.node), ...promptNodesOf(agent.workflow, speaker)]);
  return [...seen].flatMap((node) => {
    // Without its subject's words, the same number may stand for something else.
    const mentions = staleValuesIn(agent, node, verdict).filter(
      ({ shared, value }) => shared > 0 || (node.id === cause.node && value.start === first.value.start),
    );
    const sentences = new Map(mentions.map((mention) => [mention.value.start - mention.offsetInSentence, mention]));
    return [...sentences.values()].map(({ sentence, offsetInSentence: at, value }) => ({
      node: node.id,
      before: sentence,
      after: sentence.slice(0, at) + truth + sentence.slice(at + value.text.length),
    }));
  });
}

function sentencesOf(prompt: string): string[] {
  const sentences: string[] = [];
  for (let rest = prompt.trim(); rest !== ""; ) {
    const { end } = sentenceAround(rest, 0);
    sentences.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return sentences.filter((sentence) => !sentence.startsWith("#") || sentences.length === 1);
}
