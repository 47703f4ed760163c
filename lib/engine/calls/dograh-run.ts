import { z } from "zod";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgesFrom, findNode, startNodeOf } from "@/lib/engine/workflow/graph";
import { loggedResultAsJson, pythonJson } from "@/lib/engine/workflow/python-json";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { Call, FunctionCall, Step, Turn } from "./call";
import { CallError, parseOrRefuse } from "./call-error";
import { fixedSpeechOf, greetingOf } from "./fixed-speech";
import { partAtHandOver } from "./hand-over";
import { ownModelOf } from "./own-model";
import { placeChatSpeech, placePieces } from "./place-speech";
import { annotationsSchema, qaIn } from "./qa";
import { endsTurn, TIMED_OUT_RESULT, TRANSFER_RESULT, TRANSITION_RESULT } from "./results";
import {
  CALL_END,
  CALL_START,
  type LoggedTurn,
  loggedTurns,
  MODEL_REPLY,
  PIPELINE_ERROR,
  type RunEvent,
  SPEECH,
  TRANSITION,
  timeOf,
} from "./run-log";

const runSchema = z.object({
  id: z.union([z.number(), z.string()]),
  mode: z.string().default("textchat"),
  created_at: z.string().nullish(),
  initial_context: z.record(z.string(), z.unknown()).nullish(),
  gathered_context: z
    .object({ extracted_variables: z.record(z.string(), z.unknown()).catch({}) })
    .optional()
    .catch(undefined),
  annotations: annotationsSchema,
  logs: z.object({ realtime_feedback_events: z.array(z.looseObject({})).nullish() }).nullable(),
});

type Reading = { workflow: Workflow; tools: Tool[]; voice: boolean; results: Map<string, string>; node: string };

export function callFromRun(value: unknown, workflow: Workflow, tools: Tool[]): Call {
  const run = parseOrRefuse(runSchema, value);
  if (!run.logs) throw new CallError("it has no log. Dograh's list of runs leaves logs out, so fetch each run by id");
  const { own, handedOver, by } = partAtHandOver(loggedTurns(run.logs.realtime_feedback_events ?? []), workflow, tools);
  const voice = !["textchat", "CHAT"].includes(run.mode);
  const reading = { workflow, tools, voice, results: resultsOf(own), node: startNodeOf(workflow).id };
  // For this agent the call is over, as after any transfer.
  if (by) reading.results.set(by, TRANSFER_RESULT);
  const turns = own.map((turn) => readTurn(turn, reading));

  const context = run.initial_context ?? {};
  const opening = turns[0]?.caller === null ? turns[0].steps[0] : undefined;
  if (opening?.calls.length === 0 && greetingOf(workflow, context) !== null) opening.greeting = true;
  const model = ownModelOf(context)?.name;
  const extracted = run.gathered_context?.extracted_variables;
  const qa = qaIn(run.annotations);
  return {
    id: String(run.id),
    channel: voice ? "voice" : "text",
    simulated: false,
    logged: true,
    context,
    ...(model && { model }),
    ...(extracted && { extracted }),
    ...(run.created_at && !Number.isNaN(Date.parse(run.created_at)) && { startedAt: run.created_at }),
    ...(qa.length > 0 && { qa }),
    turns,
    ...(handedOver.length > 0 && { handedOver }),
  };
}

// Only the first end event counts: after a time-out a second one follows, which the model never saw.
function resultsOf(turns: LoggedTurn[]): Map<string, string> {
  const ends = turns.flatMap((turn) => turn.events.filter((event) => event.type === CALL_END)).reverse();
  return new Map(
    ends.map(({ payload: { tool_call_id, result } }) => {
      const json = typeof result === "string" ? loggedResultAsJson(result) : pythonJson(result);
      return [tool_call_id ?? "", json === "null" ? TIMED_OUT_RESULT : json];
    }),
  );
}

function readTurn({ caller, at, events }: LoggedTurn, reading: Reading): Turn {
  const node = reading.node;
  const steps = readSteps(events, reading);
  const speech = events.filter((event) => event.type === SPEECH);
  const reply = joined(speech, reading.voice ? "\n" : "\n\n");
  if (reading.voice) placeVoiceSpeech(steps, events);
  else placeChatSpeech(steps, reply, (call) => fixedSpeechOf(call, reading.workflow, reading.tools));
  const hadOutage = events.some((event) => event.type === PIPELINE_ERROR);
  return { caller, node, steps, reply, ...(at && { at }), ...(hadOutage && { hadOutage }) };
}

function joined(speech: RunEvent[], separator: string): string {
  return speech.map((event) => event.payload.text ?? "").join(separator);
}

function readSteps(events: RunEvent[], reading: Reading): Step[] {
  const entered = events.flatMap(({ type, payload }) => (type === TRANSITION && payload.node_id) || []);
  const unknown = entered.find((id) => !findNode(reading.workflow, id));
  if (unknown) throw new CallError(`it names the node "${unknown}", which the workflow does not have`);
  const finalNode = entered.at(-1);

  // Calls from one reply run in parallel, so they all start before the next reply or the first result.
  const boundary = events.some((event) => event.type === MODEL_REPLY) ? MODEL_REPLY : CALL_END;
  const steps: Step[] = [];
  let open: Step | undefined;
  for (const event of events) {
    if (event.type === boundary) open = undefined;
    if (event.type !== CALL_START) continue;
    if (!open) {
      open = { node: reading.node, text: "", calls: [] };
      steps.push(open);
    }
    open.calls.push(readFunctionCall(event, entered, reading));
  }
  reading.node = finalNode ?? reading.node;
  if (!steps.at(-1)?.calls.some(endsTurn)) steps.push({ node: reading.node, text: "", calls: [] });
  return steps;
}

// The log does not name the edge. It can belong to an earlier node, or have had another label when the call ran.
function readFunctionCall({ payload }: RunEvent, entered: string[], reading: Reading): FunctionCall {
  const id = payload.tool_call_id ?? "";
  const name = payload.function_name ?? "";
  const result = reading.results.get(id);
  const call = { id, name, arguments: pythonJson(payload.arguments ?? {}), result: result ?? TIMED_OUT_RESULT };
  if (result !== undefined && result !== TRANSITION_RESULT) return call;

  const own = edgesFrom(reading.workflow, reading.node);
  const named = [...own, ...reading.workflow.edges].filter((edge) => edgeFunctionName(edge) === name);
  const edge =
    named.find(({ target }) => entered.includes(target)) ??
    named.find(({ source, target }) => source === target || (entered.length === 0 && source === reading.node)) ??
    (result && own.find(({ target }) => entered.includes(target)));
  if (!edge) return call;
  reading.node = edge.target;
  return { ...call, result: TRANSITION_RESULT, transition: { edge: edge.id, to: edge.target } };
}

// The model's speech is one event that says when it began. Transition speech and tool messages have no such time.
function placeVoiceSpeech(steps: Step[], events: RunEvent[]): void {
  const speech = events.filter((event) => event.type === SPEECH);
  const hasCalls = steps.some((step) => step.calls.length > 0);
  const modelSpeech = speech.filter((event) => event.payload.timestamp || !hasCalls);
  const began = Date.parse(modelSpeech[0]?.payload.timestamp ?? "");
  const repliesBefore = events.filter(
    (event) => event.type === MODEL_REPLY && Date.parse(timeOf(event) ?? "") <= began,
  );
  placePieces(steps, joined(modelSpeech, "\n"), "\n", steps[repliesBefore.length - 1]);
}
