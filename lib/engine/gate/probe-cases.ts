import { isAboutTheAnswer } from "@/lib/engine/blame/correction";
import { finalNodeOf } from "@/lib/engine/calls/call";
import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { lineByRule, linesByModel, rewordedByRule } from "@/lib/engine/probe/caller-lines";
import { type Question, questionsFrom, simulatedCallers, spreadOver, waysToAsk } from "@/lib/engine/probe/questions";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { blankProbe, type Case } from "./cases";

const PROBES = 5;
const REWORDINGS = 3;

/** Who writes a caller's lines. Without a model, only those that a rule can write are asked. */
export type Writer = { model?: ChatModel | null | undefined; signal?: AbortSignal | undefined };

/** What to ask in a failing turn's place: new questions, and whole exchanges for when there is little history. */
export function probeCases({ knowledge }: Agent, failing: Case[]): { questions: Case[]; callers: Case[] } {
  const [place] = failing;
  if (!place || place.purpose || place.caller === null || !isAboutTheAnswer(place.verdict.failureType))
    return { questions: [], callers: [] };
  const questions = newQuestions(knowledge.facts, failing, place);
  const probe = (name: string, truth: string, [caller = "", ...followUps]: string[]): Case => ({
    ...place,
    id: `${place.id}/${name}`,
    kind: "probe",
    caller,
    truth,
    ...(followUps.length > 0 && { followUps }),
  });
  return {
    questions: questions.map(({ text, fact }, index) => probe(`probe-${index + 1}`, fact.value.text, [text])),
    callers: simulatedCallers(questions).map(({ manner, lines, fact }) => probe(manner, fact.value.text, lines)),
  };
}

/** Questions for other values of the kind that went wrong, from the same section first. */
function newQuestions(facts: Fact[], failing: Case[], place: Case): Question[] {
  const [value] = findValues(place.truth ?? place.verdict.wrongSpan?.text ?? "");
  const asked = facts.filter((fact) => failing.some((each) => wasAsked(fact, each)));
  const others = questionsFrom(facts.filter((fact) => fact.value.kind === value?.kind && !asked.includes(fact)));
  const isNear = ({ fact }: Question): boolean => fact.section.join() === asked[0]?.section.join();
  const near = spreadOver(others.filter(isNear), PROBES);
  const far = others.filter((question) => !isNear(question));
  return [...near, ...spreadOver(far, PROBES - near.length)];
}

/** A person who corrects an answer cites nothing, and what they overruled is the value that the agent gave. */
function wasAsked({ citation, value }: Fact, { verdict }: Case): boolean {
  return verdict.citation
    ? verdict.citation.text === citation.text && verdict.truth === value.text
    : verdict.decidedBy === "person" && mentionsOf(verdict.wrongSpan?.text ?? "", value.text).length > 0;
}

/** The first failing question in other words than any caller's. */
export async function rewordedCases({ knowledge }: Agent, failing: Case[], { model, signal }: Writer): Promise<Case[]> {
  const [place] = failing;
  if (!place?.caller || place.purpose) return [];
  const material = { agentSaid: place.call.turns[place.turn - 1]?.reply ?? "", line: place.caller };
  const fact = isAboutTheAnswer(place.verdict.failureType) && knowledge.facts.find((each) => wasAsked(each, place));
  const reframed = rewordedByRule(place.caller);
  const lines = [
    ...(await linesByModel(model, "reword", material, signal)),
    // The document's own name for the thing may be another than the caller's.
    ...reframed.slice(0, 1),
    ...(fact ? waysToAsk(fact).toReversed() : []),
    ...reframed,
  ];
  const said = new Set(failing.map(({ caller }) => caller?.toLowerCase()));
  return [...new Set(lines)]
    .filter((line) => !said.has(line.toLowerCase()))
    .slice(0, REWORDINGS)
    .map((caller, index) => ({
      ...place,
      id: `${place.id}/reworded-${index + 1}`,
      kind: "probe",
      purpose: "reworded",
      caller,
      rewords: place,
    }));
}

/** A line that should take the route, said once a past call has got to where the route begins. */
export async function routeCase(
  route: WorkflowEdge,
  past: Case[],
  { model, signal }: Writer,
): Promise<Case | undefined> {
  const begins = past.find(({ caller, recorded }) => caller !== null && recorded.node === route.source);
  const place = begins ?? past.find(({ recorded }) => finalNodeOf(recorded) === route.source);
  if (!place) return undefined;
  const { condition } = route.data;
  const [line] = [...(await linesByModel(model, "route", { condition }, signal)), ...lineByRule(condition)];
  if (!line) return undefined;
  const probe = blankProbe(place, route.source, line);
  return {
    ...probe,
    id: `${place.id}/route-${route.id}`,
    turn: place.turn + (begins ? 0 : 1),
    purpose: "route",
    route,
  };
}
