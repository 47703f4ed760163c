import { piecesIn } from "@/lib/base/privacy/card-pieces";
import { jsonWithoutCards, withoutCards } from "@/lib/base/privacy/cards";
import type { Call } from "./call";

/** The call with no card number in its speech, its tools' arguments and results, or its context. */
export function callWithoutCards(call: Call): Call {
  const pieces = piecesIn(call.turns);
  const spoken = (text: string): string => withoutCards(text, { pieces });
  const json = (text: string): string => jsonWithoutCards(text, pieces);
  return {
    ...call,
    context: JSON.parse(json(JSON.stringify(call.context))),
    ...(call.extracted && { extracted: JSON.parse(json(JSON.stringify(call.extracted))) }),
    turns: call.turns.map((turn) => ({
      ...turn,
      caller: turn.caller && spoken(turn.caller),
      reply: spoken(turn.reply),
      steps: turn.steps.map((step) => ({
        ...step,
        text: spoken(step.text),
        calls: step.calls.map((made) => ({ ...made, arguments: json(made.arguments), result: json(made.result) })),
      })),
    })),
  };
}
