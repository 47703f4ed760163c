import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { type Call, functionCallsOf, speakingNodeOf } from "./call";
import type { PlainCall } from "./plain-call";
import { argumentsOf } from "./results";

/** Plain calls as JSON Lines. Edges are listed among the tools, so that the route reads back exactly. */
export function writeCalls(calls: Call[]): string {
  return calls.map((call) => `${JSON.stringify(asPlain(call))}\n`).join("");
}

function asPlain({ id, simulated, startedAt, context, extracted, turns }: Call): PlainCall {
  return {
    id,
    ...(startedAt && { startedAt: new Date(startedAt).toISOString() }),
    ...(simulated && { simulated }),
    ...(Object.keys(context).length > 0 && { context }),
    ...(extracted && { extracted }),
    turns: turns.map((turn) => {
      const tools = functionCallsOf(turn).map((call) => ({
        name: call.name,
        arguments: argumentsOf(call),
        result: jsonOrUndefined(call.result) ?? call.result,
      }));
      const node = speakingNodeOf(turn);
      return { caller: turn.caller ?? "", agent: turn.reply, node, ...(tools.length > 0 && { tools }) };
    }),
  };
}
