import { piecesIn } from "@/lib/base/privacy/card-pieces";
import { jsonWithoutCards, withoutCards } from "@/lib/base/privacy/cards";
import type { Call } from "./call";
import { type Exchange, exchangesOf } from "./call";

/** The call with no card number in its speech, its tools' arguments and results, its variables or its QA. */
export function callWithoutCards(call: Call): Call {
  const pieces = piecesIn(exchangesOf(call));
  const spoken = (text: string): string => withoutCards(text, { pieces });
  const json = (text: string): string => jsonWithoutCards(text, pieces);
  const exchange = ({ caller, reply }: Exchange): Exchange => ({
    caller: caller && spoken(caller),
    reply: spoken(reply),
  });
  return {
    ...call,
    context: JSON.parse(json(JSON.stringify(call.context))),
    ...(call.extracted && { extracted: JSON.parse(json(JSON.stringify(call.extracted))) }),
    ...(call.scenario && { scenario: JSON.parse(json(JSON.stringify(call.scenario))) }),
    ...(call.qa && { qa: JSON.parse(json(JSON.stringify(call.qa))) }),
    ...(call.handedOver && { handedOver: call.handedOver.map(exchange) }),
    turns: call.turns.map((turn) => ({
      ...turn,
      ...exchange(turn),
      steps: turn.steps.map((step) => ({
        ...step,
        text: spoken(step.text),
        calls: step.calls.map((made) => ({ ...made, arguments: json(made.arguments), result: json(made.result) })),
      })),
    })),
  };
}
