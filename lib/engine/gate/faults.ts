import type { Miss } from "./evidence";

export type Fault = { miss: Miss; reason: string };

/**
 * A version's misses are only excused by the live version missing alike, or in one of these worse ways. Straying
 * harmlessly on a turn does not excuse getting it wrong, nor does rewording an argument excuse dropping the call.
 */
const WORSE: Partial<Record<Miss, Miss[]>> = {
  no_answer: ["wrong", "silent", "loop"],
  altered_call: ["dropped_call"],
  rerouted: ["hung_up", "loop"],
};

export function isAtLeast(miss: Miss, level: Miss): boolean {
  return miss === level || (WORSE[level]?.includes(miss) ?? false);
}
