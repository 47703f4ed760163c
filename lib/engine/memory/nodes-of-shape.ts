import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import { roleOf } from "@/lib/engine/blame/node-role";
import type { FailureType } from "@/lib/engine/check/verdict";
import { questionsFrom, spreadOver } from "@/lib/engine/probe/questions";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import { edgesFrom, isEndNode, promptNodesOf, reachableFrom, startNodeOf } from "@/lib/engine/workflow/graph";
import { bestFit, topicWords } from "@/lib/engine/workflow/topic-fit";
import type { Shape } from "./shape";

const QUESTIONS_PER_NODE = 6;
/** The others take a tool, a rule of the agent's own or a longer conversation. */
const SHOWN_BY_A_QUESTION: FailureType[] = [
  "ungrounded_fabrication",
  "missing_info",
  "wrong_transition",
  "premature_escalation",
  "missed_escalation",
];
const ASKS_FOR_A_PERSON = ["I want to speak to a person, please.", "This is urgent. Put me through to someone now."];

/** The nodes that could fail in this shape, each with the questions that would show it. Needs no model. */
export function nodesOfShape(agent: Agent, shape: Shape): { node: string; questions: string[] }[] {
  if (shape.cause === "source" || !SHOWN_BY_A_QUESTION.includes(shape.failureType)) return [];
  const { workflow } = agent;
  const reachable = reachableFrom(workflow, startNodeOf(workflow).id);
  const nodes = workflow.nodes
    .filter(({ id }) => reachable.has(id) && !isEndNode(workflow, id))
    .filter((node) => {
      if (shape.cause === "prompt") return holdsValue(agent, node.id);
      // In a wrong route the lookup traits are those of wherever the call ended up, not of the node that chose.
      const hasLookup = lookupsOfferedOn(agent, node.id).length > 0;
      return roleOf(node) === shape.role && (shape.cause === "route" || hasLookup === shape.lookupAvailable);
    });
  if (shape.failureType === "missed_escalation")
    return nodes.map(({ id }) => ({ node: id, questions: ASKS_FOR_A_PERSON }));

  const questionsFor = questionsByNode(agent);
  return nodes.flatMap(({ id }) => {
    const onward = new Set(edgesFrom(workflow, id).map(({ target }) => target));
    const own = shape.cause === "route" ? [...onward].flatMap(questionsFor) : questionsFor(id);
    const questions = own.length > 0 || shape.cause === "route" ? own : questionsFor(null);
    return questions.length > 0 ? [{ node: id, questions: spreadOver(questions, QUESTIONS_PER_NODE) }] : [];
  });
}

function holdsValue({ workflow }: Agent, id: string): boolean {
  return promptNodesOf(workflow, id).some(({ data }) =>
    findValues(data.prompt ?? "").some(({ kind }) => kind !== "number" && kind !== "count"),
  );
}

/** A node is not asked what another is there to answer, since no caller would ask it that. Null owns the rest. */
function questionsByNode({ workflow, knowledge }: Agent): (node: string | null) => string[] {
  const ways = workflow.edges.filter(({ target }) => !isEndNode(workflow, target));
  const start = startNodeOf(workflow).id;
  const owned = questionsFrom(knowledge.facts).map(({ text }) => {
    const best = bestFit(workflow, ways, topicWords(text), start);
    return { text, owner: best?.isBetter ? best.edge.target : null };
  });
  return (node) => owned.filter(({ owner }) => owner === node).map(({ text }) => text);
}
