import type { Turn } from "@/lib/engine/calls/call";
import { pathOf, type Step } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import type { Agent } from "@/lib/engine/replay/agent";
import { functionsOn } from "@/lib/engine/replay/functions";
import { extractionPromptOf, variablesOf } from "@/lib/engine/workflow/extraction";
import { findNode, isEndNode, promptNodesOf, speaks } from "@/lib/engine/workflow/graph";
import type { Case } from "./cases";

/** The steps of a recorded turn whose requests a patch changes: the first and the last. */
export type Window = { from: number; to: number };

const FROM_THE_START: Window = { from: 0, to: 0 };

/** How a candidate differs from the live version, in what a conversation can meet. */
export class Difference {
  /** Nodes with another system prompt, and nodes with other functions or other effects of them. */
  private readonly prompts = new Set<string>();
  private readonly functions = new Set<string>();
  private readonly functionless = new Set<string>();
  private readonly extractions = new Set<string>();
  readonly greetingDiffers: boolean;

  constructor(
    live: Agent,
    private readonly candidate: Agent,
  ) {
    const ids = new Set([live, candidate].flatMap(({ workflow }) => workflow.nodes.filter(speaks).map(({ id }) => id)));
    for (const id of ids) {
      if (promptOf(live, id) !== promptOf(candidate, id)) this.prompts.add(id);
      if (functionsOf(live, id) !== functionsOf(candidate, id)) this.functions.add(id);
      if (extractionOf(live, id) !== extractionOf(candidate, id)) this.extractions.add(id);
      if (functionsOn(live, id).length === 0) this.functionless.add(id);
    }
    this.greetingDiffers = greetingOf(live.workflow, {}) !== greetingOf(candidate.workflow, {});
  }

  get changedNodes(): string[] {
    return [...new Set([...this.prompts, ...this.functions])].filter((id) => findNode(this.candidate.workflow, id));
  }

  /** Whether the caller can notice nothing. What is extracted from the call may still differ. */
  get isEmpty(): boolean {
    return this.changedNodes.length === 0 && !this.greetingDiffers;
  }

  reaches(turns: Turn[]): boolean {
    const changed = [...this.changedNodes, ...this.extractions];
    return this.greetingDiffers || turns.flatMap(pathOf).some((id) => changed.includes(id));
  }

  /** Null when the candidate cannot change any request of the turn. */
  windowOf({ call, turn, recorded, kind, purpose }: Case): Window | null {
    if (purpose === "scenario") return this.isEmpty && this.extractions.size === 0 ? null : FROM_THE_START;
    if (purpose === "extraction")
      return call.turns.flatMap(pathOf).some((id) => this.extractions.has(id)) ? FROM_THE_START : null;
    // A turn on a removed node is never reached, which shows in the turn that led there.
    if (this.isEmpty || !findNode(this.candidate.workflow, recorded.node)) return null;
    const whole = { from: 0, to: recorded.steps.length - 1 };
    if (this.greetingDiffers || recorded.routeGuessed) return whole;

    // The opening and a probe for a route have no recorded steps, and begin with a request on their node.
    if (recorded.steps.length === 0 && kind === "probe")
      return this.changedNodes.includes(recorded.node) ? whole : null;
    const earlier = call.channel === "voice" ? call.turns.slice(0, turn).flatMap(pathOf) : [];
    const touched = recorded.steps.map((step, index) => {
      const scope = [...earlier, ...recorded.steps.slice(0, index + 1).map(({ node }) => node)];
      const owner = scope.findLast((node) => !this.functionless.has(node) || this.functions.has(node));
      return !step.greeting && (this.prompts.has(step.node) || this.functions.has(owner ?? step.node));
    });
    const from = touched.indexOf(true);
    if (from < 0) return null;
    // A probe asks something else, so it cannot start from a lookup made for the recorded question.
    if (kind === "probe" && !recorded.steps.slice(0, from).every(onlyMoves)) return whole;
    return { from, to: touched.lastIndexOf(true) };
  }
}

export function onlyMoves(step: Step): boolean {
  return step.text === "" && step.calls.length > 0 && step.calls.every((call) => call.transition);
}

function promptOf({ workflow }: Agent, id: string): string | null {
  return findNode(workflow, id) ? JSON.stringify(promptNodesOf(workflow, id).map(({ data }) => data.prompt)) : null;
}

function extractionOf({ workflow }: Agent, id: string): string {
  const node = findNode(workflow, id);
  return node && variablesOf(node).length > 0 ? extractionPromptOf(node) : "";
}

function functionsOf(agent: Agent, id: string): string {
  const data = findNode(agent.workflow, id)?.data;
  const effects = functionsOn(agent, id).map((each) => {
    if (each.kind !== "edge") return each.offered;
    const { target, data: edge } = each.edge;
    return [each.offered, target, isEndNode(agent.workflow, target), edge.transition_speech || ""];
  });
  return JSON.stringify([effects, data?.document_uuids?.toSorted() ?? [], data?.tool_uuids?.toSorted() ?? []]);
}

/** Once a passing turn has taken its recorded route past every changed request, the rest can no longer differ. */
export function recordedRest(
  { subject: { kind, recorded }, window }: { subject: Case; window: Window },
  steps: Step[],
): Step[] | undefined {
  if (kind !== "passing" || recorded.routeGuessed || steps.length <= window.to || steps.length >= recorded.steps.length)
    return undefined;
  const routeOf = (step: Step | undefined): string | undefined =>
    step && onlyMoves(step) ? step.calls.map((call) => `${call.name} ${call.transition?.to}`).join() : undefined;
  const isSame = steps.every(
    (step, index) => index < window.from || (onlyMoves(step) && routeOf(step) === routeOf(recorded.steps[index])),
  );
  return isSame ? recorded.steps.slice(steps.length) : undefined;
}
