import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import { type Patch, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { instructionsIn, invitesAGuess } from "./operators/sentences";

const DEMANDS_A_SOURCE =
  /\b(?:guess|from memory|lookup|look (?:\w+ )?up|what it returns|retrieve_from_knowledge_base)\b/i;
const BANS_THE_LOOKUP =
  /\b(?:never|do not|don['’]t|no need to) (?:look (?:\w+ ){1,2}up|look up (?:any|prices)|(?:use|search|check) the (?:lookup|knowledge base))/i;
const SKIPS_THE_LOOKUP = /\b(?:with no|without(?: an?| any)?|skip the) (?:lookup|looking (?:\w+ ){0,2}up)/i;
const HURRIES =
  /\b(?:give|say|quote|state)\b.*\b(?:price|cost|fee)s?\b.*\b(?:(?:right|straight) away|at once|immediately)\b/i;
const NEGATES = /\b(?:never|not|avoid)\b|n['’]t\b/i;
const HAS_LOOKED = /\b(?:lookup|look|tool|after|once you|then)\b|_/i;

function worksAgainstASource(sentence: string): boolean {
  // A question is a line to say, such as "Can I take the rough size?"
  if (sentence.includes("?")) return false;
  const isOrdered = (pattern: RegExp): boolean => {
    const found = pattern.exec(sentence);
    return found !== null && !NEGATES.test(sentence.slice(0, found.index));
  };
  return (
    invitesAGuess(sentence) ||
    BANS_THE_LOOKUP.test(sentence) ||
    isOrdered(SKIPS_THE_LOOKUP) ||
    (isOrdered(HURRIES) && !HAS_LOOKED.test(sentence))
  );
}

/** The sentences that still tell the agent to guess, or to skip its lookup, after a patch that tells it the opposite. */
export function contrarySentences(patched: Workflow, patch: Patch): string[] {
  const words = wordsOf(patch);
  const own = instructionsIn(words);
  const demands = own.some((sentence) => DEMANDS_A_SOURCE.test(sentence) && !worksAgainstASource(sentence));
  if (!demands || !findNode(patched, patch.node)) return [];
  const sentences = promptNodesOf(patched, patch.node).flatMap(({ data }) => instructionsIn(data.prompt ?? ""));
  return [...new Set(sentences.filter(worksAgainstASource))];
}
