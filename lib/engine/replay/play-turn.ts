import { required } from "@/lib/base/invariant";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { type Call, type FunctionCall, finalNodeOf, type Step, type Turn } from "@/lib/engine/calls/call";
import { fixedSpeechOf, greetingOf } from "@/lib/engine/calls/fixed-speech";
import {
  callIsOver,
  END_CALL_RESULT,
  endsTurn,
  TRANSITION_RESULT,
  unavailableResult,
} from "@/lib/engine/calls/results";
import type { ChatModel, ToolCall } from "@/lib/engine/models/chat-model";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import { respaceJson } from "@/lib/engine/workflow/python-json";
import { renderTemplate } from "@/lib/engine/workflow/template";
import type { Agent } from "./agent";
import { buildRequest, currentTurnOf, nodesInScope, timeOf } from "./build-request";
import { functionsOn } from "./functions";
import { libraryFor } from "./library";
import { heardOf, playedPartOf } from "./recorded-audio";
import { type AnswerTool, lookupResult, queryOf } from "./tool-answers";

/** Dograh has no cap on requests in a turn, and would go round for ever. */
const MAX_REQUESTS_PER_TURN = 10;

export type Player = {
  model: ChatModel;
  answerTool: AnswerTool;
  /** The clock, for calls that carry no time. */
  now: Date;
  signal?: AbortSignal | undefined;
  /** The version that callers reach, when another is played. */
  live?: Agent;
  /** The remaining steps, once they are known without asking the model. */
  knownRest?: (steps: Step[]) => Step[] | undefined;
};

export type Played = { turn: Turn; looped: boolean };

/** Runs the call's last turn to its end, from the steps that it already holds. Nothing real is called. */
export async function playTurn(agent: Agent, call: Call, player: Player): Promise<Played> {
  const steps = [...currentTurnOf(call).steps];
  const turn = { ...currentTurnOf(call), steps };
  const playing = { ...call, turns: [...call.turns.slice(0, -1), turn] };
  const finish = (rest: Step[], looped = false): Played => {
    steps.push(...rest);
    return { turn: { ...turn, reply: replyOf(agent, steps, player.live) }, looped };
  };

  const isOpening = call.turns.length === 1 && turn.caller === null && steps.length === 0;
  const greeting = isOpening ? greetingOf(agent.workflow, call.context) : null;
  if (greeting !== null) {
    const text = renderTemplate(greeting, call.context, timeOf(call, player.now));
    return finish([{ node: turn.node, text, calls: [], greeting: true }]);
  }

  for (let requests = 0; requests < MAX_REQUESTS_PER_TURN; requests++) {
    const reply = await player.model.complete(buildRequest(agent, playing, player.now), player.signal);
    const step: Step = { node: finalNodeOf(turn), text: playedPartOf(reply.text, agent.workflow), calls: [] };
    steps.push(step);
    // Dograh drops a call whose arguments are not JSON.
    for (const wanted of reply.calls.filter((each) => jsonOrUndefined(each.function.arguments) !== undefined)) {
      step.calls.push(await runFunction(agent, playing, wanted, player.answerTool));
    }
    if (step.calls.length === 0 || step.calls.some(endsTurn)) return finish([]);
    const rest = player.knownRest?.(steps);
    if (rest) return finish(rest);
  }
  return finish([], true);
}

async function runFunction(
  agent: Agent,
  playing: Call,
  wanted: ToolCall,
  answerTool: AnswerTool,
): Promise<FunctionCall> {
  const { name } = wanted.function;
  const call = { id: wanted.id, name, arguments: respaceJson(wanted.function.arguments) };
  const handler = nodesInScope(playing)
    .flatMap((node) => functionsOn(agent, node))
    .findLast(({ offered }) => offered.function.name === name);
  if (!handler) return { ...call, result: unavailableResult(name), answeredFrom: "engine" };
  if (handler.kind === "edge") {
    return { ...call, result: TRANSITION_RESULT, transition: { edge: handler.edge.id, to: handler.edge.target } };
  }
  const query = queryOf(call);
  const chunks = handler.kind === "documents" && (await libraryFor(agent, handler.ids)?.retrieve(handler.ids, query));
  if (chunks) return { ...call, result: lookupResult(chunks, query), answeredFrom: "library" };
  const tool = handler.kind === "tool" ? handler.tool : null;
  if (tool?.kind === "end_call") return { ...call, result: END_CALL_RESULT, answeredFrom: "engine" };
  return { ...call, ...(await answerTool(call, tool)) };
}

function replyOf({ workflow, tools }: Agent, steps: Step[], live?: Agent): string {
  return steps
    .flatMap((step) => [
      heardOf(step.text, workflow, live?.workflow),
      ...step.calls.map((call) => fixedSpeechOf(call, workflow, tools)),
    ])
    .filter(Boolean)
    .join("\n\n");
}

/** The agent's turn after a simulated caller's line, or its opening for none. Null once the call is over. */
export async function nextTurn(agent: Agent, call: Call, caller: string | null, player: Player): Promise<Turn | null> {
  const last = call.turns.at(-1);
  if (last && callIsOver(agent.workflow, last)) return null;
  const node = last ? finalNodeOf(last) : startNodeOf(agent.workflow).id;
  const turns = [...call.turns, { caller, node, steps: [], reply: "" }];
  return (await playTurn(agent, { ...call, turns }, player)).turn;
}

/** A recorded turn as the live version plays it now. It shows the route of a transcript that names no node. */
export async function playLive(live: Agent, call: Call, index: number, player: Player): Promise<Turn> {
  const begun = { ...required(call.turns[index], `turn ${index}`), steps: [], reply: "" };
  return (await playTurn(live, { ...call, turns: [...call.turns.slice(0, index), begun] }, player)).turn;
}
