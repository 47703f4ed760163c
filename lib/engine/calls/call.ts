import type { Scenario } from "./scenario";
export type FunctionCall = {
  id: string;
  name: string;
  /** Arguments and result are the exact text in the model's history, normally JSON. */
  arguments: string;
  result: string;
  /** Set when the function was an edge that moved the call. */
  transition?: { edge: string; to: string };
  /** Set by replay: where the result came from, since nothing real is ever called. `other_arguments` proves nothing, and a model made up one that is `written`. */
  answeredFrom?:
    | "this_call"
    | "other_arguments"
    | "another_call"
    | "sample"
    | "documents"
    | "library"
    | "engine"
    | "written";
};

/** One model reply and the functions that it called. */
export type Step = {
  node: string;
  text: string;
  calls: FunctionCall[];
  /** The saved greeting, which is spoken without a model request. */
  greeting?: true;
};

/** One caller utterance with everything the agent did until it waited again. */
export type Turn = {
  /** Null in the opening, where the agent speaks first. */
  caller: string | null;
  /** The node that the call was on when the turn began. */
  node: string;
  steps: Step[];
  /** All that the caller heard, transition speech and tool messages included. Empty for silence. */
  reply: string;
  /** ISO time, when the log has it. */
  at?: string;
  /** The log shows that a provider failed during the turn. */
  hadOutage?: true;
  /** The transcript did not name the node, so the route in `steps` is a guess. */
  routeGuessed?: true;
};

export type Exchange = Pick<Turn, "caller" | "reply">;

/** What Dograh's QA made of one node's part of a call or, with no `node`, of all of it. */
export type QaResult = {
  node: string | null;
  tags: { tag: string; reason: string | null }[];
  score: number | null;
  sentiment: string | null;
  summary: string | null;
};

export type Call = {
  id: string;
  channel: "text" | "voice";
  /** Made by asking the agent, not by a real caller. */
  simulated: boolean;
  /** Read from Dograh's own log, which shows every transition. */
  logged?: true;
  /** Read from a form that cannot show tools. */
  wordsOnly?: true;
  /** The run's `initial_context`, which prompts are rendered from. */
  context: Record<string, unknown>;
  /** The model that the run names. */
  model?: string;
  startedAt?: string;
  /** The variables that Dograh extracted from the call, which go on to other systems. Unset where that is not known. */
  extracted?: Record<string, unknown>;
  qa?: QaResult[];
  turns: Turn[];
  /** What was said once this agent had handed the call to another. It is shown, and never checked or replayed. */
  handedOver?: Exchange[];
  /** The scenario that this simulated call played, and is held to. */
  scenario?: Scenario;
};

export type TurnRef = { callId: string; turn: number };

/** All that was said in the call, by whichever agent. */
export function exchangesOf({ turns, handedOver = [] }: Pick<Call, "turns" | "handedOver">): Exchange[] {
  return [...turns, ...handedOver];
}

export function functionCallsOf(turn: Turn): FunctionCall[] {
  // Every check and replay asks this of every turn, and `flatMap` is several times slower.
  const calls: FunctionCall[] = [];
  for (const step of turn.steps) calls.push(...step.calls);
  return calls;
}

/** The lookups and tools that ran: every function call but the edges. */
export function toolCallsOf(turn: Turn): FunctionCall[] {
  return functionCallsOf(turn).filter((call) => !call.transition);
}

/** The nodes that the turn passed through, from the one it began on. */
export function pathOf(turn: Turn): string[] {
  const path = [turn.node];
  for (const { transition } of functionCallsOf(turn)) if (transition) path.push(transition.to);
  return path;
}

export function finalNodeOf(turn: Turn): string {
  return pathOf(turn).at(-1) ?? turn.node;
}

/** The node that said `span`, or else the last node that spoke. */
export function speakingNodeOf(turn: Turn, span?: string): string {
  const saidIt = span ? turn.steps.find((step) => step.text.includes(span)) : undefined;
  return (saidIt ?? turn.steps.findLast((step) => step.text !== ""))?.node ?? finalNodeOf(turn);
}

/** The call as it stood before turn `at`, with `turn` in that one's place. */
export function withLastTurn(call: Call, at: number, turn: Turn): Call {
  return { ...call, turns: [...call.turns.slice(0, at), turn] };
}
