import { Refusal } from "@/lib/base/refusal";
import { findNode } from "@/lib/engine/workflow/graph";
import { mergeWorkflows } from "@/lib/engine/workflow/merge";
import type { Workflow } from "@/lib/engine/workflow/schema";

/** The versions on either side of a promotion, and the nodes on which another fix needs the tools and documents. */
export type Promotion = { before: Workflow; after: Workflow; keepsLookups: string[] };

/** The live workflow without what one promotion wrote, and with everything that came later. */
export function withoutFix(live: Workflow, { before, after, keepsLookups }: Promotion): Workflow {
  /** What has been deleted since has nothing left to undo. */
  const undone = <Item extends { id: string }>(was: Item[], became: Item[], is: Item[]): Item[] =>
    was.map((item) => (is.some(({ id }) => id === item.id) ? item : (became.find(({ id }) => id === item.id) ?? item)));
  const nodes = undone(before.nodes, after.nodes, live.nodes).map((node) => {
    const patched = keepsLookups.includes(node.id) && findNode(after, node.id)?.data;
    if (!patched) return node;
    return { ...node, data: { ...node.data, tool_uuids: patched.tool_uuids, document_uuids: patched.document_uuids } };
  });
  // The result is replayed before it is released, so two fixes may share a sentence.
  const { merged, clashes } = mergeWorkflows(
    after,
    { nodes, edges: undone(before.edges, after.edges, live.edges) },
    live,
    "clause",
  );
  if (merged) return merged;
  throw new Refusal(
    `A later change rewrote what this fix wrote in ${clashes.join(" and ")}, so it cannot be taken out by itself. Edit it in Dograh, and test that draft.`,
  );
}
