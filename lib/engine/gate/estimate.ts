import { buildRequest } from "@/lib/engine/replay/build-request";
import { type Entry, hasMuchToLose, planReplay, roomForOthers } from "./plan";
import { rigorOf } from "./rigor";
import type { GateInput } from "./run-gate";
import type { Target } from "./sampler";

/** The agent's model alone. A model judge adds at most one request for each distinct reply. */
export type Estimate = { requests: number; inputTokens: number; outputTokens: number };

/** When the calls are a sample: how many calls each stands for, by its id, and how many fixed turns each fixed one. */
export type Weights = { calls: Map<string, number>; fixed: number };

type Input = GateInput & { weights?: Weights };

const CHARACTERS_PER_TOKEN = 4;
const OUTPUT_TOKENS = 40;
/** What the benchmark's repairs take on average: tries of the failing turn, and the extra ones that misses bring. */
const FIX_TRIES = 6;
const MISS_ALLOWANCE = 1.3;
/** How many candidates get as far as the good turns; a harmful one goes only part of the way. */
const CANDIDATES_REPLAYED = 1.4;
const CLEAN_TRIES_PER_MARGIN = 3;

/** Roughly what the gate will spend. */
export function estimateGate(input: Input): Estimate {
  const { entries } = planReplay(input);
  const share = Math.min(1, CANDIDATES_REPLAYED / entries.length);
  const total = { requests: 0, inputTokens: 0 };
  for (const entry of entries) {
    for (const [target, tries] of triesFor(entry, input, share)) {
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

/** How many of the real plan's guards each of these stands for. */
function weigh(guards: Target[], { weights, pinnedCalls = [], thorough }: Input): (guard: Target) => number {
  const isSampled = ({ subject }: Target): boolean =>
    subject.kind === "passing" && !pinnedCalls.includes(subject.callId);
  const weightOf = ({ subject }: Target): number => weights?.calls.get(subject.callId) ?? 1;
  const sum = (targets: Target[]): number => targets.reduce((total, target) => total + weightOf(target), 0);
  const sampled = guards.filter(isSampled);
  const [first, others] = [sum(sampled.filter(hasMuchToLose)), sum(sampled.filter((each) => !hasMuchToLose(each)))];
  const { sample } = rigorOf(thorough);
  return (guard) => {
    if (!isSampled(guard)) return (guard.subject.kind === "fixed" && weights?.fixed) || 1;
    return weightOf(guard) * Math.min(1, hasMuchToLose(guard) ? sample / first : roomForOthers(first, sample) / others);
  };
}

function triesFor({ fixes, guards }: Entry, input: Input, share: number): [Target, number][] {
  const { rounds, margin } = rigorOf(input.thorough);
  const weightOf = weigh(guards, input);
  const count = guards.reduce((total, guard) => total + weightOf(guard), 0);
  const toClear = CLEAN_TRIES_PER_MARGIN / margin / Math.max(count, 1);
  return [
    ...fixes.flatMap((targets) => targets.map((target): [Target, number] => [target, FIX_TRIES / targets.length])),
    ...guards.map((target): [Target, number] => {
      const due = rounds[target.subject.verdict.checked ? "answers" : "others"];
      return [target, Math.max(due, toClear) * MISS_ALLOWANCE * share * weightOf(target)];
    }),
  ];
}
