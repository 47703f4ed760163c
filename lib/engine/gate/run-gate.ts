import pLimit from "p-limit";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { summaryOf } from "./cases";
import { decide } from "./decide";
import type { Decision } from "./evidence";
import { type PlanInput, planReplay } from "./plan";
import { rigorOf } from "./rigor";
import type { MustFix } from "./rule";
import { type GateEffects, Sampler } from "./sampler";
import type { Trial } from "./trial";

export type GateInput = PlanInput & { mustFix?: MustFix };

/** The live version, its past calls and how hard to replay them. */
export type History = Omit<GateInput, "candidates" | "failures" | "mustFix">;

/** One decision for each candidate, in the order given. */
export async function runGate(input: GateInput, effects: GateEffects): Promise<Decision[]> {
  const { live, calls, mustFix = "any", thorough } = input;
  const { entries, cases } = planReplay(input);
  await effects.onEvent({ type: "cases", cases: cases.map(summaryOf) });

  const recordings = calls.map(({ call }) => call);
  const setting = { ...effects, live, liveRoutes: new Map(), answersFor: toolAnswers(live, recordings) };
  const liveSampler = new Sampler(live, null, setting);
  try {
    return await pLimit(effects.model.concurrency).map(entries, async (entry, candidate) => {
      const trial: Trial = {
        live: liveSampler,
        patched: new Sampler(entry.agent, candidate, setting),
        rigor: rigorOf(thorough),
        statuses: new Map(),
        batch: effects.model.concurrency,
        progress: (step, done, total) => effects.onEvent({ type: "step", candidate, step, done, total }),
      };
      const decision = await decide(live, entry, trial, cases, mustFix);
      await effects.onEvent({ type: "decided", candidate, decision });
      return decision;
    });
  } finally {
    await liveSampler.settle();
  }
}
