import { createHash } from "node:crypto";
import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { nodesNamed } from "@/lib/engine/workflow/conditions";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgesFrom, isEndNode, nodeOf, routeBetween, speaks, startNodeOf } from "@/lib/engine/workflow/graph";
import { pythonJson, respaceJson } from "@/lib/engine/workflow/python-json";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { bestFit, topicWords } from "@/lib/engine/workflow/topic-fit";
import { type Call, type FunctionCall, finalNodeOf, type Step, type Turn, toolCallsOf } from "./call";
import { CallError, parseOrRefuse, refuseTooManyTurns } from "./call-error";
import { callWithoutCards } from "./call-without-cards";
import { greetingOf } from "./fixed-speech";
import { endsTurn, TIMED_OUT_RESULT, TRANSITION_RESULT } from "./results";
import { startTime } from "./transcripts/start-time";

const id = z.union([z.string(), z.number()]).transform(String);

// Loose, so that a caller of the API keeps the other names that a field may have.
const turnSchema = z.looseObject({
  caller: z.string().nullish(),
  agent: z.string().nullable(),
  node: id.nullish(),
  tools: z
    .array(z.object({ name: z.string(), arguments: z.unknown().optional(), result: z.unknown().optional() }))
    .nullish(),
});

export const plainCallSchema = z.looseObject({
  id: id.nullish(),
  context: z.record(z.string(), z.unknown()).nullish(),
  startedAt: z.union([z.string(), z.number()]).nullish().describe("A time such as 2027-01-02T09:30:00Z."),
  simulated: z.boolean().nullish(),
  extracted: z.record(z.string(), z.unknown()).nullish().describe("The variables that were extracted from the call."),
  turns: z.array(turnSchema),
});

export type PlainCall = z.input<typeof plainCallSchema>;
type PlainTurn = z.infer<typeof turnSchema>;

export function callFromPlain(value: unknown, workflow: Workflow): Call {
  const plain = parseOrRefuse(plainCallSchema, value);
  refuseTooManyTurns(plain.turns.length);
  let node = startNodeOf(workflow).id;
  const turns = plain.turns.map((turn, index) => {
    const read = readTurn(turn, index, node, workflow);
    node = read.steps.at(-1)?.calls.length === 0 ? (read.steps.at(-1)?.node ?? node) : finalNodeOf(read);
    return read;
  });
  const context = plain.context ?? {};
  const opening = turns[0]?.caller === null ? turns[0].steps[0] : undefined;
  if (opening?.calls.length === 0 && greetingOf(workflow, context) !== null) opening.greeting = true;
  const call: Call = {
    id: plain.id ?? "",
    channel: "text",
    simulated: plain.simulated ?? false,
    context,
    ...(plain.startedAt && { startedAt: startTime(plain.startedAt) }),
    ...(plain.extracted && { extracted: plain.extracted }),
    turns,
  };
  return call.id ? call : { ...call, id: idOf(call) };
}

/** From what was said and done, so that it is the same in every upload. A card number could be found from its hash. */
function idOf(call: Call): string {
  const { startedAt, context, turns } = callWithoutCards(call);
  const said = turns.map((turn) => [turn.caller, turn.reply, toolCallsOf(turn).map(({ id, ...made }) => made)]);
  return `call-${createHash("sha256")
    .update(JSON.stringify([startedAt, context, said]))
    .digest("hex")
    .slice(0, 12)}`;
}

/** A plain turn names only the node that spoke, so the edges that led there are filled in, unless `tools` has them. */
function readTurn(plain: PlainTurn, index: number, from: string, workflow: Workflow): Turn {
  const caller = plain.caller || null;
  const reply = plain.agent ?? "";
  const tools = plain.tools ?? [];
  const steps: Step[] = [];
  let node = from;
  const add = (call: Omit<FunctionCall, "id">): void => {
    steps.push({ node, text: "", calls: [{ id: `call_${index}_${steps.length}`, ...call }] });
    node = call.transition?.to ?? node;
  };
  const follow = (edge: WorkflowEdge): void => {
    const transition = { edge: edge.id, to: edge.target };
    add({ name: edgeFunctionName(edge), arguments: "{}", result: TRANSITION_RESULT, transition });
  };
  const edgeNamed = (name: string): WorkflowEdge | undefined =>
    edgesFrom(workflow, node).find((edge) => edgeFunctionName(edge) === name);

  const listsEdges = tools.some((tool) => edgeNamed(tool.name));
  const named = plain.node ? namedNode(workflow, plain.node, index) : null;
  if (!listsEdges) {
    const speaker = named ?? (caller ? guessNode(workflow, from, caller) : from);
    routeBetween(workflow, from, speaker).forEach(follow);
    // No edge leads there, as after a stale function call: the turn then starts on the node that spoke.
    node = speaker;
  }
  for (const tool of tools) {
    const edge = listsEdges ? edgeNamed(tool.name) : undefined;
    if (edge) follow(edge);
    else
      add({
        name: tool.name,
        arguments: asJson(tool.arguments ?? {}),
        result: tool.result === TIMED_OUT_RESULT ? tool.result : asJson(tool.result),
      });
  }

  const last = steps.at(-1);
  if (last?.calls.some(endsTurn)) last.text = reply;
  else steps.push({ node, text: reply, calls: [] });
  const turn = { caller, node: steps[0]?.node ?? node, steps, reply };
  return named || listsEdges || !caller ? turn : { ...turn, routeGuessed: true };
}

function namedNode(workflow: Workflow, name: string, turnIndex: number): string {
  const matches = nodesNamed(workflow, name);
  const [match] = matches;
  if (match && matches.length === 1 && speaks(match)) return match.id;
  const why = matches.length > 1 ? "is the name of several nodes, so give its id" : "the workflow does not have";
  throw new CallError(
    `turn ${turnIndex + 1} names the node "${name}", which ${match && !speaks(match) ? "never speaks" : why}`,
  );
}

function asJson(value: unknown): string {
  const isJsonText = typeof value === "string" && /^\s*[[{]/.test(value) && jsonOrUndefined(value) !== undefined;
  return isJsonText ? respaceJson(value) : pythonJson(value);
}

/** The node most likely to have answered, among `from` and those one edge away, for a turn that names none. */
export function guessNode(workflow: Workflow, from: string, caller: string): string {
  const words = topicWords(caller);
  const onward = edgesFrom(workflow, from).filter((edge) => !isEndNode(workflow, edge.target));
  // A start node with a single way on is only there to greet.
  if (nodeOf(workflow, from).type === "startCall" && onward.length === 1) return onward[0]?.target ?? from;
  const best = bestFit(workflow, onward, words, from);
  return best?.isBetter ? best.edge.target : from;
}
