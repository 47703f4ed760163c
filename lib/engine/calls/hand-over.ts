import { required } from "@/lib/base/invariant";
import { findNode } from "@/lib/engine/workflow/graph";
import { pythonJson } from "@/lib/engine/workflow/python-json";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { Exchange } from "./call";
import { CALL_END, CALL_START, CALLER, type LoggedTurn, type RunEvent, SPEECH, TRANSITION } from "./run-log";

/** `by` is the id of the function call that handed over, where the log shows one. */
export type Parted = { own: LoggedTurn[]; handedOver: Exchange[]; by?: string };

const FAILED = /["']status["']: ["'](?:error|\w*failed)/;

/** Node ids repeat between workflows, so the name is compared too. Dograh enters an agent from no node. */
function entersOwnNode({ payload }: RunEvent, workflow: Workflow): boolean {
  const node = findNode(workflow, payload.node_id ?? "");
  return payload.previous_node_id !== null && node?.data.name === (payload.node_name ?? node?.data.name ?? "");
}

/** The first event that is another agent's, and the function call that led to it. */
function findHandOver(events: RunEvent[], workflow: Workflow, tools: Tool[]): { at: number; by?: RunEvent } | null {
  const entries = events.filter(({ type }) => type === TRANSITION);
  const transfers = tools.flatMap(({ kind, name }) => (kind === "transfer" ? name : []));
  for (const [at, event] of events.entries()) {
    const { type, payload } = event;
    if (type === TRANSITION && event !== entries[0] && payload.previous_node_id === null)
      return { at, by: events.slice(0, at).findLast((each) => each.type === CALL_START) };
    if (type !== CALL_START || !transfers.includes(payload.function_name ?? "")) continue;
    const end = events.find((each) => each.type === CALL_END && each.payload.tool_call_id === payload.tool_call_id);
    const result = end?.payload.result ?? null;
    const next = entries.find((entry) => events.indexOf(entry) > at);
    const hasFailed = result === null || FAILED.test(typeof result === "string" ? result : pythonJson(result));
    if (hasFailed || (next && entersOwnNode(next, workflow))) continue;
    // Where no node is entered, the tool's own announcement may still follow in this turn.
    const nextTurn = events.findIndex((each, index) => index > at && each.type === CALLER);
    const from = next ? events.indexOf(next) : nextTurn;
    return from < 0 ? null : { at: from, by: event };
  }
  return null;
}

const speechIn = (events: RunEvent[]): string =>
  events.flatMap(({ type, payload }) => (type === SPEECH && payload.text) || []).join("\n");

/** One run can go on with another agent, whose words this one must not answer for. */
export function partAtHandOver(turns: LoggedTurn[], workflow: Workflow, tools: Tool[]): Parted {
  const events = turns.flatMap((turn) => turn.events);
  const found = findHandOver(events, workflow, tools);
  if (!found) return { own: turns, handedOver: [] };
  const lastOwn = found.by ?? required(events[found.at], "the event");
  const last = turns.findIndex((turn) => turn.events.includes(lastOwn));
  const theirs = new Set(events.slice(found.at));
  const handedOver = turns.slice(last).map(({ caller, events }, index) => ({
    caller: index === 0 ? null : caller,
    reply: speechIn(index === 0 ? events.filter((event) => theirs.has(event)) : events),
  }));
  return {
    own: turns.slice(0, last + 1).map((turn) => ({ ...turn, events: turn.events.filter((each) => !theirs.has(each)) })),
    handedOver: handedOver.filter(({ caller, reply }) => caller || reply),
    by: found.by?.payload.tool_call_id ?? undefined,
  };
}
