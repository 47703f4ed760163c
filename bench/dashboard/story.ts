import { required } from "@/lib/base/invariant";
import type { Database } from "@/lib/store/database";
import type { Samples } from "./samples";

export const HOUR = 3_600_000;

/** A stretch of one agent's life: calls come in, one failure shows, and it is repaired. */
export type Story = {
  db: Database;
  samples: Samples;
  random(): number;
  agent: { id: string; name: string };
  live: { id: string; number: number };
  start: number;
  length: number;
  /** How many of the agent's stretches come after this one. */
  left: number;
};

export function pick<Item>({ random }: Pick<Story, "random">, items: readonly Item[]): Item {
  return required(items[Math.floor(random() * items.length)], "an item");
}
