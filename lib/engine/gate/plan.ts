import { once } from "@/lib/base/once";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import { pathOf, type TurnRef, toolCallsOf } from "@/lib/engine/calls/call";
import { problemIn } from "@/lib/engine/converse/try-scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import { edgesFrom } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { type Case, extractionCases, failingCases, fixedCases, openingCase, pastCases, variedFirst } from "./cases";
import { distinctTurns } from "./distinct-turns";
import { withLiveIds } from "./live-ids";
import { probeCases, rewordedCases, routeCase, type Writer } from "./probe-cases";
import { withoutConfirmed } from "./prompt-changes";
import { isAmong, type RiskyChange, riskyChanges } from "./risky-changes";
import type { Target } from "./sampler";
import { scenarioCase } from "./scenario-cases";
import { Difference } from "./touched";
import { routesIn } from "./untested";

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
  /** Touched passing turns, probes and scenarios, riskiest first. */
  guards: Target[];
  /** By a guard's id, the turns that are just like it, for which it stands. */
  twins: Map<string, Case[]>;
  /** Lines that should take a route whose condition it changes. They can vouch for the change, and not reject it. */
  routeProbes: Target[];
  /** The risky changes that nobody has accepted, and those that somebody has. */
  risky: RiskyChange[];
  accepted: RiskyChange[];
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
  /** Where not every call is replayed: those that are, and how many the agent has. */
  chosen?: { calls: Set<string>; of: number } | undefined;
  /** Calls that a person pinned, each of which is replayed by itself, and the turns that promoted patches fixed. */
  pinnedCalls?: string[];
  fixedTurns?: TurnRef[];
  /** The names of the risky changes that a person has accepted. */
  accepted?: string[] | undefined;
  thorough?: boolean;
  /** Whether the model gives several replies to one request. */
  grouped?: boolean;
};

/** `between` is awaited before each candidate, since one takes a while with thousands of calls. */
export async function planReplay(input: PlanInput, writer: Writer = {}, between?: () => Promise<void>): Promise<Plan> {
  const { live, candidates, calls, failures, chosen, pinnedCalls = [], fixedTurns = [] } = input;
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const failing = failures.map((failure) => failingCases(byId, failure));
  const probes = failing.map((cases) => probeCases(live, cases));
  const reworded = (await Promise.all(failing.map((cases) => rewordedCases(live, cases, writer)))).flat();
  const fixed = fixedCases(byId, fixedTurns);
  const all = variedFirst(pastCases(calls));
  // A scenario that is to be mended may have to go another way from its first turn.
  const mended = failing.flat().filter(({ purpose }) => purpose === "scenario");
  const passing = all.filter(({ kind, call }) => kind === "passing" && !mended.some((each) => each.call === call));
  const scenarios = (live.scenarios ?? [])
    .filter((scenario) => !problemIn(scenario, live))
    .filter(({ name }) => !mended.some(({ caller }) => caller === name))
    .map((scenario) => scenarioCase(live, scenario));
  const extractions = extractionCases(calls);
  const listed = new Set([...failing.flat(), ...fixed].map(({ callId, turn }) => `${callId}#${turn}`));
  const otherFailing = all.filter(({ kind, callId, turn }) => kind === "failing" && !listed.has(`${callId}#${turn}`));
  const opening = all[0] ? [openingCase(live, all[0])] : [];
  const hasOpenings = passing.some(({ caller }) => caller === null);
  const isChosen = ({ subject }: Target): boolean => chosen?.calls.has(subject.callId) ?? true;
  const distinct = distinctTurns(live, new Set(pinnedCalls));
  const routeCases = new Map<string, Promise<Case | undefined>>();
  const probeOf = (route: WorkflowEdge): Promise<Case | undefined> =>
    once(routeCases, JSON.stringify([route.id, route.data.condition]), () => routeCase(route, all, writer));

  async function entryOf(workflow: Workflow): Promise<Entry> {
    await between?.();
    const agent = { ...live, workflow: withLiveIds(live.workflow, workflow) };
    const difference = new Difference(live, agent);
    const changes = await withoutConfirmed(riskyChanges(live.workflow, workflow), live);
    const accepted = changes.filter(({ name }) => isAmong(input.accepted ?? [], name));
    const risky = changes.filter((change) => !accepted.includes(change));
    const touched = (cases: (Case | undefined)[]): Target[] =>
      cases.flatMap((subject) => {
        const window = subject && !wentThrough(accepted, subject) && difference.windowOf(subject);
        return window ? [{ subject, window }] : [];
      });

    const past = touched(passing);
    const { targets, twins } = distinct(past.filter(isChosen));
    const extracted = touched(extractions);
    const taken = routesIn(targets.map(({ subject }) => subject.recorded));
    const edited = changes.flatMap((change) => (change.kind === "route_changed" ? [change.edge] : []));
    const kept = difference.changedNodes
      .flatMap((id) => edgesFrom(agent.workflow, id))
      .filter(({ id }) => !edited.some((edge) => edge.id === id));
    const probing = async (routes: WorkflowEdge[]): Promise<Target[]> =>
      touched(await Promise.all(routes.filter(({ id }) => !taken.has(id)).map(probeOf)));
    const hasLittleHistory = past.filter(({ subject }) => !subject.call.simulated).length < LITTLE_HISTORY;
    const guards = [
      ...touched(fixed),
      ...touched(difference.greetingDiffers || !hasOpenings ? opening : []),
      ...touched(reworded),
      ...targets.sort((a, b) => riskOf(b.subject) - riskOf(a.subject)),
      ...touched(
        probes.flatMap(({ questions, callers }) => (hasLittleHistory ? [...questions, ...callers] : questions)),
      ),
      ...(await probing(kept)),
      ...extracted.filter(isChosen),
      ...touched(scenarios),
    ];
    const fixes = failing.map(touched);
    return {
      agent,
      difference,
      fixes,
      failing: [...fixes.flat(), ...distinct(touched(otherFailing).filter(isChosen)).targets],
      guards,
      twins,
      routeProbes: await probing(edited),
      risky,
      accepted,
      outOfReach: failing.flat().length - fixes.flat().length,
      touchedTurns: past.length + extracted.length,
      skippedTurns: passing.filter((subject) => !wentThrough(accepted, subject)).length - past.length,
    };
  }

  const entries = await Promise.all(candidates.map(entryOf));
  const targets = entries.flatMap((entry) => [...entry.failing, ...entry.guards, ...entry.routeProbes]);
  const cases = [...failing.flat(), ...targets.map(({ subject }) => subject)];
  return { entries, cases: [...new Map(cases.map((subject) => [subject.id, subject])).values()] };
}

/** A person who accepts a removal has decided that such a call now goes otherwise. */
function wentThrough(accepted: RiskyChange[], { recorded }: Case): boolean {
  return accepted.some(
    (change) =>
      (change.kind === "node_removed" && pathOf(recorded).includes(change.node)) ||
      (change.kind === "route_removed" && routesIn([recorded]).has(change.edge.id)),
  );
}

/** Turns with most to lose go first, so that a harmful patch dies early. */
function riskOf({ recorded, verdict }: Case): number {
  return 2 * Number(toolCallsOf(recorded).length > 0) + 2 * Number(verdict.checked) + Number(recorded.steps.length > 1);
}
