import { nodeCalled } from "@/lib/base/wording";
import type { Call } from "@/lib/engine/calls/call";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { conditionsIn } from "@/lib/engine/calls/scenario";
import type { Fault } from "@/lib/engine/check/verdict";
import { fault } from "@/lib/engine/check/verdict";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { describeCondition } from "@/lib/engine/workflow/conditions";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { answerQuestions } from "./answer-questions";
import { meets, questionsIn } from "./meets";

/** The name of the citation on a finding that one of a scenario's conditions gave. */
const CITED_AS = "the scenario";

export const isUnmetCondition = ({ citation }: Pick<Fault, "citation">): boolean =>
  citation?.source === "rule" && citation.name === CITED_AS;

export type Demand = { condition: Condition; isWanted: boolean; text: string };

/** Each condition of the scenario as a rule, in words that hold nothing of its caller. */
export function demandsOf({ expect = [], forbid = [] }: Scenario, workflow?: Workflow): Demand[] {
  const demand = (condition: Condition, isWanted: boolean): Demand => ({
    condition,
    isWanted,
    text: `${isWanted ? "Be sure to" : "Do not"} ${describeCondition(condition, workflow)}.`,
  });
  return [...expect.map((each) => demand(each, true)), ...forbid.map((each) => demand(each, false))];
}

/** What a call that played a scenario did against that scenario's conditions. They go on its last turn. */
export async function scenarioFaults(
  call: Call,
  workflow?: Workflow,
  model?: ChatModel | null,
  signal?: AbortSignal,
): Promise<Fault[]> {
  if (!call.scenario) return [];
  const answers = await answerQuestions(model, call, questionsIn(conditionsIn(call.scenario)), signal);
  return demandsOf(call.scenario, workflow).flatMap(({ condition, isWanted, text }) => {
    const answer = meets(call, condition, workflow, answers);
    if (answer === isWanted) return [];
    const what = describeCondition(condition, workflow, nodeCalled);
    const foundBy = "question" in condition ? "model" : "values";
    const why = "question" in condition && !model ? " A question needs a judge model." : "";
    if (answer === null)
      return fault({ level: "doubt", reasoning: `Nothing shows whether the agent managed to ${what}.${why}` });
    const isARoute = "node" in condition || "edge" in condition;
    return fault({
      level: "serious",
      failureType: isWanted ? (isARoute ? "wrong_transition" : "skipped_step") : "broke_rule",
      subject: text,
      citation: { source: "rule", name: CITED_AS, text, place: null },
      reasoning: isWanted ? `The agent did not ${what}.` : `The scenario forbids the agent to ${what}, and it did.`,
      foundBy,
    });
  });
}
