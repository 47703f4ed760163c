import { capitalized } from "@/lib/base/wording";
import { type FunctionCall, functionCallsOf, type Step } from "@/lib/engine/calls/call";
import type { FailureType, Verdict } from "@/lib/engine/check/verdict";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { edgesFrom, isEndNode, promptNodesOf, theNode } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { bestFit, topicWords } from "@/lib/engine/workflow/topic-fit";
import { conductCause } from "./conduct";
import type { RootCause } from "./failure";
import { filesFoundIn, filesIn, lookupsOfferedOn, lookupsRunIn, nodeLacks, resultText } from "./lookups";
import { staleValuesIn } from "./stale-value";
import { type Statement, statementAt } from "./statement";

/** Only these can come from a source, from a value in a prompt, or from asking the wrong node. */
const ABOUT_THE_ANSWER: (FailureType | null)[] = [
  "ungrounded_fabrication",
  "missing_info",
  "wrong_transition",
  "premature_escalation",
];

/** The first rule that fits wins. `origin` is the statement that was blamed: an earlier one, when this repeats it. */
export function rootCauseOf(said: Statement, verdicts: Verdict[]): { cause: RootCause; origin: Statement } {
  const ofConduct = conductCause(said);
  if (ofConduct) return { cause: ofConduct, origin: said };
  if (!ABOUT_THE_ANSWER.includes(said.verdict.failureType)) return { cause: speakingNode(said), origin: said };
  const direct = faultySource(said) ?? staleSpeech(said) ?? stalePrompt(said);
  const earlier = direct ? undefined : firstSaying(said, verdicts);
  if (earlier) return rootCauseOf(earlier, verdicts);
  return { cause: direct ?? wrongRoute(said) ?? speakingNode(said), origin: said };
}

const holdsTruth = (run: FunctionCall, { truth }: Verdict): boolean =>
  mentionsOf(truth ?? "", resultText(run)).length > 0;

function faultySource(said: Statement): RootCause | undefined {
  const { agent, call, index, turn, verdict } = said;
  const { wrongSpan, truth, citation, failureType } = verdict;
  if (failureType !== "ungrounded_fabrication" && failureType !== "missing_info") return undefined;
  const lookups = call.turns.slice(0, index + 1).flatMap((each) => lookupsRunIn(agent, each));
  const holding = (value: string | null | undefined): FunctionCall | undefined =>
    value ? lookups.findLast((lookup) => mentionsOf(value, resultText(lookup)).length > 0) : undefined;
  // Only values can be compared with a result; a wrong policy may be there in other words.
  if (!truth || citation?.source !== "knowledge" || mentionsOf(truth, truth).length === 0 || holding(truth)) {
    return undefined;
  }
  const lookup = lookupsRunIn(agent, turn).at(-1);
  const misleading = holding(wrongSpan?.text);
  // An earlier lookup on another subject can hold the same number by chance.
  const isOnSubject = [...topicWords(citation.text)].some(
    (word) => !/^\d|^price$/.test(word) && misleading && topicWords(resultText(misleading)).has(word),
  );
  const culprit = misleading && (lookup || isOnSubject) ? misleading : lookup;
  if (!culprit || (culprit !== misleading && culprit.name === LOOKUP_FUNCTION && missingDocument(said)))
    return undefined;
  const files = culprit === misleading ? filesIn(culprit).join(", ") : "";
  const source = culprit.name === LOOKUP_FUNCTION ? files || citation.name : culprit.name;
  const what = culprit === misleading ? `returned ${wrongSpan?.text}, not ${truth}` : `did not find ${truth}`;
  const remedy = culprit.name === LOOKUP_FUNCTION ? `Update ${source} in Dograh` : `Fix the tool ${source}`;
  return { kind: "source", node: null, source, evidence: `The lookup ran and ${what}. ${remedy}; no patch can help.` };
}

/** The document with the answer, where nothing shows that the node's lookup has it. */
function missingDocument({ agent, call, speaker, verdict: { citation } }: Statement): string | undefined {
  if (citation?.source !== "knowledge") return undefined;
  const searched = filesFoundIn(agent, [call]);
  const isMissing =
    nodeLacks(agent, speaker, citation.name) ??
    (searched.length > 0 && !searched.some((file) => isNamedAfter(file, citation.name)));
  return isMissing ? citation.name : undefined;
}

function staleSpeech({ agent: { workflow }, turn, verdict }: Statement): RootCause | undefined {
  const staleText = verdict.wrongSpan?.text;
  if (!staleText || turn.steps.some(({ text }) => text.includes(staleText))) return undefined;
  const taken = functionCallsOf(turn).map(({ transition }) => transition?.edge);
  const edge = workflow.edges.find(({ id, data }) => taken.includes(id) && data.transition_speech?.includes(staleText));
  const evidence = `The Transition Speech of the edge "${edge?.data.label}" says ${staleText}. Correct it in Dograh's editor.`;
  return edge && { kind: "prompt", node: edge.source, staleText, evidence };
}

function stalePrompt({ agent, speaker, verdict }: Statement): RootCause | undefined {
  for (const node of promptNodesOf(agent.workflow, speaker).toReversed()) {
    const [stale] = staleValuesIn(agent, node, verdict);
    if (!stale) continue;
    const evidence = `The prompt of ${theNode(agent.workflow, node.id)} itself says ${stale.value.text}.`;
    return { kind: "prompt", node: node.id, staleText: stale.value.text, evidence };
  }
  return undefined;
}

function firstSaying({ agent, call, index, verdict }: Statement, verdicts: Verdict[]): Statement | undefined {
  const wrong = verdict.wrongSpan?.text ?? "";
  for (const [at, turn] of call.turns.slice(0, index).entries()) {
    const [mention] = mentionsOf(wrong, turn.reply);
    const then = verdicts[at];
    // There it may have been right, or wrong about something else.
    if (!mention || !then || then.confirmed.some((value) => mentionsOf(wrong, value).length > 0)) continue;
    if (then.truth && verdict.truth && then.truth !== verdict.truth) continue;
    return statementAt(agent, call, at, { ...verdict, wrongSpan: mention });
  }
  return undefined;
}

export function wrongRoute({ agent, call, index, turn, speaker, verdict }: Statement): RootCause | undefined {
  const { workflow } = agent;
  const hadTheAnswer = lookupsRunIn(agent, turn).some((run) => holdsTruth(run, verdict));
  if (turn.routeGuessed || turn.caller === null || hadTheAnswer) return undefined;
  // However the caller put it, an amount in the answer shows that the question was about a price.
  const [value] = findValues(verdict.wrongSpan?.text ?? "");
  const words = topicWords(`${turn.caller} ${value?.kind === "amount" ? "price" : ""}`);
  const betterEdge = (chooser: string, asked: Set<string>, isKnownMisroute: boolean): WorkflowEdge | undefined => {
    const others = edgesFrom(workflow, chooser).filter(
      ({ target }) => target !== speaker && target !== chooser && !isEndNode(workflow, target),
    );
    const best = bestFit(workflow, others, asked, speaker);
    return best && (best.isBetter || isKnownMisroute) ? best.edge : undefined;
  };

  const entersSpeaker = (step: Step): boolean => step.calls.some(({ transition }) => transition?.to === speaker);
  const enteredAt = call.turns.findLastIndex(({ steps }, at) => at <= index && steps.some(entersSpeaker));
  const entering = call.turns[enteredAt];
  const previous = entering?.steps.findLast(entersSpeaker)?.node;
  const isKnown = verdict.failureType === "wrong_transition";
  const missed = previous === undefined ? undefined : betterEdge(previous, words, isKnown && enteredAt === index);
  // An earlier turn's choice was only wrong if the caller had already said what they wanted.
  const couldTell =
    missed && (enteredAt === index || betterEdge(missed.source, topicWords(entering?.caller ?? ""), false) === missed);
  const edge = couldTell ? missed : betterEdge(speaker, words, isKnown);
  if (!edge) return undefined;

  const [from, took, right] = [edge.source, speaker, edge.target].map((id) => theNode(workflow, id));
  const did = edge.source === speaker ? "answered the question itself" : `sent the call to ${took}`;
  const evidence = `The question belongs to ${right}, but ${from}, which has an edge to it, ${did}.`;
  const when = couldTell && enteredAt < index && { chosenAt: enteredAt };
  return { kind: "route", node: edge.source, edge: edge.id, shouldReach: edge.target, evidence, ...when };
}

function speakingNode(said: Statement): RootCause {
  const { agent, turn, speaker, verdict } = said;
  const name = capitalized(theNode(agent.workflow, speaker));
  const because = (evidence: string): RootCause => ({ kind: "speaker", node: speaker, evidence });
  if (verdict.failureType !== "ungrounded_fabrication" && verdict.failureType !== "missing_info") {
    return because(`${name} made this mistake on its own.`);
  }
  const missing =
    lookupsRunIn(agent, turn).some((run) => run.name === LOOKUP_FUNCTION && !holdsTruth(run, verdict)) &&
    missingDocument(said);
  if (missing)
    return because(
      `${name} searched its documents, and found nothing from ${missing}, which has the answer. Dograh needs that document, attached to this node.`,
    );
  if (lookupsRunIn(agent, turn).length > 0) return because(`${name} ran its lookup and did not go by the result.`);
  if (lookupsOfferedOn(agent, speaker).length > 0) return because(`${name} has a lookup and answered without it.`);
  return because(`${name} has no document or lookup to answer from, and its prompt does not hold the answer.`);
}
