import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Try } from "@/lib/engine/gate/evidence";

export type Variant = { sample: Try; times: number };

type Turns = readonly Turn[];

export function turnsOf(made: Try | undefined): Turns {
  return [...(made?.earlier ?? []), ...(made?.turn ? [made.turn] : [])];
}

function gistOf(turn: Turn | undefined): string {
  return JSON.stringify(turn && [turn.reply, functionCallsOf(turn).map((call) => [call.name, call.arguments])]);
}

/** Tries that did and said the same are one variant. Failed ones come first, and then the commonest. */
export function variantsOf(tries: Try[]): Variant[] {
  const groups = new Map<string, Variant>();
  for (const sample of tries) {
    const key = JSON.stringify([sample.result, sample.reason, sample.extracted, turnsOf(sample).map(gistOf)]);
    groups.set(key, { sample, times: (groups.get(key)?.times ?? 0) + 1 });
  }
  const failed = ({ sample }: Variant): number => Number(sample.result === "miss");
  return [...groups.values()].sort((a, b) => failed(b) - failed(a) || b.times - a.times);
}

/** The first turn in which the two differ, or else the first of all. */
export function firstDifference(live: Turns, patched: Turns): number {
  return Math.max(
    0,
    live.findIndex((turn, index) => gistOf(turn) !== gistOf(patched[index])),
  );
}

export function isAlike(live: Turns, patched: Turns): boolean {
  return live.map(gistOf).join() === patched.map(gistOf).join();
}
