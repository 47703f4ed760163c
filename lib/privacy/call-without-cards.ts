import type { Call, Turn } from "@/lib/calls/call";
import { ABOUT_A_CARD, FEWEST_CARD_DIGITS, jsonWithoutCards, withoutCards } from "./cards";
import { digitRuns, digitsIn } from "./digit-runs";

/** Shorter pieces would take prices and times with them. */
const SHORTEST_PIECE = 3;

/** The digits that a caller gives over several turns in a row once a card has come up, where they add up to one. */
export function piecesIn(turns: Pick<Turn, "caller" | "reply">[]): Set<string> {
  const pieces = new Set<string>();
  let given: string[] | null = null;
  for (const { caller, reply } of turns) {
    if (ABOUT_A_CARD.test(caller ?? "")) given ??= [];
    const runs: string[] = given ? digitRuns(caller ?? "").map(digitsIn) : [];
    const now = runs.filter((digits) => digits.length >= SHORTEST_PIECE);
    if (given && now.length > 0) {
      given.push(...now);
      const whole = given.join("");
      if (whole.length >= FEWEST_CARD_DIGITS)
        for (const digits of [...given.splice(0, given.length), whole]) pieces.add(digits);
    } else if (!given?.length || !/\b(?:go on|go ahead|next|rest|continue|repeat|again)\b/i.test(reply)) given = null;
    if (ABOUT_A_CARD.test(reply)) given ??= [];
  }
  return pieces;
}

/** The call with no card number in its speech, its tools' arguments and results, or its context. */
export function callWithoutCards(call: Call): Call {
  const pieces = piecesIn(call.turns);
  const spoken = (text: string): string => withoutCards(text, { pieces });
  const json = (text: string): string => jsonWithoutCards(text, pieces);
  return {
    ...call,
    context: JSON.parse(json(JSON.stringify(call.context))),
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
