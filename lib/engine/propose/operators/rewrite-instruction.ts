import { required } from "@/lib/base/invariant";
import { type StaleValue, staleValuesIn } from "@/lib/engine/blame/stale-value";
import { asSentence } from "@/lib/engine/propose/as-order";
import type { Brief, FixText } from "@/lib/engine/propose/brief";
import { isAboutAnAnswer } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import { nodeOf, promptNodesOf } from "@/lib/engine/workflow/graph";
import { unlisted } from "@/lib/engine/workflow/node-rules";
import type { Rewrite } from "@/lib/engine/workflow/patch";
import { placeholdersIn } from "@/lib/engine/workflow/template";
import { topicWords } from "@/lib/engine/workflow/topic-fit";
import { plainRules } from "./plain-rules";
import { rewriteExtraction } from "./rewrite-extraction";
import { instructionsIn, invitesAGuess, statementOf, states } from "./sentences";

const STRESSES = ["Whatever the caller says, ", "Without exception, "];

/** Replaces one sentence. Every other byte of the prompt stays. */
export function rewriteInstruction(brief: Brief): Draft[] {
  const { agent, cause, verdict, signature } = brief;
  if (signature.failureType === "wrong_extraction") return rewriteExtraction(brief);
  const node = nodeOf(agent.workflow, cause.node);
  const rules = plainRules(brief);
  const rule = required(rules[0], "a plain rule");
  const draft = (before: string, after: string, rationale: string): Draft => ({
    patch: { operator: "rewrite_instruction", node: node.id, before, after },
    rationale,
  });

  const [stale] = cause.kind === "prompt" ? staleValuesIn(agent, node, verdict) : [];
  if (stale) {
    const removal = draft(stale.sentence, rule, "Takes the unsupported value out of the prompt.");
    // Where the truth holds this very value, the words around it are wrong, and no new value would mend them.
    const truth = verdict.truth && mentionsOf(stale.value.text, verdict.truth).length === 0 && verdict.truth;
    const [first, ...elsewhere] = truth ? corrections(brief, truth, stale) : [];
    if (!first) return [removal];
    const patch = { operator: "rewrite_instruction" as const, ...first, ...(elsewhere.length > 0 && { elsewhere }) };
    return [{ patch, rationale: `Corrects ${stale.value.text} in the prompt to what the source says.` }, removal];
  }

  // The first wording is the one that is appended, and a rival should differ from it in more than its place.
  const rivals = [...rules.slice(1), rule];
  const stated = brief.rule && statementOf(brief, brief.rule);
  if (stated) return strengthened(stated, rivals, brief);

  const words = topicWords(subjectOf(brief));
  const relevance = (sentence: string): number => [...topicWords(sentence)].filter((word) => words.has(word)).length;
  const isEarlierFix = (sentence: string): boolean =>
    Boolean(brief.earlier?.some(({ text }) => text.includes(sentence)));
  const sentences = instructionsIn(node.data.prompt ?? "")
    .filter((sentence) => !isEarlierFix(sentence))
    .sort((a, b) => relevance(b) - relevance(a));
  // A sentence with a value or a variable may be what other answers rest on, so it is never taken out.
  const canGo = (sentence: string): boolean =>
    invitesAGuess(sentence) && findValues(sentence).length + placeholdersIn(sentence).length === 0;
  const wasAGuess = cause.kind === "speaker" && signature.failureType === "ungrounded_fabrication";
  const inviting = wasAGuess ? sentences.find(canGo) : undefined;
  const extensions = sentences
    .slice(0, 1)
    .flatMap((sentence) => [
      ...rivals.map((text) =>
        draft(sentence, `${asSentence(sentence)} ${text}`, "Puts the new instruction beside the one that it limits."),
      ),
      draft(sentence, `${rule} ${sentence}`, "Puts the new instruction ahead of the one that it limits."),
    ]);
  return [...(inviting ? [draft(inviting, rule, "Replaces the sentence that invites a guess.")] : []), ...extensions];
}

/** The words by which to find the instruction that the failure concerns. They are never written anywhere. */
function subjectOf(brief: Brief): string {
  const { verdict, topic, rule } = brief;
  return isAboutAnAnswer(brief) ? topic : (rule ?? wordsOfName(verdict.subject ?? verdict.reasoning));
}

/** Each form makes sense by itself, so that it survives a sentence being put next to it. */
function strengthened({ node, text: before }: FixText, rules: string[], { rule }: Brief): Draft[] {
  const sentence = unlisted(before);
  const bare = STRESSES.reduce((rest, stress) => rest.replace(stress, ""), sentence).replace(
    /^\p{Lu}(?=\p{Ll}| )/u,
    (letter) => letter.toLowerCase(),
  );
  // A sentence that lists several steps does not show which of them is meant.
  const forms =
    rule && states(rule, bare)
      ? STRESSES.map((stress) => before.slice(0, -sentence.length) + stress + bare)
      : rules.map((text) => `${asSentence(before)} ${text}`);
  return forms.map((after) => ({
    patch: { operator: "rewrite_instruction", node, before, after },
    rationale: "Strengthens the rule where the prompt states it.",
  }));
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
