import type { Call } from "@/lib/engine/calls/call";
import { findValues } from "@/lib/engine/values/find-values";

export type Planted = { call: Call; turn: number; start: number; was: number };

const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "  twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

function inWords(number: number): string {
  const [size, name] = number >= 1_000 ? [1_000, "thousand"] : [100, "hundred"];
  if (number >= 100)
    return `${inWords(Math.floor(number / size))} ${name}${number % size ? ` ${inWords(number % size)}` : ""}`;
  return ONES[number] ?? `${TENS[Math.floor(number / 10)]}${number % 10 ? `-${ONES[number % 10]}` : ""}`;
}

/**
 * The call up to one of the agent's amounts, chosen at random, with that amount changed by 15 to 50% and written as the
 * agent wrote it. A round amount stays round. Null for a call in which the agent names none.
 */
export function plantAmount(call: Call, random: () => number): Planted | null {
  const amounts = call.turns.flatMap(({ reply }, turn) =>
    findValues(reply).flatMap((value) =>
      value.kind === "amount" && !value.upper && (value.readings[0] ?? 0) >= 10 ? { value, turn } : [],
    ),
  );
  const chosen = amounts[Math.floor(random() * amounts.length)];
  const turn = chosen && call.turns[chosen.turn];
  if (!chosen || !turn) return null;
  const {
    text,
    start,
    end,
    readings: [was = 0],
  } = chosen.value;
  const step = was % 5 === 0 && was > 20 ? 5 : 1;
  const wrong = Math.round((was * (1 + (random() < 0.5 ? -1 : 1) * (0.15 + 0.35 * random()))) / step) * step;
  const written = /\d/.test(text)
    ? text.replace(/\d(?:[\d,.]*\d)?/, String(wrong))
    : `${inWords(wrong)} ${/dollars$/.test(text) ? "dollars" : "dollar"}`;
  const reply = turn.reply.slice(0, start) + written + turn.reply.slice(end);
  const steps = turn.steps.map((each) => (each.text ? { ...each, text: reply } : each));
  return {
    call: { ...call, turns: [...call.turns.slice(0, chosen.turn), { ...turn, reply, steps }] },
    turn: chosen.turn,
    start,
    was,
  };
}
