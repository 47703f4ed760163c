import { z } from "zod";
import { CallError, parseOrRefuse, refuseTooManyTurns } from "./call-error";

const text = z.string().nullish();

const eventSchema = z.object({
  type: z.string(),
  timestamp: text,
  turn: z.number().nullish(),
  payload: z
    .object({
      text,
      final: z.boolean().nullish(),
      timestamp: text,
      node_id: text,
      node_name: text,
      previous_node_id: text,
      kind: text,
      function_name: text,
      tool_call_id: text,
      arguments: z.unknown().optional(),
      result: z.unknown().optional(),
    })
    .default({}),
});

export type RunEvent = z.infer<typeof eventSchema>;

/** One caller utterance and the events that it caused. */
export type LoggedTurn = { caller: string | null; at: string | undefined; events: RunEvent[] };

export const CALLER = "rtf-user-transcription";
export const SPEECH = "rtf-bot-text";
export const TRANSITION = "rtf-node-transition";
export const CALL_START = "rtf-function-call-start";
export const CALL_END = "rtf-function-call-end";
/** Voice only: one for each answered model request. */
export const MODEL_REPLY = "rtf-ttfb-metric";
export const PIPELINE_ERROR = "rtf-pipeline-error";

const KNOWN_TYPES = [CALLER, SPEECH, TRANSITION, CALL_START, CALL_END, MODEL_REPLY, PIPELINE_ERROR];

export function timeOf(event: RunEvent): string | undefined {
  const time = event.timestamp ?? event.payload.timestamp;
  return time && !Number.isNaN(Date.parse(time)) ? time : undefined;
}

export function loggedTurns(log: { type?: unknown }[]): LoggedTurn[] {
  const events = log
    .flatMap((event, index) => (KNOWN_TYPES.includes(String(event.type)) ? [parseEvent(event, index)] : []))
    .filter((event) => event.type !== CALLER || event.payload.final !== false)
    // Newer Dograhs also time transcription and speech synthesis.
    .filter((event) => event.type !== MODEL_REPLY || (event.payload.kind ?? "llm") === "llm");
  const groups = groupByTurn(events);
  refuseTooManyTurns(groups.length);
  return groups.flatMap(splitUtterances);
}

function parseEvent(event: unknown, index: number): RunEvent {
  try {
    return parseOrRefuse(eventSchema, event);
  } catch (error) {
    throw error instanceof CallError ? new CallError(`in event ${index + 1}, ${error.message}`) : error;
  }
}

// A voice log is sorted by when speech ended, so turn numbers can step backwards. Old logs have none.
function groupByTurn(events: RunEvent[]): RunEvent[][] {
  const groups = new Map<number, RunEvent[]>();
  let turn = events.find((event) => typeof event.turn === "number")?.turn ?? 0;
  for (const event of events) {
    turn = event.turn ?? (event.type === CALLER ? turn + 1 : turn);
    groups.get(turn)?.push(event) ?? groups.set(turn, [event]);
  }
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

// When the agent stays silent and the caller speaks again, both utterances are one event, after the first's calls.
function splitUtterances(events: RunEvent[]): LoggedTurn[] {
  const spoken = events.filter((event) => event.type === CALLER);
  const [first] = spoken;
  if (!first) return [{ caller: null, at: events[0] && timeOf(events[0]), events }];

  const caller = spoken.map((event) => event.payload.text ?? "").join("\n");
  const earlier = events.slice(0, events.indexOf(first));
  const cut = caller.lastIndexOf("\n");
  if (cut < 0 || !earlier.some((event) => event.type === CALL_START)) return [{ caller, at: timeOf(first), events }];
  return [
    { caller: caller.slice(0, cut), at: earlier[0] && timeOf(earlier[0]), events: earlier },
    { caller: caller.slice(cut + 1), at: timeOf(first), events: events.slice(earlier.length) },
  ];
}
