import type { Fact } from "@/lib/engine/knowledge/knowledge";
import { type Question, questionsFrom, simulatedCallers, spreadOver } from "@/lib/engine/probe/questions";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import type { Case } from "./cases";

const PROBES = 5;

/** What to ask in a failing turn's place: new questions, and whole exchanges for when there is little history. */
export function probeCases({ knowledge }: Agent, failing: Case[]): { questions: Case[]; callers: Case[] } {
  const [place] = failing;
  if (!place || place.caller === null) return { questions: [], callers: [] };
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
  // A person who corrects an answer cites nothing, and what they overruled is the value that the agent gave.
  const wasAsked = ({ citation, value }: Fact, { verdict }: Case): boolean =>
    verdict.citation
      ? verdict.citation.text === citation.text && verdict.truth === value.text
      : verdict.decidedBy === "person" && mentionsOf(verdict.wrongSpan?.text ?? "", value.text).length > 0;
  const asked = facts.filter((fact) => failing.some((each) => wasAsked(fact, each)));
  const others = questionsFrom(facts.filter((fact) => fact.value.kind === value?.kind && !asked.includes(fact)));
  const isNear = ({ fact }: Question): boolean => fact.section.join() === asked[0]?.section.join();
  const near = spreadOver(others.filter(isNear), PROBES);
  const far = others.filter((question) => !isNear(question));
  return [...near, ...spreadOver(far, PROBES - near.length)];
}
