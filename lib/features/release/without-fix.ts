import { Refusal } from "@/lib/base/refusal";
import { extractionPromptOf } from "@/lib/engine/workflow/extraction";
import { findNode, nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";

/** Unchanged characters on each side that locate an edit, tried in turn. */
const CONTEXTS = [200, 40, 10];
/** An edit of this length is found by itself. */
const DISTINCT_LENGTH = 20;

/** Undoes the edit from `before` to `after` in a text that has changed since, or answers null where it cannot tell how. */
function undoEdit(before: string, after: string, now: string): string | null {
  if (before === after) return now;
  if (now === after) return before;
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const standsAlone = after.length - head - tail >= DISTINCT_LENGTH;
  for (const context of standsAlone ? [...CONTEXTS, 0] : CONTEXTS) {
    const span = (text: string): string => text.slice(Math.max(0, head - context), text.length - tail + context);
    const written = span(after);
    const at = now.indexOf(written);
    if (at >= 0 && at === now.lastIndexOf(written))
      return now.slice(0, at) + span(before) + now.slice(at + written.length);
  }
  return null;
}

/** The versions on either side of a promotion, and the nodes on which another fix needs the tools and documents. */
export type Promotion = { before: Workflow; after: Workflow; keepsLookups: string[] };

/** The live workflow without what one promotion wrote, and with everything that came later. */
export function withoutFix(live: Workflow, { before, after, keepsLookups }: Promotion): Workflow {
  const undone = (was: string, became: string, is: string, nodeId: string): string => {
    const text = undoEdit(was, became, is);
    if (text !== null) return text;
    throw new Refusal(
      `A later change rewrote what this fix wrote in ${nodeName(live, nodeId)}, so it cannot be taken out by itself. Edit it in Dograh, and test that draft.`,
    );
  };
  const nodes = live.nodes.map((node): WorkflowNode => {
    const [old, patched] = [findNode(before, node.id), findNode(after, node.id)];
    if (!old || !patched) return node;
    const [was, became, data] = [old.data, patched.data, { ...node.data }];
    if (extractionPromptOf(old) !== extractionPromptOf(patched))
      data.extraction_prompt =
        undone(extractionPromptOf(old), extractionPromptOf(patched), extractionPromptOf(node), node.id) ||
        was.extraction_prompt;
    for (const field of ["prompt", "greeting"] as const) {
      if (was[field] !== became[field])
        data[field] = undone(was[field] ?? "", became[field] ?? "", data[field] ?? "", node.id);
    }
    for (const field of keepsLookups.includes(node.id) ? [] : (["document_uuids", "tool_uuids"] as const)) {
      const attached = became[field]?.filter((id) => !was[field]?.includes(id)) ?? [];
      if (attached.length === 0) continue;
      const left = data[field]?.filter((id) => !attached.includes(id)) ?? [];
      data[field] = left.length > 0 || was[field]?.length ? left : was[field];
    }
    return { ...node, data };
  });
  const edges = live.edges.map((edge) => {
    const [was, became] = [before, after].map((each) => each.edges.find(({ id }) => id === edge.id)?.data.condition);
    if (!was || !became) return edge;
    return { ...edge, data: { ...edge.data, condition: undone(was, became, edge.data.condition, edge.source) } };
  });
  // Drops the fields that became undefined.
  return JSON.parse(JSON.stringify({ ...live, nodes, edges }));
}
