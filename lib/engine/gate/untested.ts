import { functionCallsOf, pathOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { edgesFrom, findNode, nodeOf, theNode } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { toolsOn } from "@/lib/engine/workflow/tools";
import type { Case } from "./cases";
import type { Try } from "./evidence";
import type { Entry } from "./plan";
import { remarksIn } from "./remarks";
import { MOST_MISSES } from "./rigor";
import type { RiskyChange } from "./risky-changes";
import type { Target } from "./sampler";
import { missRateOf } from "./statistics";
import { isEvidence, type Ruling, type Trial, tallyOf, turnsIn } from "./trial";

/** The turns that the candidate got right, where it usually does. A route that it takes by a slip is not shown to work. */
function rightTurns({ guards, failing, routeProbes }: Entry, { patched }: Trial): Turn[] {
  const rightIn = ({ subject }: Target, mostMisses: number): Turn[] => {
    const tries = patched.seen(subject);
    return missRateOf(tallyOf(tries)) > mostMisses ? [] : tries.filter(isEvidence).flatMap(turnsIn);
  };
  return [
    ...guards.flatMap((target) => rightIn(target, 1 / 2)),
    ...[...failing, ...routeProbes].flatMap((target) => rightIn(target, MOST_MISSES)),
  ];
}

export function reachedNodes(entry: Entry, trial: Trial): Set<string> {
  return new Set(rightTurns(entry, trial).flatMap(pathOf));
}

export function routesIn(turns: Turn[]): Set<string> {
  return new Set(turns.flatMap(functionCallsOf).flatMap(({ transition }) => transition?.edge ?? []));
}

/** The routes out of the nodes that it changes, where no replay took them. */
export function untriedRoutes(entry: Entry, trial: Trial): WorkflowEdge[] {
  const taken = routesIn(rightTurns(entry, trial));
  const routes = entry.difference.changedNodes.flatMap((id) => edgesFrom(entry.agent.workflow, id));
  return routes.filter(({ id }) => !taken.has(id));
}

/** The risky changes that the replay did not bear out, and that nobody has accepted. */
export function unvouchedChanges(live: Agent, entry: Entry, trial: Trial): RiskyChange[] {
  const right = rightTurns(entry, trial);
  const taken = routesIn(right);
  const used = new Set(entry.guards.flatMap(({ subject }) => toolCallsOf(subject.recorded).map(({ name }) => name)));
  const wasExtractedAgain = (subject: Case, node: string): boolean =>
    subject.purpose === "extraction" &&
    subject.call.turns.flatMap(pathOf).includes(node) &&
    trial.patched.seen(subject).some(isEvidence);
  return entry.risky.filter((change) => {
    if (change.kind === "route_changed") return !taken.has(change.edge.id);
    if (change.kind === "extraction")
      return !entry.guards.some(({ subject }) => wasExtractedAgain(subject, change.node));
    if (change.kind === "value") return !right.some(({ reply }) => mentionsOf(change.value, reply).length > 0);
    if (change.kind !== "tool_removed") return true;
    const inUse = toolsOn(nodeOf(live.workflow, change.node), live.tools).filter(({ name }) => used.has(name));
    return change.tools.some((id) => !inUse.some(({ ids }) => ids.includes(id)));
  });
}

export function askToAccept(changes: RiskyChange[]): Ruling | undefined {
  if (changes.length === 0) return undefined;
  const what = changes.map(({ does }) => `It ${does}.`).join(" ");
  return { outcome: "inconclusive", reason: `${what} A person has to accept that.` };
}

/** An edit that no replay exercised must not ride along with one that passed. */
export async function findUntestedEdit(live: Agent, entry: Entry, trial: Trial): Promise<Ruling | undefined> {
  const { agent, difference, routeProbes } = entry;
  await Promise.all(routeProbes.map((probe) => trial.patched.first(probe, trial.rigor.tries.others)));
  const reached = reachedNodes(entry, trial);
  const settings = (each: Agent, id: string): string => {
    const data = findNode(each.workflow, id)?.data;
    return JSON.stringify([
      data?.prompt,
      data?.add_global_prompt ?? true,
      data?.document_uuids ?? [],
      data?.tool_uuids ?? [],
    ]);
  };
  const unreached = difference.changedNodes.find(
    (id) => !reached.has(id) && settings(live, id) !== settings(agent, id),
  );
  if (unreached) {
    const reason = `It also edits ${theNode(agent.workflow, unreached)}, which no replayed turn reaches.`;
    return { outcome: "inconclusive", reason };
  }
  return findHeldBack(entry, trial) ?? askToAccept(unvouchedChanges(live, entry, trial));
}

/** A fix may put off an action, or refuse it. Put off, the conversation has to show it later; refused, another call has to. */
function findHeldBack({ failing, guards }: Entry, { patched }: Trial): Ruling | undefined {
  const passesOf = (targets: Target[]): Try[] =>
    targets.flatMap(({ subject }) => patched.seen(subject)).filter(isEvidence);
  const stillMade = new Set(
    passesOf(guards)
      .flatMap(turnsIn)
      .flatMap(toolCallsOf)
      .map(({ name }) => name),
  );
  for (const made of passesOf(failing)) {
    const action = made.result === "pass" && made.heldBack;
    const isPutOff = remarksIn(made.turn?.reply ?? "").some(({ asks }) => asks);
    if (!action || (!isPutOff && stillMade.has(action))) continue;
    const reason = `It holds back ${action}, and no replayed conversation shows that it then goes ahead.`;
    return { outcome: "inconclusive", reason };
  }
  return undefined;
}
