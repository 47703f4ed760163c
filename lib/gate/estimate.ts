import { buildRequest } from "@/lib/replay/build-request";
import { type Entry, planReplay } from "./plan";
import { rigorOf } from "./rigor";
import type { GateInput } from "./run-gate";
import type { Target } from "./sampler";

/** The agent's model alone. A model judge adds at most one request for each distinct reply. */
export type Estimate = { requests: number; inputTokens: number; outputTokens: number };

const CHARACTERS_PER_TOKEN = 4;
const OUTPUT_TOKENS = 40;
/** What the benchmark's repairs take on average: tries of the failing turn, and the extra ones that misses bring. */
const FIX_TRIES = 6;
const MISS_ALLOWANCE = 1.3;
/** How many candidates get as far as the good turns; a harmful one goes only part of the way. */
const CANDIDATES_REPLAYED = 1.4;
const CLEAN_TRIES_PER_MARGIN = 3;

/** Roughly what the gate will spend. */
export function estimateGate(input: GateInput): Estimate {
  const { entries } = planReplay(input);
  const share = Math.min(1, CANDIDATES_REPLAYED / entries.length);
  const total = { requests: 0, inputTokens: 0 };
  for (const entry of entries) {
    for (const [target, tries] of triesFor(entry, input.thorough, share)) {
      const { call, turn, recorded, kind, followUps = [] } = target.subject;
      const steps = (kind === "passing" ? target.window.to : recorded.steps.length - 1) - target.window.from + 1;
      const begun = { ...recorded, steps: recorded.steps.slice(0, target.window.from) };
      const request = buildRequest(entry.agent, { ...call, turns: [...call.turns.slice(0, turn), begun] }, new Date(0));
      const requests = tries * (steps + followUps.length);
      total.requests += requests;
      total.inputTokens += (requests * JSON.stringify(request).length) / CHARACTERS_PER_TOKEN;
    }
  }
  const requests = Math.round(total.requests);
  return { requests, inputTokens: Math.round(total.inputTokens), outputTokens: requests * OUTPUT_TOKENS };
}

function triesFor({ fixes, guards }: Entry, thorough: boolean | undefined, share: number): [Target, number][] {
  const { rounds, margin } = rigorOf(thorough);
  const toClear = CLEAN_TRIES_PER_MARGIN / margin / Math.max(guards.length, 1);
  return [
    ...fixes.flatMap((targets) => targets.map((target): [Target, number] => [target, FIX_TRIES / targets.length])),
    ...guards.map((target): [Target, number] => {
      const due = rounds[target.subject.verdict.checked ? "answers" : "others"];
      return [target, Math.max(due, toClear) * MISS_ALLOWANCE * share];
    }),
  ];
}
