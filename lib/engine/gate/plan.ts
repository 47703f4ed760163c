import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import { type TurnRef, toolCallsOf } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Case, failingCases, fixedCases, openingCase, pastCases, variedFirst } from "./cases";
import { probeCases } from "./probe-cases";
import { rigorOf } from "./rigor";
import type { Target } from "./sampler";
import { Difference } from "./touched";

/** However many answers and tool calls there are, this share of a sample's size is added for the other turns. */
const SHARE_FOR_OTHERS = 1 / 3;
const MOST_OTHER_FAILING_TURNS = 20;
/** With fewer touched turns from real callers than this, simulated callers are added. */
const LITTLE_HISTORY = 10;

/** What one candidate has to get through. */
export type Entry = {
  agent: Agent;
  difference: Difference;
  /** For each failure, the failing turns that the candidate can change. */
  fixes: Target[][];
  /** Those, and other touched turns that failed, none of which may get worse. */
  failing: Target[];
  /** Touched passing turns and probes, riskiest first. */
  guards: Target[];
  /** The failing turns that it cannot change. */
  outOfReach: number;
  touchedTurns: number;
  skippedTurns: number;
};

export type Plan = { entries: Entry[]; cases: Case[] };

export type PlanInput = {
  live: Agent;
  candidates: Workflow[];
  calls: CheckedCall[];
  /** With none, the gate is a plain regression test. */
  failures: Failure[];
  /** Calls that a person pinned, and the turns that promoted patches fixed. Neither is ever left out of the sample. */
  pinnedCalls?: string[];
  fixedTurns?: TurnRef[];
  thorough?: boolean;
};

export function planReplay(input: PlanInput): Plan {
  const { live, candidates, calls, failures, pinnedCalls = [], fixedTurns = [], thorough } = input;
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const failing = failures.map((failure) => failingCases(byId, failure));
  const probes = failing.map((cases) => probeCases(live, cases));
  const fixed = fixedCases(byId, fixedTurns);
  const all = variedFirst(pastCases(calls));
  const passing = all.filter(({ kind }) => kind === "passing");
  const listed = new Set([...failing.flat(), ...fixed].map(({ callId, turn }) => `${callId}#${turn}`));
  const otherFailing = all.filter(({ kind, id }) => kind === "failing" && !listed.has(id));
  const opening = all[0] && all.every(({ caller }) => caller !== null) ? [openingCase(live, all[0])] : [];
  const pinned = new Set(pinnedCalls);

  const entries = candidates.map((workflow): Entry => {
    const agent = { ...live, workflow };
    const difference = new Difference(live, agent);
    const touched = (cases: Case[]): Target[] =>
      cases.flatMap((subject) => {
        const window = difference.windowOf(subject);
        return window ? [{ subject, window }] : [];
      });
    const past = touched(passing);
    const chosen = sampleOf(past, rigorOf(thorough).sample);
    const sample = past.filter((target) => chosen.has(target) || pinned.has(target.subject.callId));
    const hasLittleHistory = past.filter(({ subject }) => !subject.call.simulated).length < LITTLE_HISTORY;
    const guards = [
      ...touched(fixed),
      ...touched(difference.greetingDiffers ? opening : []),
      ...sample.sort((a, b) => riskOf(b.subject) - riskOf(a.subject)),
      ...touched(
        probes.flatMap(({ questions, callers }) => (hasLittleHistory ? [...questions, ...callers] : questions)),
      ),
    ];
    const [touchedTurns, skippedTurns] = [past.length, passing.length - past.length];
    const fixes = failing.map(touched);
    const others = touched(otherFailing).filter(
      ({ subject }, index) => index < MOST_OTHER_FAILING_TURNS || pinned.has(subject.callId),
    );
    const counts = { outOfReach: failing.flat().length - fixes.flat().length, touchedTurns, skippedTurns };
    return { agent, difference, fixes, failing: [...fixes.flat(), ...others], guards, ...counts };
  });
  const guarded = entries.flatMap((entry) => [...entry.failing, ...entry.guards].map(({ subject }) => subject));
  return { entries, cases: [...new Set([...failing.flat(), ...guarded])] };
}

/** Goodbyes and hand-offs are many and alike, so they must not crowd out a single answer or tool call. */
export function roomForOthers(muchToLose: number, size: number): number {
  return Math.max(size - muchToLose, size * SHARE_FOR_OTHERS);
}

export const hasMuchToLose = ({ subject }: Target): boolean => riskOf(subject) >= 2;

function sampleOf(past: Target[], size: number): Set<Target> {
  const first = past.filter(hasMuchToLose).slice(0, size);
  const others = past.filter((target) => !hasMuchToLose(target));
  return new Set([...first, ...others.slice(0, roomForOthers(first.length, size))]);
}

/** Turns with most to lose go first, so that a harmful patch dies early. */
function riskOf({ recorded, verdict }: Case): number {
  return 2 * Number(toolCallsOf(recorded).length > 0) + 2 * Number(verdict.checked) + Number(recorded.steps.length > 1);
}
