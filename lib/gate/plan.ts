import type { CheckedCall, Failure } from "@/lib/blame/failure";
import { toolCallsOf } from "@/lib/calls/call";
import type { Agent } from "@/lib/replay/agent";
import type { Workflow } from "@/lib/workflow/schema";
import { type Case, failingCases, passingCases, probeCases, variedFirst } from "./cases";
import type { Target } from "./sampler";
import { Difference } from "./touched";

const MOST_TOUCHED_TURNS = 300;

/** What one candidate has to get through. */
export type Entry = {
  agent: Agent;
  difference: Difference;
  /** For each failure, the failing turns that the candidate can change. */
  fixes: Target[][];
  /** Touched passing turns and probes, riskiest first. */
  guards: Target[];
  touchedTurns: number;
  skippedTurns: number;
};

export type Plan = { entries: Entry[]; cases: Case[] };

export function planReplay(live: Agent, candidates: Workflow[], calls: CheckedCall[], failures: Failure[]): Plan {
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const failing = failures.map((failure) => failingCases(byId, failure));
  const probes = failing.map((cases) => probeCases(live, cases));
  const passing = variedFirst(passingCases(calls));

  const entries = candidates.map((workflow): Entry => {
    const agent = { ...live, workflow };
    const difference = new Difference(live, agent);
    const touched = (cases: Case[]): Target[] =>
      cases.flatMap((subject) => {
        const window = difference.windowOf(subject);
        return window ? [{ subject, window }] : [];
      });
    const past = touched(passing);
    const guards = [
      ...past.slice(0, MOST_TOUCHED_TURNS).sort((a, b) => riskOf(b.subject) - riskOf(a.subject)),
      ...touched(probes.flat()),
    ];
    const [touchedTurns, skippedTurns] = [past.length, passing.length - past.length];
    return { agent, difference, fixes: failing.map(touched), guards, touchedTurns, skippedTurns };
  });
  const guarded = entries.flatMap(({ guards }) => guards.map(({ subject }) => subject));
  return { entries, cases: [...new Set([...failing.flat(), ...guarded])] };
}

/** Turns with most to lose go first, so that a harmful patch dies early. */
function riskOf({ recorded, verdict }: Case): number {
  return 2 * Number(toolCallsOf(recorded).length > 0) + 2 * Number(verdict.checked) + Number(recorded.steps.length > 1);
}
