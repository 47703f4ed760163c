import { edgeFunctionName, LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Planted } from "./plant";

const SECONDS_PER_TURN = 10;

/** A run as Dograh logs it. In a voice log, what a caller says into silence is merged with what they say next. */
export function runLogOf({ turns }: Planted, mode: string): object {
  const isVoice = mode !== "textchat";
  const events: object[] = [];
  let turn = isVoice ? 1 : 0;
  let unanswered: string[] = [];
  for (const [index, { caller, route = [], lookup, file = "prices.md", agent }] of turns.entries()) {
    const timestamp = new Date(index * SECONDS_PER_TURN * 1000).toISOString();
    if (unanswered.length === 0) turn++;
    const log = (type: string, payload: object): void =>
      void events.push({ type: `rtf-${type}`, turn, timestamp, payload });
    const logCall = (function_name: string, result: string | null): void => {
      const tool_call_id = `call_${events.length}`;
      log("function-call-start", { function_name, tool_call_id, arguments: {} });
      log("function-call-end", { function_name, tool_call_id, result });
    };
    unanswered.push(caller);
    if (!isVoice || agent !== "") {
      log("user-transcription", { text: unanswered.join("\n"), final: true });
      unanswered = [];
    }
    for (const edge of route) {
      log("node-transition", { node_id: edge.target, previous_node_id: edge.source });
      logCall(edgeFunctionName(edge), "{'status': 'done'}");
    }
    if (lookup !== undefined)
      logCall(LOOKUP_FUNCTION, lookup && `{'chunks': [{'text': '${lookup}', 'filename': '${file}'}]}`);
    if (agent !== "") log("bot-text", { text: agent, timestamp });
  }
  return { id: 1, mode, logs: { realtime_feedback_events: events } };
}
