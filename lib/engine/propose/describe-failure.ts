import { failureTitle } from "@/lib/engine/blame/group-failures";
import type { FunctionCall } from "@/lib/engine/calls/call";
import { argumentsOf } from "@/lib/engine/calls/results";
import { hasSucceeded } from "@/lib/engine/check/goals/meets";
import type { Agent } from "@/lib/engine/replay/agent";
import { functionsOn } from "@/lib/engine/replay/functions";
import { extractionPromptOf, nodesExtracting, variablesOf } from "@/lib/engine/workflow/extraction";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgesFrom, nodeOf, promptNodesOf, reachableFrom, speaks } from "@/lib/engine/workflow/graph";
import type { Brief, Instance } from "./brief";
import { isAboutAnAnswer } from "./brief";
import { timesIn } from "./lint-workflow";
import { withoutCalls } from "./without-call";

const MOST_ACCOUNTS = 3;
const TURNS_SHOWN = 6;
/** Of a node that the failing turn did not pass, the opening of a longer prompt is enough to tell what it is for. */
const SHORT_PROMPT = 400;
const MOST_NODES = 40;

/** What a designer would want to know of a failure. What a caller said is left out, so that it cannot steer a patch. */
export function describeFailure(brief: Brief): object {
  const { agent, cause, signature, verdict, speaker, rule, topic, instances } = brief;
  const shown = instances.slice(0, MOST_ACCOUNTS);
  const masked = withoutCalls(
    agent,
    shown.map(({ call }) => call),
  );
  const isOwn =
    agent.tools.some(({ name }) => name === verdict.subject) ||
    nodesExtracting(agent.workflow, verdict.subject ?? "").length > 0;
  return {
    summary: failureTitle(agent.workflow, { cause, signature, ...(isOwn && { subject: verdict.subject ?? "" }) }),
    type: signature.failureType,
    nodeAtFault: cause.node,
    nodeThatSpoke: speaker,
    whyThatNode: masked(cause.evidence),
    ...(rule && { rule }),
    ...(isAboutAnAnswer(brief) && {
      topic,
      ...(verdict.citation?.source === "knowledge" && { documentWithTheAnswer: verdict.citation.name }),
      lookupAvailable: signature.lookupAvailable,
      lookupInvoked: signature.lookupInvoked,
    }),
    judgeSaid: [...new Set(shown.map((instance) => masked(instance.verdict.reasoning)))],
    turnsUpToTheFault: shown.slice(0, 1).flatMap((instance) => outline(agent, instance)),
  };
}

/** Each turn by the names of the functions that it called, and of the arguments that it gave them. */
function outline(agent: Agent, { call, turn: at }: Instance): object[] {
  return call.turns.slice(Math.max(0, at + 1 - TURNS_SHOWN), at + 1).map((turn) => ({
    beganOn: turn.node,
    did: turn.steps.flatMap(({ node, text, calls }) => [
      ...(text ? ["spoke"] : []),
      ...calls.map((made) => describeCall(agent, node, made)),
    ]),
  }));
}

function describeCall(agent: Agent, node: string, made: FunctionCall): string {
  if (made.transition) return `moved to ${made.transition.to}`;
  const known = functionsOn(agent, node).find(({ offered }) => offered.function.name === made.name);
  if (!known) return "called a function that it does not have";
  const given = argumentsOf(made);
  const names = known.kind === "tool" ? known.tool.parameters.filter(({ name }) => given[name] != null) : [];
  return `called ${made.name}(${names.map(({ name }) => name).join(", ")}), which ${hasSucceeded(made) ? "answered" : "failed"}`;
}

/** The nodes that the failure concerns come first, and whole. */
export function describeNodes(brief: Brief, drafted: string[]): object[] {
  const { agent, cause, speaker, signature, earlier = [], locked = [] } = brief;
  const { workflow } = agent;
  const concerned = new Set([cause.node, speaker, ...drafted].flatMap((id) => promptNodesOf(workflow, id)));
  const near = [...reachableFrom(workflow, cause.node).keys()].map((id) => nodeOf(workflow, id));
  const nodes = [...new Set([...concerned, ...near, ...workflow.nodes.filter(speaks)])].slice(0, MOST_NODES);
  return nodes.map((node) => {
    const { id, type, data } = node;
    const prompt = data.prompt ?? "";
    const functions = functionsOn(agent, id);
    const tools = functions.flatMap((each) => {
      if (each.kind === "edge") return [];
      const { name, description } = each.offered.function;
      return each.kind === "tool" ? { name, description, parameters: each.tool.parameters } : { name };
    });
    const earlierFixes = earlier.flatMap((passage) => (passage.node === id ? passage.text : []));
    const lockedPassages = locked.filter((text) => timesIn(prompt, text) > 0);
    const isWhole = concerned.has(node) || prompt.length <= SHORT_PROMPT;
    return {
      id,
      name: data.name,
      type,
      ...(isWhole ? { prompt } : { promptBegins: prompt.slice(0, SHORT_PROMPT) }),
      ...(concerned.has(node) && data.greeting && { greeting: data.greeting }),
      ...(tools.length > 0 && { functions: concerned.has(node) ? tools : tools.map(({ name }) => name) }),
      routes: edgesFrom(workflow, id).map((edge) => ({
        to: edge.target,
        function: edgeFunctionName(edge),
        label: edge.data.label,
        condition: edge.data.condition,
      })),
      ...(signature.failureType === "wrong_extraction" &&
        id === cause.node && { extractionPrompt: extractionPromptOf(node), variables: variablesOf(node) }),
      ...(earlierFixes.length > 0 && { earlierFixes }),
      ...(lockedPassages.length > 0 && { lockedPassages }),
    };
  });
}
