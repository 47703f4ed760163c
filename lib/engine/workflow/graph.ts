import { required } from "@/lib/base/invariant";
import { nodeCalled } from "@/lib/base/wording";
import { KNOWN_TYPES, SPEAKING_TYPES } from "./node-types";
import type { Workflow, WorkflowEdge, WorkflowNode } from "./schema";

type Index = { nodes: Map<string, WorkflowNode>; outgoing: Map<string, WorkflowEdge[]> };

const indexes = new WeakMap<Workflow, Index>();

function indexOf(workflow: Workflow): Index {
  let index = indexes.get(workflow);
  if (!index) {
    index = {
      nodes: new Map(workflow.nodes.map((node) => [node.id, node])),
      outgoing: new Map(workflow.nodes.map((node) => [node.id, []])),
    };
    for (const edge of workflow.edges) index.outgoing.get(edge.source)?.push(edge);
    indexes.set(workflow, index);
  }
  return index;
}

export function findNode(workflow: Workflow, id: string): WorkflowNode | undefined {
  return indexOf(workflow).nodes.get(id);
}

export function nodeOf(workflow: Workflow, id: string): WorkflowNode {
  return required(findNode(workflow, id), `node ${id}`);
}

export function nodeName(workflow: Workflow, id: string): string {
  return findNode(workflow, id)?.data.name || `#${id}`;
}

/** For sentences. `nodeName` is for labels. */
export function theNode(workflow: Workflow, id: string): string {
  return nodeCalled(nodeName(workflow, id));
}

/** By id. Where the workflows differ, the last one's name stands. */
export function nodeNamesOf(...workflows: Workflow[]): Record<string, string> {
  return Object.fromEntries(workflows.flatMap(({ nodes }) => nodes.map(({ id, data }) => [id, data.name])));
}

export function edgeOf(workflow: Workflow, id: string): WorkflowEdge {
  return required(
    workflow.edges.find((edge) => edge.id === id),
    `edge ${id}`,
  );
}

export function startNodeOf(workflow: Workflow): WorkflowNode {
  return required(
    workflow.nodes.find((node) => node.type === "startCall"),
    "the start node",
  );
}

export function globalNodeOf(workflow: Workflow): WorkflowNode | undefined {
  return workflow.nodes.find((node) => node.type === "globalNode");
}

/** The nodes whose prompts make up the system prompt on `id`, in that order. */
export function promptNodesOf(workflow: Workflow, id: string): WorkflowNode[] {
  const node = nodeOf(workflow, id);
  const global = node.data.add_global_prompt === false ? undefined : globalNodeOf(workflow);
  return global ? [global, node] : [node];
}

export function speaks(node: WorkflowNode): boolean {
  return (SPEAKING_TYPES as readonly string[]).includes(node.type);
}

/** One of a type that a later Dograh added. It is kept as it is. */
export function isUnknown({ type }: { type?: string }): boolean {
  return !KNOWN_TYPES.some((known) => known === type);
}

/** The unknown nodes that a call can pass through. */
export function unplayableNodes(workflow: Workflow): WorkflowNode[] {
  return workflow.nodes.filter((node) => isUnknown(node) && workflow.edges.some(({ target }) => target === node.id));
}

export function isEndNode(workflow: Workflow, id: string): boolean {
  return findNode(workflow, id)?.type === "endCall";
}

export function edgesFrom(workflow: Workflow, id: string): WorkflowEdge[] {
  return indexOf(workflow).outgoing.get(id) ?? [];
}

/** Every document id that some node carries, and that Dograh is therefore known to have. */
export function attachedDocuments(workflow: Workflow): string[] {
  return [...new Set(workflow.nodes.flatMap((node) => node.data.document_uuids ?? []))];
}

/** Each node that `from` can reach, nearest first, with the last edge of the shortest route to it. */
export function reachableFrom(workflow: Workflow, from: string, until?: string): Map<string, WorkflowEdge | null> {
  const arrivals = new Map<string, WorkflowEdge | null>([[from, null]]);
  // A Map's iterator also visits what is added on the way, which makes this breadth first.
  for (const id of arrivals.keys()) {
    if (until !== undefined && arrivals.has(until)) break;
    for (const edge of edgesFrom(workflow, id)) if (!arrivals.has(edge.target)) arrivals.set(edge.target, edge);
  }
  return arrivals;
}

/** The shortest route, which is empty when there is none. */
export function routeBetween(workflow: Workflow, from: string, to: string): WorkflowEdge[] {
  const arrivals = reachableFrom(workflow, from, to);
  const route: WorkflowEdge[] = [];
  for (let edge = arrivals.get(to); edge; edge = arrivals.get(edge.source)) route.push(edge);
  return route.reverse();
}
