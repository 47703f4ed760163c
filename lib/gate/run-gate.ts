import pLimit from "p-limit";
import type { CheckedCall, Failure } from "@/lib/blame/failure";
import type { Agent } from "@/lib/replay/agent";
import { toolAnswers } from "@/lib/replay/tool-answers";
import type { Workflow } from "@/lib/workflow/schema";
import { summaryOf } from "./cases";
import { decide, type MustFix } from "./decide";
import type { Decision } from "./evidence";
import { planReplay } from "./plan";
import { type GateEffects, Sampler } from "./sampler";
import type { Trial } from "./trial";

export type GateInput = {
  live: Agent;
  candidates: Workflow[];
  calls: CheckedCall[];
  /** With none, the gate is a plain regression test. */
  failures: Failure[];
  mustFix?: MustFix;
};

/** One decision for each candidate, in the order given. */
export async function runGate(input: GateInput, effects: GateEffects): Promise<Decision[]> {
  const { live, candidates, calls, failures, mustFix = "any" } = input;
  const { entries, cases } = planReplay(live, candidates, calls, failures);
  await effects.onEvent({ type: "cases", cases: cases.map(summaryOf) });

  const recordings = calls.map(({ call }) => call);
  const setting = { ...effects, live, answersFor: toolAnswers(live.knowledge, recordings) };
  const liveSampler = new Sampler(live, null, setting);
  try {
    return await pLimit(effects.model.concurrency).map(entries, async (entry, candidate) => {
      const trial: Trial = {
        live: liveSampler,
        patched: new Sampler(entry.agent, candidate, setting),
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
