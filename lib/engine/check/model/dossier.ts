import { DateTime } from "luxon";
import { type Call, functionCallsOf, pathOf, type Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Passage } from "@/lib/engine/knowledge/knowledge";
import { describeCondition } from "@/lib/engine/workflow/conditions";
import { hintOf, variablesOf } from "@/lib/engine/workflow/extraction";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Goal } from "@/lib/engine/workflow/goals";
import { edgesFrom, findNode, nodeName, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";
import { type Tool, toolsOn } from "@/lib/engine/workflow/tools";

type NodeShown = {
  name: string;
  prompt: string;
  rules?: string[];
  tools: string[];
  routes: { to: string; condition: string }[];
  extracts?: string[];
};

/** What an earlier reader found, for the model to confirm or overturn. */
type Flag = { flag: number; sure: boolean; about: string | null; why: string };

type TurnShown = {
  turn: number;
  caller: string | null;
  /** The nodes that the turn passed through. Left out where the route is a guess. */
  nodes?: string[];
  functions?: { name: string; arguments: string; result: string }[];
  agent: string;
  flags?: Flag[];
};

/** All that the model is shown. What an agent's calls have in common comes first, where a provider can cache it. */
export type Dossier = {
  rules: string[];
  goals?: string[];
  tools: { name: string; description: string; parameters: string[] }[];
  nodes: NodeShown[];
  passages: Passage[];
  clock: string | null;
  variables: string;
  turns: TurnShown[];
  extracted?: string;
  turnsToJudge: number[];
};

export type Setting = { rules: string[]; nodeRules?: NodeRule[]; goals?: Goal[]; tools: Tool[]; workflow?: Workflow };

const TURNS_BEFORE = 40;
const MAX_CHARACTERS = 12_000;
const MAX_PROMPT = 40_000;

function clipped(text: string, most = MAX_CHARACTERS): string {
  return text.length > most ? `${text.slice(0, most)} [cut short]` : text;
}

function nodesOn(turns: Turn[], workflow: Workflow): WorkflowNode[] {
  const ids = [...new Set(turns.flatMap(pathOf))].filter((id) => findNode(workflow, id));
  const had = new Set(ids.flatMap((id) => promptNodesOf(workflow, id)));
  // The global node first, and the rest in the workflow's own order, whichever way this call went.
  return workflow.nodes
    .filter((node) => had.has(node))
    .sort((a, b) => Number(b.type === "globalNode") - Number(a.type === "globalNode"));
}

function goalShown({ name, after, met }: Goal, workflow?: Workflow): string {
  const calls = after ? `calls that ${describeCondition(after, workflow)}` : "all calls";
  return `${name}: ${calls} should ${describeCondition(met, workflow)}`;
}

function nodeShown(
  node: WorkflowNode,
  workflow: Workflow,
  { tools, nodeRules = [] }: Setting,
  showsExtraction: boolean,
): NodeShown {
  const rules = nodeRules.flatMap((rule) => (rule.node === node.id ? rule.text : []));
  const extracts = showsExtraction ? variablesOf(node).map((each) => `${each.name}: ${hintOf(each) ?? each.type}`) : [];
  const lookup = node.data.document_uuids?.length ? [LOOKUP_FUNCTION] : [];
  return {
    name: node.data.name,
    prompt: clipped(node.data.prompt ?? "", MAX_PROMPT),
    ...(rules.length > 0 && { rules }),
    tools: [...lookup, ...toolsOn(node, tools).map(({ name }) => name)],
    routes: edgesFrom(workflow, node.id).map(({ target, data }) => ({
      to: nodeName(workflow, target),
      condition: clipped(data.condition),
    })),
    ...(extracts.length > 0 && { extracts }),
  };
}

function turnShown(turn: Turn, at: number, verdict: Verdict | undefined, workflow?: Workflow): TurnShown {
  const made = functionCallsOf(turn);
  const functions = made.flatMap(({ name, arguments: input, result, transition }) =>
    transition ? [] : { name, arguments: clipped(input), result: clipped(result) },
  );
  const flags = verdict?.findings.map(({ level, span, toolCall, reasoning }, flag) => ({
    flag,
    sure: level === "serious",
    about: span?.text ?? made[toolCall ?? -1]?.name ?? null,
    why: reasoning,
  }));
  const nodes = workflow && !turn.routeGuessed && pathOf(turn).map((id) => findNode(workflow, id)?.data.name ?? id);
  return {
    turn: at,
    caller: turn.caller,
    ...(nodes && { nodes }),
    ...(functions.length > 0 && { functions }),
    agent: turn.reply,
    ...(flags?.length && { flags }),
  };
}

/** `earlier` holds the verdicts of the free checks on the turns to judge, by turn. */
export function dossierOf(setting: Setting, passages: Passage[], call: Call, earlier: Map<number, Verdict>): Dossier {
  const { rules, goals = [], tools, workflow } = setting;
  const turnsToJudge = [...earlier.keys()];
  const [from, to] = [Math.max(0, Math.min(...turnsToJudge) - TURNS_BEFORE), Math.max(...turnsToJudge) + 1];
  const turns = call.turns.slice(from, to);
  const now = DateTime.fromISO(call.startedAt ?? "", { setZone: true, locale: "en-US" });
  const isWhole = to === call.turns.length && turnsToJudge[0] !== to - 1;
  const extracted = isWhole && Object.keys(call.extracted ?? {}).length > 0 && call.extracted;
  return {
    rules,
    ...(goals.length > 0 && { goals: goals.map((goal) => goalShown(goal, workflow)) }),
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description: clipped(description),
      parameters: parameters.map((each) => `${each.name}${each.required ? "" : " (optional)"}: ${each.description}`),
    })),
    nodes: workflow
      ? nodesOn(turns, workflow).map((node) => nodeShown(node, workflow, setting, Boolean(extracted)))
      : [],
    passages: passages.map(({ document, text, place }) => ({ document, text, place })),
    clock: now.isValid ? now.toFormat("cccc, d MMMM yyyy, HH:mm 'UTC'ZZ") : null,
    variables: clipped(JSON.stringify(call.context)),
    turns: turns.map((turn, index) => turnShown(turn, from + index, earlier.get(from + index), workflow)),
    ...(extracted && { extracted: clipped(JSON.stringify(extracted)) }),
    turnsToJudge,
  };
}
