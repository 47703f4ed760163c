import { withLastTurn } from "@/lib/engine/calls/call";
import { estimateTry } from "@/lib/engine/converse/estimate-scenarios";
import { guessTokens } from "@/lib/engine/models/cost";
import type { Estimate } from "@/lib/engine/models/estimate";
import { scaled, sumOfEstimates } from "@/lib/engine/models/estimate";
import { buildRequest } from "@/lib/engine/replay/build-request";
import { replacesItsAnswer } from "./cases";
import { type Entry, planReplay } from "./plan";
import { depthOf } from "./prove-harmless";
import { type Rigor, rigorOf } from "./rigor";
import type { GateInput } from "./run-gate";
import type { Target } from "./sampler";

/** When the calls are a sample: how many calls each stands for, by its id, and how many fixed turns each fixed one. */
export type Weights = { calls: Map<string, number>; fixed: number };

type Input = GateInput & { weights?: Weights };

const REPLY_TOKENS = 40;
/** A judge is shown its instructions and the passages beside what the agent saw, and answers at more length. */
const JUDGE = { extraTokens: 1_500, replyTokens: 120, requestsPerAnswer: 2 };
/** What the benchmark's repairs take on average: tries of the failing turn on both versions, and the extra that misses bring. */
const FIX_TRIES = { tries: 24, requests: 4 };
const MISS_ALLOWANCE = 1.2;
/** Of three patches, anything from one to all get as far as the good turns, and three more follow if all die. */
const CANDIDATES_REPLAYED = 1.5;
const CLEAN_TRIES_PER_MARGIN = 3;
/** A fix that answers otherwise often parts from the recording. */
const TURNS_AFTER_PARTING = 2;

/** Roughly what the gate will spend. */
export async function estimateGate(input: Input): Promise<Estimate> {
  const { entries } = await planReplay(input);
  const rigor = rigorOf(input);
  const share = Math.min(1, CANDIDATES_REPLAYED / entries.length);
  const weightOf = ({ subject: { kind, callId } }: Target): number => {
    if (kind === "fixed") return input.weights?.fixed ?? 1;
    return kind === "probe" || input.pinnedCalls?.includes(callId) ? 1 : (input.weights?.calls.get(callId) ?? 1);
  };
  return sumOfEstimates(
    entries.flatMap((entry) => {
      const fixes = entry.fixes.flat();
      const others = [
        ...entry.failing.filter((target) => !fixes.includes(target)),
        ...entry.guards,
        ...entry.routeProbes,
      ];
      const count = others.reduce((sum, target) => sum + weightOf(target), 0);
      const toClear = CLEAN_TRIES_PER_MARGIN / rigor.margin / count;
      return [
        ...entry.fixes.flatMap((targets) =>
          targets.map((target) => {
            const tries = rigor.grouped ? 2 * FIX_TRIES.tries : FIX_TRIES.tries / targets.length;
            return costOf(entry, target, { tries, rounds: rigor.grouped ? FIX_TRIES.requests : tries }, 1);
          }),
        ),
        ...others.map((target) =>
          costOf(entry, target, effortOn(target, rigor, toClear), MISS_ALLOWANCE * share * weightOf(target)),
        ),
      ];
    }),
  );
}

type Effort = { tries: number; rounds: number };

function effortOn({ subject }: Target, rigor: Rigor, toClear: number): Effort {
  const depth = depthOf(subject);
  const tries = Math.max(rigor.tries[depth], subject.kind === "passing" ? toClear : 0);
  return { tries, rounds: tries / rigor.round[depth] };
}

function costOf({ agent }: Entry, { subject, window }: Target, { tries, rounds }: Effort, times: number): Estimate {
  const { call, turn, recorded, kind, followUps = [] } = subject;
  if (subject.purpose === "scenario" && call.scenario)
    return scaled(estimateTry(agent, call.scenario, true), times * tries);
  const turnsMore = followUps.length + (replacesItsAnswer(subject) && !subject.purpose ? TURNS_AFTER_PARTING : 0);
  const last = kind === "passing" ? window.to : recorded.steps.length - 1;
  const steps = Math.max(last - window.from + 1, 1) + turnsMore;
  const begun = { ...recorded, steps: recorded.steps.slice(0, window.from) };
  const { inputTokens } = guessTokens(buildRequest(agent, withLastTurn(call, turn, begun), new Date(0)));
  const requests = times * rounds * steps;
  // A reply that is the recorded one, such as the rest of a goodbye, is not judged again.
  const judged =
    last < recorded.steps.length - 1 || subject.route ? 0 : times * JUDGE.requestsPerAnswer * (1 + turnsMore);
  return {
    agent: { requests, inputTokens: requests * inputTokens, outputTokens: times * tries * steps * REPLY_TOKENS },
    judge: {
      requests: judged,
      inputTokens: judged * (inputTokens + JUDGE.extraTokens),
      outputTokens: judged * JUDGE.replyTokens,
    },
  };
}
