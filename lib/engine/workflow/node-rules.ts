import type { SourceFile } from "@/lib/base/source-file";
import { textOf } from "@/lib/base/source-file";
import { nodesNamed } from "./conditions";
import { findNode, nodeName, promptNodesOf } from "./graph";
import type { Workflow } from "./schema";
/** A rule that holds on one node, or on every node for the global one. `source` is the sentence that it came from. */
export type NodeRule = { node: string; text: string; source?: string };

/** A sentence without the bullet or the number before it, which is how a finding names its rule. */
export const unlisted = (text: string): string => text.replace(/^[\s*#>•-]*(?:\d+[.)] )?/, "");

/** Whether the agent had the rule's node in its prompt at some point of a call that took this path. */
export function appliesOn({ node }: NodeRule, workflow: Workflow, path: string[]): boolean {
  return path.some((id) => findNode(workflow, id) && promptNodesOf(workflow, id).some((each) => each.id === node));
}

/** A file of rules, one a line, with or without a list's bullets and numbers. "[Booking] …" holds on that node alone. */
export function readRules(file: SourceFile, workflow: Workflow): { rules: string[]; nodeRules: NodeRule[] } {
  const lines = textOf(file)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, "").trim())
    .filter((line) => line && !line.startsWith("#"));
  const read = lines.map((line) => {
    const [, named = "", text = ""] = /^\[(.+?)\]\s+(.+)$/.exec(line) ?? [];
    return { line, own: named ? nodesNamed(workflow, named.trim()).map(({ id }) => ({ node: id, text })) : [] };
  });
  return {
    rules: read.flatMap(({ line, own }) => (own.length > 0 ? [] : line)),
    nodeRules: read.flatMap(({ own }) => own),
  };
}

export function writeRules(rules: NodeRule[], workflow: Workflow): string {
  const nameOf = (id: string): string => {
    const name = nodeName(workflow, id).trim();
    const [only, another] = nodesNamed(workflow, name);
    return only?.id === id && !another && !/[\]\r\n]/.test(name) ? name : id;
  };
  return rules.map(({ node, text }) => `[${nameOf(node)}] ${text.replace(/\s+/g, " ")}\n`).join("");
}
