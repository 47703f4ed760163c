import { speakingNodeOf, type Turn } from "@/lib/engine/calls/call";
import { contentWords } from "@/lib/engine/knowledge/words";
import { mentionsOf, sentenceAround } from "@/lib/engine/values/mentions";
import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Verdict } from "./verdict";

/**
 * A prompt is no evidence, but a value that it gives and no document contradicts may well be true. Failing it would
 * start a repair that takes a working answer away.
 */
export function unlessOnlyInPrompt(verdict: Verdict, turn: Turn, workflow: Workflow): Verdict {
  const { failureType, truth, wrongSpan } = verdict;
  if (failureType !== "ungrounded_fabrication" || truth !== null || !wrongSpan) return verdict;
  const speaker = speakingNodeOf(turn, wrongSpan.text);
  const subject = new Set(contentWords(`${turn.caller ?? ""} ${turn.reply.replace(wrongSpan.text, "")}`));
  const holdsIt = (prompt: string): boolean =>
    mentionsOf(wrongSpan.text, prompt).some(({ start }) => {
      const sentence = sentenceAround(prompt, start);
      return contentWords(prompt.slice(sentence.start, sentence.end)).some((word) => subject.has(word));
    });
  const prompts = findNode(workflow, speaker) ? promptNodesOf(workflow, speaker) : [];
  if (!prompts.some(({ data }) => holdsIt(data.prompt ?? ""))) return verdict;
  const reasoning = `Only the prompt gives ${wrongSpan.text}. Confirm it as knowledge to have it checked.`;
  return {
    ...verdict,
    outcome: "inconclusive",
    score: null,
    grounded: null,
    failureType: null,
    wrongSpan: null,
    reasoning,
  };
}
